// The pointer as a spade and as a brush. What a tool does not take goes on to the camera.
import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../core/vector.ts';
import { SPECIES } from '../controls/lists.ts';
import { choiceOf } from '../controls/widgets.ts';
import { byId, h, titled } from '../dom.ts';
import { bindButton } from '../shell/buttons.ts';
import { groundUnder, type Pixel, pixelUnder, placeInPicture, shownProjection } from '../stage/pointing.ts';
import { attempt, type State, type ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';
import { standingOf, treeUnder } from './picking.ts';
import { drawRing } from './ring.ts';
import { changeSelected, plant, selectedTree, toCentimetres } from './trees.ts';

/** In CSS pixels: a press that strays no farther is a click. */
const SLOP = 6;
/** The brush dabs again when it has moved by this share of its radius. */
const DAB_SPACING = 0.5;

const HINTS = {
  plant: 'Click to plant, drag to move.',
  lake: 'Click to make a lake, or to drain one.',
  clear: 'Drag over the ground.',
  thicken: 'Drag over the ground.',
};

/** What a press goes on to do. */
interface Stroke {
  move?(pixel: Pixel): void;
  click?(): void;
}

export function mountTools(store: ViewerStore): void {
  let chosen = 'oak';
  const names = () => new Set([...SPECIES, ...Object.keys(store.state.work.scene.species ?? {})]);
  const species = choiceOf({ label: 'Species', get: () => chosen, set: (name) => (chosen = String(name)) }, () =>
    Object.fromEntries([...names()].map((name) => [name, titled(name)])),
  );
  store.watch(
    ({ work }) => [work.scene.species],
    () => {
      if (!names().has(chosen)) chosen = 'oak';
      species.refresh();
    },
  );
  const size = h('input', { type: 'range', min: 0.02, max: 0.25, step: 0.01, value: 0.07, 'aria-label': 'Brush size' });
  mountBar(store, species.element, size);
  const [selection, brush] = byId('rings').querySelectorAll('path');

  /** The brush keeps its size on screen, but is never so small that it could slip between the trees. */
  const radiusAt = (point: Vec3) => {
    const projection = shownProjection(store.state);
    const scale = (projection && placeInPicture(projection, point)?.scale) ?? 1;
    return Math.max(
      (size.valueAsNumber * (projection?.height ?? 0)) / scale,
      0.6 * store.state.work.scene.forest.spacing,
    );
  };

  let press: { event: PointerEvent; stroke: Stroke; hasMoved: boolean } | undefined;
  const listen = (
    type: 'pointerdown' | 'pointermove' | 'pointerup',
    listener: (event: PointerEvent, pixel: Pixel) => void,
  ) =>
    byId('theatre').addEventListener(
      type,
      (event) => {
        const pixel =
          store.state.tool &&
          event.target instanceof Element &&
          event.target.closest('#stage') &&
          pixelUnder(store.state, event);
        if (pixel && event.target !== byId('wipe')) attempt(store, () => listener(event, pixel));
      },
      { capture: true },
    );

  listen('pointerdown', (event, pixel) => {
    press = undefined;
    if (!event.isPrimary || event.button !== 0 || event.shiftKey) return;
    const { tool } = store.state;
    const stroke =
      tool === 'plant' ? dig(store, pixel, chosen) : (tool === 'lake' ? flood : paint)(store, pixel, radiusAt);
    press = { event, stroke, hasMoved: false };
    if (!stroke.move) return;
    event.stopPropagation();
    byId('stage').setPointerCapture(event.pointerId);
  });
  listen('pointermove', (event, pixel) => {
    const point = store.state.tool === 'plant' ? undefined : groundOnMap(store.state, pixel);
    drawRing(brush, store.state, point, point && radiusAt(point));
    if (press?.event.pointerId !== event.pointerId || event.buttons === 0) return;
    press.hasMoved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > SLOP;
    if (press.hasMoved) press.stroke.move?.(pixel);
  });
  listen('pointerup', () => {
    const ended = press;
    press = undefined;
    if (ended && !ended.hasMoved) ended.stroke.click?.();
  });
  byId('stage').addEventListener('pointerleave', () => drawRing(brush, store.state));

  store.watch(
    ({ picture, selected, tool, room }) => [picture, selected, tool, room],
    (state) => {
      const tree = selectedTree(state) && standingOf(state, state.selected as number);
      drawRing(selection, state, tree?.foot, tree && 0.2 * tree.height);
      if (!state.tool) drawRing(brush, state);
      byId('stage').dataset.tool = state.tool ?? '';
    },
  );
}

function mountBar(store: ViewerStore, species: HTMLElement, size: HTMLElement): void {
  const hint = h('span');
  const button = (command: string, text: string) => bindButton(store, h('button', { 'data-command': command }, text));
  const buttons = Object.entries({
    turn: 'Turn',
    reseed: 'Reseed',
    'design-tree': 'Design',
    delete: 'Delete',
  });
  byId('tool').append(hint, species, size, ...buttons.map(([command, text]) => button(command, text)));
  store.watch(
    (state) => [state.tool, selectedTree(state)],
    (state) => {
      const isPlanting = state.tool === 'plant';
      byId('tool').hidden = !state.tool;
      species.hidden = !isPlanting;
      size.hidden = isPlanting;
      hint.hidden = selectedTree(state) !== undefined;
      hint.textContent = HINTS[state.tool ?? 'plant'];
    },
  );
}

/** A press on a listed tree selects it, and drags it. A click anywhere else plants one. */
function dig(store: ViewerStore, pressed: Pixel, preset: string): Stroke {
  const tree = treeUnder(store.state, pressed);
  const gesture = {};
  if (!tree) {
    const point = groundOnMap(store.state, pressed);
    return {
      click: () =>
        point ? plant(store, toCentimetres(point[0], point[2]), preset) : store.set({ selected: undefined }),
    };
  }
  store.set({ selected: tree.place });
  return {
    move([x, y]) {
      const point = groundOnMap(store.state, [x - pressed[0] + tree.foot[0], y - pressed[1] + tree.foot[1]]);
      if (point) changeSelected(store, { at: toCentimetres(point[0], point[2]) }, gesture);
    },
  };
}

/** A stroke is one step to undo, however many patches it lays. */
function paint(store: ViewerStore, pressed: Pixel, radiusAt: (point: Vec3) => number): Stroke {
  const gesture = {};
  let last: Vec3 | undefined;
  const move = (pixel: Pixel) => {
    const point = groundOnMap(store.state, pixel);
    if (!point) return;
    const radius = Math.round(10 * radiusAt(point)) / 10;
    if (last && vec3.distance(last, point) < DAB_SPACING * radius) return;
    last = point;
    const patch = { at: toCentimetres(point[0], point[2]), radius, density: store.state.tool === 'thicken' ? 1 : 0 };
    edit(store, ['forest', 'patches'], [...store.state.work.scene.forest.patches, patch], gesture);
  };
  move(pressed);
  return { move };
}

/** A click on a listed lake drains it, and one anywhere else makes a lake as wide as the brush. */
function flood(store: ViewerStore, pressed: Pixel, radiusAt: (point: Vec3) => number): Stroke {
  const point = groundOnMap(store.state, pressed);
  const { lakes } = store.state.work.scene.relief;
  if (!point) return {};
  const others = lakes.filter(({ at, radius }) => Math.hypot(at[0] - point[0], at[1] - point[2]) > radius);
  const added = { at: toCentimetres(point[0], point[2]), radius: Math.ceil(radiusAt(point)) };
  return { click: () => edit(store, ['relief', 'lakes'], others.length < lakes.length ? others : [...lakes, added]) };
}

function groundOnMap(state: State, pixel: Pixel): Vec3 | undefined {
  const [map] = state.picture?.framing.maps ?? [];
  const point = map && groundUnder(state, pixel);
  return point && 2 * Math.abs(point[0]) < map.width && 2 * Math.abs(point[2]) < map.depth ? point : undefined;
}
