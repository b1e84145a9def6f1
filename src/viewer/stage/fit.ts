// The size of the frame: the window's, or the scene's own.
import { byId, menu } from '../dom.ts';
import type { Settings } from '../settings.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';
import { frameFilling, type Size } from './layout.ts';

const SIZES = {
  'fit-1': 'Fit window',
  'fit-2': 'Chunky ×2',
  'fit-3': 'Chunky ×3',
  'fit-4': 'Chunky ×4',
  'fit-6': 'Chunky ×6',
  '1024x768': '1024×768 · 8514/A',
  '640x480': '640×480 · 8514/A',
  '320x240': '320×240',
  '160x120': '160×120',
  own: '',
};

export function mountFit(store: ViewerStore): void {
  const select = menu('Resolution', SIZES, (choice) => chooseSize(store, choice));
  const own = select.options[select.length - 1];
  byId('resolution').append(select);
  store.watch(
    ({ work, fitted, chunk }) => [work.scene.display, fitted, chunk],
    ({ work, fitted, chunk }) => {
      const { width, height } = work.scene.display;
      own.text = `${width}×${height}`;
      own.hidden = `${width}x${height}` in SIZES;
      select.value = fitted ? `fit-${chunk}` : own.hidden ? `${width}x${height}` : 'own';
    },
  );
  onRoomChange(() => refit(store));
}

export function chooseView(store: ViewerStore, view: Settings['view']): void {
  store.set({ view, blink: 0 });
  refit(store);
}

export const fittedSize = ({ view, chunk }: Settings): Size => frameFilling(room(), chunk, view === 'side-by-side');

/** The stage, in the screen's own pixels. */
export function room(): Size {
  const box = byId('stage').getBoundingClientRect();
  const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map((edge) =>
    Math.round(edge * devicePixelRatio),
  );
  return { width: right - left, height: bottom - top };
}

/** The room changes with the window's size, and when the window moves to a screen of another density. */
export function onRoomChange(listener: () => void): void {
  let known = JSON.stringify(room());
  const check = () => {
    const now = JSON.stringify(room());
    if (now !== known) listener();
    known = now;
  };
  const watchDensity = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, { once: true });
    check();
  };
  new ResizeObserver(check).observe(byId('stage'));
  watchDensity();
}

function refit(store: ViewerStore): void {
  if (store.state.fitted) store.set({ fitted: fittedSize(store.state) });
}

function chooseSize(store: ViewerStore, choice: string): void {
  const [first, second] = choice.match(/\d+/g)?.map(Number) ?? [];
  if (choice === 'own') store.set({ fitted: undefined });
  else if (choice.startsWith('fit')) store.set({ chunk: first, fitted: fittedSize({ ...store.state, chunk: first }) });
  else edit(store, ['display'], { width: first, height: second });
}
