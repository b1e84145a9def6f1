/**
 * Keeps one run of a job going and at most one waiting, so that dragging never builds a queue. The job reads its input
 * when it starts, and a caller gets the result of a run that started after the call.
 */
export function latestOnly<Result>(job: () => Promise<Result>): () => Promise<Result> {
  const inTurn = oneAtATime();
  let waiting: Promise<Result> | undefined;
  return () => {
    waiting ??= inTurn(() => {
      waiting = undefined;
      return job();
    });
    return waiting;
  };
}

/** Starts each job when the one before it has ended, well or badly. */
export function oneAtATime(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const run = last.then(job);
    last = run.catch(() => {});
    return run;
  };
}

/** Runs `job` at once for a lone call, and for a run of calls when they have paused for `milliseconds`. */
export function debounced(job: () => void, milliseconds: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    const isLone = timer === undefined;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      if (!isLone) job();
    }, milliseconds);
    if (isLone) job();
  };
}
