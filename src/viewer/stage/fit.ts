// The size of the frame: the window's, or the scene's own.
import { byId, menu } from '../dom.ts';
import type { Size } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { frameSize } from '../shown.ts';
import type { State, ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';
import { commit } from '../work/history.ts';
import { isEqual } from '../work/sharing.ts';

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
  pinned: '',
};

export function mountFit(store: ViewerStore): void {
  const select = menu('Resolution', SIZES, (choice) => chooseSize(store, choice));
  const [own, pinned] = [...select.options].slice(-2);
  byId('resolution').append(select);
  store.watch(
    (state) => [state.work.scene.display, state.work.fit, state.pinned, state.room, state.view],
    (state) => {
      const { scene, fit } = state.work;
      const listed = `${scene.display.width}x${scene.display.height}`;
      own.text = textOf(scene.display);
      own.hidden = listed in SIZES;
      pinned.text = `${textOf(frameSize(state))} · the link’s`;
      pinned.hidden = !fit || (fitsWindow(state) && `fit-${fit}` in SIZES);
      select.value = fit ? (pinned.hidden ? `fit-${fit}` : 'pinned') : own.hidden ? listed : 'own';
    },
  );
  followRoom(store);
}

const textOf = ({ width, height }: Size): string => `${width}×${height}`;

const fitsWindow = (state: State): boolean => isEqual(frameSize(state), frameSize({ ...state, pinned: undefined }));

/** Choosing a view also gives WebGL2 another try, if it has failed. */
export function chooseView(store: ViewerStore, view: Settings['view']): void {
  const { webgl2, pinned, view: last } = store.state;
  const keepsShape = (view === 'side-by-side') === (last === 'side-by-side');
  store.set({
    view,
    blink: 0,
    pinned: keepsShape ? pinned : undefined,
    webgl2: webgl2 === 'failed' ? 'usable' : webgl2,
  });
}

/** The stage, in the screen's own pixels. */
export function measureRoom(): Size {
  const box = byId('stage').getBoundingClientRect();
  const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map((edge) =>
    Math.round(edge * devicePixelRatio),
  );
  return { width: right - left, height: bottom - top };
}

/** The room changes with the window's size, and when the window moves to a screen of another density. */
function followRoom(store: ViewerStore): void {
  const check = () => {
    const room = measureRoom();
    if (!isEqual(room, store.state.room)) store.set({ room, pinned: undefined });
  };
  const watchDensity = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, { once: true });
    check();
  };
  new ResizeObserver(check).observe(byId('stage'));
  watchDensity();
}

function chooseSize(store: ViewerStore, choice: string): void {
  const [first, second] = choice.match(/\d+/g)?.map(Number) ?? [];
  if (choice === 'pinned') return;
  if (second) edit(store, ['display'], { width: first, height: second });
  else commit(store, { ...store.state.work, fit: first });
  if (choice.startsWith('fit')) store.set({ pinned: undefined });
}
