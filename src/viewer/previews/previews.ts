// Small pictures and measurements, made in a worker that never holds up the stage.
import type { Remote } from 'comlink';
import type { Assets } from '../../scene/assets.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import { blank } from '../dom.ts';
import { latestOnly } from '../latest.ts';
import { isBusy, type State, type ViewerStore } from '../state.ts';
import { callsTo, type WorkerCall } from '../workers.ts';
import type { Previews } from './previews.worker.ts';

const POLL_MILLISECONDS = 10;

let call: WorkerCall<Previews> | undefined;

/** Runs a job once the stage has caught up, in a worker that starts when it is first needed. */
export async function inSpareTime<T>(store: ViewerStore, job: (previews: Remote<Previews>) => Promise<T>): Promise<T> {
  do await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  while (isBusy(store.state) && !store.state.isPlaying);
  call ??= callsTo(new Worker(new URL('./previews.worker.ts', import.meta.url), { type: 'module' }));
  return call(job);
}

/** All that a picture so small can show. */
const MODEST = { shadows: { size: 256 }, forest: { imageSize: 32 } };

/** Draws a scene on a canvas, at the size that the page gives it. One that cannot be drawn leaves it blank. */
export async function drawPreview(
  store: ViewerStore,
  canvas: HTMLCanvasElement,
  scene: Scene,
  assets?: Assets,
): Promise<void> {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(Math.round(side * Math.min(devicePixelRatio, 2)), 1),
  );
  const small = merge(scene, { ...MODEST, display: { width, height } });
  const image = await inSpareTime(store, (previews) => previews.draw(small, assets)).catch(() => undefined);
  const context = blank(canvas, width, height);
  if (image) context.putImageData(image, 0, 0);
  canvas.classList.add('drawn');
}

/** Runs `update` when what `select` lists has changed in value, but only once `element` is in sight. */
export function watchInSight(
  store: ViewerStore,
  element: HTMLElement,
  select: (state: State) => unknown,
  update: (state: State, isOutdated: () => boolean) => Promise<void>,
): void {
  let isInSight = false;
  let shown: string | undefined;
  const wanted = () => JSON.stringify(select(store.state));
  const refresh = latestOnly(async () => {
    if (!isInSight || shown === wanted()) return;
    const begun = wanted();
    shown = undefined;
    await update(store.state, () => !isInSight || begun !== wanted());
    if (isInSight && begun === wanted()) shown = begun;
  });
  new IntersectionObserver((entries) => {
    isInSight = entries[entries.length - 1].isIntersecting;
    refresh();
  }).observe(element);
  store.watch(({ work }) => [work], refresh);
}
