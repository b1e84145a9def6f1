import { type Remote, wrap } from 'comlink';

/** No fault of the scene's: a worker's script could not be fetched, or has crashed. */
export class WorkerError extends Error {
  override message = 'A part of Ramure could not be loaded or has stopped. Check the connection, and reload the page.';
}

export type WorkerCall<Api> = <Result>(call: (remote: Remote<Api>) => Promise<Result>) => Promise<Result>;

/** Calls into a worker. Comlink alone would wait for ever on one that has failed. */
export function callsTo<Api>(worker: Worker): WorkerCall<Api> {
  const remote = wrap<Api>(worker);
  const waiting = new Set<(error: Error) => void>();
  let hasFailed = false;
  worker.addEventListener('error', () => {
    hasFailed = true;
    for (const reject of waiting) reject(new WorkerError());
  });
  return (call) =>
    new Promise((resolve, reject) => {
      if (hasFailed) throw new WorkerError();
      waiting.add(reject);
      call(remote)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
}
