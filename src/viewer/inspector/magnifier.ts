import { clamp } from '../../core/elementary.ts';
import { hexOfBytes } from '../../models/palette/colour.ts';
import { FOG_STEPS, LEVELS } from '../../models/palette/shading.ts';
import { blank, byId, contextOf, h } from '../dom.ts';
import type { Picture, Shot } from '../drawing/picture.ts';
import { currentLayout } from '../stage/stage.ts';
import type { State, ViewerStore } from '../state.ts';
import { hexOf, sixBitsOf } from './colour.ts';
import { ARROWS, rowOf, sideFigures, watchPicture } from './sides.ts';

/** Pixels shown on each side of the one pointed at, and the size of each. */
const REACH = 7;
const CELL = 10;
/** What an unquantised pixel has of the palette. */
const NONE = 'none';

type Point = [x: number, y: number];

export function magnifier(store: ViewerStore): HTMLElement {
  const figures = sideFigures('The pixels around the pointer');
  const table = h('table', { class: 'readings' });
  const step = (event: KeyboardEvent) => {
    const { picture } = store.state;
    if (!picture || !(event.key in ARROWS)) return;
    event.preventDefault();
    const moved = probed(picture, store.state).map(
      (at, axis) => at + ARROWS[event.key][axis] * (event.shiftKey ? 10 : 1),
    );
    store.set({ probe: moved as Point });
  };
  for (const type of ['pointermove', 'pointerdown'] as const) {
    byId('stage').addEventListener(type, (event) => point(store, event));
  }

  watchPicture(
    store,
    (picture, state) => {
      const at = probed(picture, state);
      figures.show(picture, (canvas, shot) => enlarge(canvas, shot, at));
      const readings = picture.shots.map((shot) => readingOf(shot, at, picture.ramps));
      const rows = Object.keys(readings[0]).map((name) =>
        rowOf(
          name,
          readings.map((reading) => reading[name] ?? ''),
        ),
      );
      table.replaceChildren(...rows);
      table.classList.toggle('differing', new Set(readings.map(({ Colour, Index }) => `${Colour} ${Index}`)).size > 1);
    },
    ({ probe }) => [probe],
  );
  const attributes = { tabindex: 0, role: 'group', 'aria-label': 'Magnifier: the arrow keys move it', keydown: step };
  return h('div', attributes, figures.element, table);
}

function point(store: ViewerStore, { clientX, clientY }: PointerEvent): void {
  const layout = store.state.tab === 'inspect' && currentLayout(store.state);
  if (!layout) return;
  const box = byId('frame').getBoundingClientRect();
  const x = Math.floor(((clientX - box.left) / box.width) * layout.width);
  const y = Math.floor(((clientY - box.top) / box.height) * layout.height);
  if (x < 0 || y < 0 || x >= layout.width || y >= layout.height) return;
  const [left, top] = layout.second;
  store.set({ probe: x >= left && y >= top ? [x - left, y - top] : [x, y] });
}

/** The middle of the frame, until the user points somewhere. */
function probed({ scene: { display } }: Picture, { probe }: State): Point {
  const [x, y] = probe ?? [display.width >> 1, display.height >> 1];
  return [clamp(x, 0, display.width - 1), clamp(y, 0, display.height - 1)];
}

function enlarge(canvas: HTMLCanvasElement, { bitmap }: Shot, [x, y]: Point): void {
  const span = 2 * REACH + 1;
  const context = blank(canvas, span * CELL, span * CELL);
  context.imageSmoothingEnabled = false;
  context.drawImage(bitmap, x - REACH, y - REACH, span, span, 0, 0, span * CELL, span * CELL);
  for (const [inset, colour] of ['white', 'black'].entries()) {
    context.strokeStyle = colour;
    context.strokeRect(
      REACH * CELL - inset - 0.5,
      REACH * CELL - inset - 0.5,
      CELL + 2 * inset + 1,
      CELL + 2 * inset + 1,
    );
  }
}

function readingOf(shot: Shot, [x, y]: Point, ramps: string[]): Record<string, string | undefined> {
  const { frame, tones, isUnquantised } = shot;
  if (!frame || !tones) return {};
  const pixel = y * frame.width + x;
  const index = frame.indices[pixel];
  const row = Math.floor(tones[pixel] / LEVELS);
  const fog = row % FOG_STEPS;
  return {
    Pixel: `${x}, ${y}`,
    Index: isUnquantised ? NONE : String(index),
    Colour: isUnquantised ? colourShown(shot, [x, y]) : hexOf(frame, index),
    '6-bit RGB': isUnquantised ? NONE : sixBitsOf(frame, index),
    Ramp: ramps[Math.floor(row / FOG_STEPS)],
    Level: `${tones[pixel] % LEVELS}${fog > 0 ? `, fog ${fog}` : ''}`,
  };
}

function colourShown({ bitmap }: Shot, [x, y]: Point): string {
  const context = contextOf(h('canvas', { width: 1, height: 1 }));
  context.drawImage(bitmap, -x, -y);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return alpha === 0 ? 'transparent' : hexOfBytes([red, green, blue]);
}
