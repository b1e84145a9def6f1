// The strip above the picture: what draws each side, how long it took, and how well the two agree.
import { figure } from '../../formats/text.ts';
import { byId, h, menu } from '../dom.ts';
import type { Picture, Shot } from '../drawing/picture.ts';
import { isComparing, type Side } from '../settings.ts';
import { shownSides } from '../shown.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';
import { chooseView } from './fit.ts';

const RENDERERS = { software: 'Software', webgl2: 'WebGL2' };
export const VISIBILITIES = { painter: 'Painter', depth: 'Z-buffer' };

export const nameOf = ({ renderer, visibility }: Shot): string =>
  `${RENDERERS[renderer]} · ${VISIBILITIES[visibility]}`;

export function mountCaptions(store: ViewerStore): void {
  mountCaption(store, 0);
  mountCaption(store, 1);
  store.watch(
    ({ picture }) => [picture],
    ({ picture }) => byId('agreement').replaceChildren(...(picture ? describe(picture) : [])),
  );
}

function mountCaption(store: ViewerStore, place: number): void {
  const name = ['First side', 'Second side'][place];
  const renderer = menu(`${name}: renderer`, RENDERERS, (value) => choose(store, place, { renderer: value as never }));
  const visibility = menu(`${name}: hidden faces`, VISIBILITIES, (value) =>
    choose(store, place, { visibility: value as never }),
  );
  const time = h('span', { class: 'time', title: 'The time taken to draw the last frame' });
  const caption = byId(`side-${place}`);
  caption.append(renderer, visibility, time);

  store.watch(
    ({ picture, view, sides, work, webgl2, blink }) => [picture, view, sides, work, webgl2, blink],
    (state) => {
      const side = shownSides(state)[place];
      const { scene } = state.work;
      const shot = state.picture?.shots[place];
      caption.hidden = !side;
      if (!side) return;
      caption.classList.toggle('behind', state.view === 'blink' && state.blink !== place);
      renderer.value = side.renderer;
      renderer.options[1].disabled = state.webgl2 === 'missing' || state.webgl2 === 'lost';
      visibility.disabled = scene.subject === 'landscape';
      visibility.value = visibility.disabled ? 'depth' : (side.visibility ?? scene.visibility);
      const isCurrent = shot?.renderer === side.renderer;
      time.textContent = isCurrent ? `${shot.milliseconds.toFixed(shot.milliseconds < 10 ? 1 : 0)} ms` : '';
    },
  );
}

/** With a single side, the same menus switch the view and edit the scene. */
function choose(store: ViewerStore, place: number, change: Partial<Side>): void {
  const [first, second] = store.state.sides.map((side, at) => (at === place ? { ...side, ...change } : side));
  if (isComparing(store.state)) {
    store.set({ sides: [first, second] });
    chooseView(store, store.state.view);
  } else if (change.renderer) chooseView(store, change.renderer);
  else edit(store, ['visibility'], change.visibility);
}

function describe({ shots: [first, second], agreement }: Picture): (Node | string)[] {
  if (!agreement) return [];
  if (first.renderer === second.renderer && first.visibility === second.visibility) {
    return [`Both sides are ${nameOf(first)}: there is nothing to compare`];
  }
  if (first.isUnquantised || second.isUnquantised) return ['Unquantised pixels have no palette index to compare'];
  const { share, differing } = agreement;
  // Rounded down, so that 100% means every pixel.
  const percent = differing === 0 ? '100' : (Math.floor(share * 100_000) / 1000).toFixed(3);
  const pixels = differing === 1 ? 'pixel differs' : 'pixels differ';
  return [h('b', {}, `${percent}% agree`), ` · ${figure(differing)} ${pixels}`];
}
