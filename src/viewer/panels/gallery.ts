import { type Preset, presets } from '../../scene/presets.ts';
import { h, titled } from '../dom.ts';
import { latestOnly } from '../latest.ts';
import { drawPreview } from '../previews/previews.ts';
import type { ViewerStore } from '../state.ts';
import { inPaletteOf } from '../work/edit.ts';
import { openProject } from '../work/history.ts';
import { newProject, presetWork } from '../work/work.ts';
import { shelfOf } from './shelf.ts';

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
  panel.append(h('nav', { class: 'row', 'aria-label': 'Shelves' }, ...links), shelfOf(store), ...shelves);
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

/** The size of the frame and the user's own palette carry over from one preset to the next. */
function open(store: ViewerStore, name: string): void {
  const { state } = store;
  const { fit } = state.work;
  const work = presetWork(name);
  const scene = inPaletteOf(state, { ...work.scene, display: (fit ? work : state.work).scene.display });
  // The address names only the preset at first, so whatever carries over has to be stored before Back is pressed.
  const carriesOver = fit !== work.fit || scene.palette !== work.scene.palette;
  openProject(store, newProject({ ...work, scene, fit }, carriesOver), `?scene=${name}&view=${state.view}`);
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
