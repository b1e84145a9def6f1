// What the inspector's parts share: a column for each side of the picture.
import { h } from '../dom.ts';
import type { Picture, Shot } from '../drawing/picture.ts';
import { nameOf } from '../stage/captions.ts';
import type { State, ViewerStore } from '../state.ts';

/** Calls `show` when the picture or what `select` lists changes, while the inspector is open. */
export function watchPicture(
  store: ViewerStore,
  show: (picture: Picture, state: State) => void,
  select: (state: State) => unknown[] = () => [],
): void {
  store.watch(
    (state) => [state.picture, state.tab, ...select(state)],
    (state) => state.tab === 'inspect' && state.picture && show(state.picture, state),
  );
}

/** Two captioned canvases. `show` hands each of a picture's shots its own, and hides the one left over. */
export function sideFigures(label: string) {
  const figures = [0, 1].map(() => {
    const [canvas, caption] = [h('canvas', { role: 'img', 'aria-label': label }), h('figcaption')];
    return { canvas, caption, figure: h('figure', {}, caption, canvas) };
  });
  return {
    element: h('div', { class: 'figures' }, ...figures.map(({ figure }) => figure)),
    show({ shots }: Picture, draw: (canvas: HTMLCanvasElement, shot: Shot) => void): void {
      for (const [place, { canvas, caption, figure }] of figures.entries()) {
        figure.hidden = place >= shots.length;
        if (figure.hidden) continue;
        caption.textContent = nameOf(shots[place]);
        draw(canvas, shots[place]);
      }
    },
  };
}

/** A row of a table: a heading, then a cell for each side. */
export const rowOf = (heading: string, cells: string[], tip?: string): HTMLElement =>
  h('tr', { title: tip }, h('th', { scope: 'row' }, heading), ...cells.map((cell) => h('td', {}, cell)));

/** The directions of the arrow keys. */
export const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
