import { clamp } from '../../core/elementary.ts';
import { counted } from '../../formats/text.ts';
import type { Frame } from '../../world/frame.ts';
import { contextOf, h } from '../dom.ts';
import { imageOf } from '../drawing/pixels.ts';
import type { ViewerStore } from '../state.ts';
import { hexOf, sixBitsOf } from './colour.ts';
import { ARROWS, watchPicture } from './sides.ts';

const SIDE = 16;
const EVERY_INDEX = Uint8Array.from({ length: SIDE * SIDE }, (_, index) => index);

/** The palette, 16 entries to a row. Pointing at one, or reaching it by the arrow keys, lights up its pixels. */
export function paletteGrid(store: ViewerStore): HTMLElement {
  const canvas = h('canvas', { width: SIDE, height: SIDE });
  const [cursor, reading] = [h('i'), h('p', { class: 'reading', role: 'status' })];
  const light = (highlight?: number) => store.set({ highlight });
  const point = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((at) =>
      clamp(Math.floor((SIDE * at) / width), 0, SIDE - 1),
    );
    light(SIDE * row + column);
  };
  const grid = h(
    'div',
    {
      class: 'palette',
      tabindex: 0,
      role: 'group',
      'aria-label': 'Palette: the arrow keys choose an entry',
      pointerdown: point,
      pointermove: point,
      // A finger leaves as soon as it lifts, so its entry stays lit until something else is touched.
      pointerleave: ({ pointerType }: PointerEvent) => pointerType === 'touch' || light(),
      blur: () => light(),
      keydown(event: KeyboardEvent) {
        const [x, y] = ARROWS[event.key] ?? [];
        if (x === undefined || y === undefined) return;
        event.preventDefault();
        const { highlight } = store.state;
        light(highlight === undefined ? 0 : (highlight + x + SIDE * y) & 255);
      },
    },
    canvas,
    cursor,
  );

  store.watch(
    ({ tab }) => [tab],
    () => light(),
  );
  watchPicture(
    store,
    ({ shots: [{ frame }] }, { highlight }) => {
      if (!frame) return;
      contextOf(canvas).putImageData(imageOf({ ...frame, width: SIDE, height: SIDE, indices: EVERY_INDEX }), 0, 0);
      reading.textContent = describe(frame, highlight);
      cursor.hidden = highlight === undefined;
      if (highlight !== undefined)
        cursor.style.translate = `${100 * (highlight % SIDE)}% ${100 * Math.floor(highlight / SIDE)}%`;
    },
    ({ highlight }) => [highlight],
  );
  return h('div', {}, grid, reading);
}

function describe(frame: Frame, index: number | undefined): string {
  const { indices, palette } = frame;
  const uses = new Int32Array(SIDE * SIDE);
  for (let pixel = 0; pixel < indices.length; pixel++) uses[indices[pixel]]++;
  if (index === undefined) return `${uses.filter((count) => count > 0).length} of ${palette.length / 3} entries in use`;
  if (3 * index >= palette.length) return `${index} · empty`;
  return `${index} · ${hexOf(frame, index)} · ${sixBitsOf(frame, index)} · ${counted(uses[index], 'pixel')}`;
}
