import { proxy, type Remote } from 'comlink';
import type { Task, ViewerStore } from '../state.ts';
import { callsTo } from '../workers.ts';
import type { OnProgress, Tasks } from './tasks.worker.ts';

/** Runs a job in a worker that lives only as long as it does, which is what lets it be cancelled. */
export function runTask<Result>(
  store: ViewerStore,
  name: string,
  job: (tasks: Remote<Tasks>, onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(new URL('./tasks.worker.ts', import.meta.url), { type: 'module' });
  let task: Task;
  return new Promise<Result>((resolve, reject) => {
    task = { task: name, cancel: () => reject(new DOMException('Cancelled.', 'AbortError')) };
    const onProgress = (done: number, total: number) => {
      const further = { ...task, share: done / total };
      store.set({ tasks: store.state.tasks.map((each) => (each === task ? further : each)) });
      task = further;
    };
    store.set({ tasks: [...store.state.tasks, task] });
    callsTo<Tasks>(worker)((tasks) => job(tasks, proxy(onProgress))).then(resolve, reject);
  }).finally(() => {
    worker.terminate();
    store.set({ tasks: store.state.tasks.filter((each) => each !== task) });
  });
}
