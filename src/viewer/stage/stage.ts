import { byId, prefersStillness } from '../dom.ts';
import { type Layout, layoutOf, type Size } from '../layout.ts';
import { isBusy, type State, type ViewerStore } from '../state.ts';
import { compose } from './compose.ts';
import { mountWipe } from './wipe.ts';

const BLINK_MILLISECONDS = 600;
/** CSS pixels that make a whole number of the screen's at every usual density and zoom. */
const WHOLE_LENGTH = 120;

export function mountStage(store: ViewerStore): void {
  const canvas = byId<HTMLCanvasElement>('picture');
  const show = (state: State) => {
    const layout = currentLayout(state);
    if (!state.picture || !layout) return;
    compose(canvas, state.picture, layout, state);
    place(canvas, layout, state.room);
    byId('frame').classList.toggle('transparent', ['none', 'shadow'].includes(state.picture.scene.backdrop));
    canvas.ariaLabel = state.picture.scene.description ?? 'The scene';
    byId('stage').dataset.view = state.picture.shots.length > 1 ? state.view : 'single';
  };
  store.watch(
    ({ picture, view, wipe, blink, highlight, room, isCycling }) => [
      picture,
      view,
      wipe,
      blink,
      highlight,
      room,
      isCycling,
    ],
    show,
  );
  store.watch(
    (state) => [isBusy(state)],
    (state) => byId('stage').setAttribute('aria-busy', String(isBusy(state))),
  );
  mountWipe(store);
  mountBlink(store);
}

export function currentLayout({ picture, view, room }: State): Layout | undefined {
  return picture && layoutOf(room, picture.shots[0].bitmap, view === 'side-by-side' && picture.shots.length > 1);
}

/** Centres the picture with its edges on the screen's own pixels, whatever their size in CSS. */
function place(canvas: HTMLCanvasElement, layout: Layout, space: Size): void {
  const { scale } = layout;
  const centred = (length: number, within: number) =>
    [Math.floor((within - length * scale) / 2), length * scale].map((pixels) => pixels / devicePixelRatio);
  const [[left, width], [top, height]] = [centred(layout.width, space.width), centred(layout.height, space.height)];
  byId('frame').style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  // Browsers round a box's edges, but not a transform. So the box is one that needs no rounding, scaled to the frame.
  const [boxWidth, boxHeight] = [width, height].map((length) => WHOLE_LENGTH * Math.ceil(length / WHOLE_LENGTH));
  Object.assign(canvas.style, {
    width: `${boxWidth}px`,
    height: `${boxHeight}px`,
    transform: `translate(${left}px, ${top}px) scale(${width / boxWidth}, ${height / boxHeight})`,
    imageRendering: scale < 1 ? 'auto' : 'pixelated',
  });
  byId('reduction').textContent = scale < 1 ? `Reduced to ${Math.floor(100 * scale)}% to fit` : '';
}

export const flipBlink = (store: ViewerStore): void => store.set({ blink: 1 - store.state.blink });

/** Those who ask for less motion flip the sides themselves. */
function mountBlink(store: ViewerStore): void {
  let timer: number | undefined;
  store.watch(
    ({ view }) => [view],
    ({ view }) => {
      clearInterval(timer);
      if (view === 'blink' && !prefersStillness()) timer = window.setInterval(flipBlink, BLINK_MILLISECONDS, store);
    },
  );
}
