import { SingleBar } from 'cli-progress';

/** Runs a task with a bar on standard error: redrawn on a terminal, and a line now and then in a log. */
export async function withProgress<T>(
  unit: string,
  task: (report: (done: number, total: number) => void) => Promise<T> | T,
): Promise<T> {
  const format = `[{bar}] {value}/{total} ${unit}, {eta_formatted} left`;
  const bar = new SingleBar({ format, noTTYOutput: true, notTTYSchedule: 5000, clearOnComplete: true, linewrap: true });
  try {
    return await task((done, total) => (bar.isActive ? bar.update(done) : bar.start(total, done)));
  } finally {
    bar.stop();
  }
}
