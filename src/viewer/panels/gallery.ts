import { type Preset, presets } from '../../scene/presets.ts';
import { h, titled } from '../dom.ts';
import { latestOnly } from '../latest.ts';
import { drawPreview } from '../previews/previews.ts';
import type { ViewerStore } from '../state.ts';
import { commit } from '../work/history.ts';
import { presetWork } from '../work/work.ts';

const SHELVES = { species: 'Species', landscape: 'Landscapes', figure: 'Figures of the thesis' };

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const cards = new Map(presets.map((preset) => [preset, cardOf(store, preset)]));
  const shelves = Object.entries(SHELVES).map(([kind, title]) => {
    const shelved = [...cards].filter(([preset]) => preset.kind === kind).map(([, card]) => card);
    return h('section', {}, h('h2', {}, title), h('div', { class: 'cards' }, ...shelved));
  });
  const links = shelves.map((shelf, place) =>
    h('button', { click: () => shelf.scrollIntoView() }, ['Species', 'Landscapes', 'Figures'][place]),
  );
  panel.append(h('nav', { class: 'row', 'aria-label': 'Shelves' }, ...links), ...shelves);
  drawThumbnails(
    store,
    [...cards.values()].map((card) => card.firstChild as HTMLCanvasElement),
  );
  store.watch(
    ({ work }) => [work.origin],
    ({ work }) => {
      for (const [{ name }, card] of cards) card.ariaPressed = String(name === work.origin.name);
    },
  );
}

function cardOf(store: ViewerStore, { name, description }: Preset): HTMLElement {
  return h(
    'button',
    { class: 'card', click: () => open(store, name) },
    h('canvas', { class: 'preview', 'data-preset': name }),
    h('b', {}, titled(name)),
    h('span', {}, description),
  );
}

/** A frame size that the user has chosen carries over from one preset to the next. */
function open(store: ViewerStore, name: string): void {
  const work = presetWork(name);
  const { display } = (store.state.fitted ? work : store.state.work).scene;
  commit(store, { ...work, scene: { ...work.scene, display } });
}

/** One at a time, and only those in sight. */
function drawThumbnails(store: ViewerStore, canvases: HTMLCanvasElement[]): void {
  const inSight = new Set<Element>();
  const drawNext = latestOnly(async () => {
    const canvas = canvases.find((candidate) => inSight.has(candidate));
    if (!canvas) return;
    observer.unobserve(canvas);
    inSight.delete(canvas);
    await drawPreview(store, canvas, presetWork(canvas.dataset.preset).scene);
    drawNext();
  });
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inSight[isIntersecting ? 'add' : 'delete'](target);
    drawNext();
  });
  for (const canvas of canvases) observer.observe(canvas);
}
