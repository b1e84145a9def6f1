// Keeps a still picture alive by turning its palette. Nothing is drawn again: only the pixels of the cycles are recoloured.
import { sourcesAt } from '../../world/cycling.ts';
import type { Frame } from '../../world/frame.ts';
import { byId } from '../dom.ts';
import { coloursOf, imageOf, wordsOf } from '../drawing/pixels.ts';
import { attempt, type State, type ViewerStore } from '../state.ts';

/** A picture that has stood this long is a still, and is worth reading back from the GPU. */
const STILL_AFTER_MILLISECONDS = 150;

/** Whatever compares or inspects pixels must show them as they are. */
const isAlive = ({ isCycling, picture, highlight, tab, playback }: State): boolean =>
  isCycling &&
  picture?.cycles === true &&
  picture.shots.length === 1 &&
  !picture.shots[0].isUnquantised &&
  highlight === undefined &&
  tab !== 'inspect' &&
  playback?.play !== 'paint';

export function mountCycling(store: ViewerStore): void {
  let running = new AbortController();
  store.watch(
    (state) => [state.picture, state.room, isAlive(state)],
    (state) => {
      running.abort();
      running = new AbortController();
      const { signal } = running;
      const { picture } = state;
      if (!picture || !isAlive(state)) return;
      const begin = async () => signal.aborted || cycle(await picture.frame(), signal);
      setTimeout(() => attempt(store, begin), STILL_AFTER_MILLISECONDS);
    },
  );
}

function cycle(frame: Frame, signal: AbortSignal): void {
  const context = byId<HTMLCanvasElement>('picture').getContext('2d');
  const { indices, cycles = [] } = frame;
  const colours = coloursOf(frame);
  const image = imageOf(frame);
  const words = wordsOf(image);
  const [first, last] = [Math.min(...cycles.map((run) => run.first)), Math.max(...cycles.map((run) => run.last))];
  const moving: number[] = [];
  for (let pixel = 0; pixel < indices.length; pixel++)
    if (indices[pixel] >= first && indices[pixel] <= last) moving.push(pixel);
  const [top, bottom] = [moving[0], moving[moving.length - 1]].map((pixel) => Math.floor(pixel / frame.width));
  let shown = '';
  const tick = (now: number) => {
    if (signal.aborted) return;
    requestAnimationFrame(tick);
    const sources = sourcesAt(frame, now / 1000);
    if (shown === sources.join()) return;
    shown = sources.join();
    for (const pixel of moving) words[pixel] = colours[sources[indices[pixel]]];
    context?.putImageData(image, 0, 0, 0, top, frame.width, bottom + 1 - top);
  };
  if (moving.length > 0) requestAnimationFrame(tick);
}
