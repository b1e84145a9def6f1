import { proxy, type Remote, wrap } from 'comlink';
import { oneAtATime } from '../latest.ts';
import type { ViewerStore } from '../state.ts';
import type { Errands, OnProgress } from './errands.worker.ts';

const inTurn = oneAtATime();

/** Runs a job in a worker that lives only as long as it does, which is what lets it be cancelled. */
export function runErrand<Result>(
  store: ViewerStore,
  task: string,
  job: (errands: Remote<Errands>, onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  return inTurn(() => {
    const worker = new Worker(new URL('./errands.worker.ts', import.meta.url), { type: 'module' });
    return new Promise<Result>((resolve, reject) => {
      const errand = { task, cancel: () => reject(new DOMException('Cancelled.', 'AbortError')) };
      const onProgress = (done: number, total: number) => {
        if (store.state.errand?.cancel === errand.cancel) store.set({ errand: { ...errand, share: done / total } });
      };
      worker.addEventListener('error', () => reject(new Error(`${task} failed: its worker could not run.`)));
      store.set({ errand });
      job(wrap<Errands>(worker), proxy(onProgress)).then(resolve, reject);
    }).finally(() => {
      worker.terminate();
      store.set({ errand: undefined });
    });
  });
}
