import { h } from '../dom.ts';
import { drawPreview, watchInSight } from '../previews/previews.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';

const COUNT = 6;

/** The same scene with other seeds, to pick from. It holds the page of seeds that the present one is on. */
export function seedGrid(store: ViewerStore): HTMLElement {
  const seedAt = (place: number) => (store.state.work.scene.seed - (store.state.work.scene.seed % COUNT) + place) >>> 0;
  const pick = (place: number) => edit(store, ['seed'], seedAt(place));
  const cells = Array.from({ length: COUNT }, (_, place) => {
    const [canvas, label] = [h('canvas', { class: 'preview' }), h('span')];
    return { canvas, label, button: h('button', { class: 'card', click: () => pick(place) }, canvas, label) };
  });
  const grid = h(
    'div',
    { class: 'seeds' },
    h('div', { class: 'cards' }, ...cells.map(({ button }) => button)),
    h(
      'div',
      { class: 'row' },
      h('button', { click: () => seedAt(0) > 0 && pick(-COUNT) }, '‹ Previous'),
      h('button', { click: () => pick(COUNT) }, 'Next ›'),
    ),
  );

  store.watch(
    ({ work }) => [work.scene.seed],
    ({ work }) => {
      for (const [place, { button, label }] of cells.entries()) {
        label.textContent = String(seedAt(place));
        button.ariaLabel = `Seed ${seedAt(place)}`;
        button.ariaPressed = String(seedAt(place) === work.scene.seed);
      }
    },
  );
  watchInSight(
    store,
    grid,
    ({ work }) => ({ ...work.scene, seed: seedAt(0), camera: work.origin.camera }),
    async ({ work: { scene, assets, origin } }, isOutdated) => {
      for (const { canvas } of cells) canvas.classList.remove('drawn');
      for (const [place, { canvas }] of cells.entries()) {
        if (!isOutdated())
          await drawPreview(store, canvas, { ...scene, seed: seedAt(place), camera: origin.camera }, assets);
      }
    },
  );
  return grid;
}
