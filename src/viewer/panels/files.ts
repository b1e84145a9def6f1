// Every way in and out.
import { PALETTE_EXTENSIONS } from '../../formats/extensions.ts';
import { figure } from '../../formats/text.ts';
import type { ExportFormat, ExportOptions } from '../../jobs/export/export.ts';
import { type Motion, visibleMotionsOf } from '../../jobs/film/motion.ts';
import { SEASON_NAMES, spriteSchema } from '../../jobs/sprites/params.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import { presets } from '../../scene/presets.ts';
import { buttons, fixed, folder, group, hint, shownIf } from '../controls/containers.ts';
import { Controls } from '../controls/controls.ts';
import { type Control, fieldOf, fieldsIn } from '../controls/field.ts';
import { choiceOf, row } from '../controls/widgets.ts';
import { chooseFiles } from '../dialog.ts';
import { h, titled } from '../dom.ts';
import { bindButton } from '../shell/buttons.ts';
import { attempt, type ViewerStore } from '../state.ts';
import { saveAs, saveFilm, saveLayers, saveSprites } from '../tasks/export.ts';
import { importPalette } from '../tasks/import.ts';
import { edit, withValueAt } from '../work/edit.ts';

const BUDGETS = [1000, 5000, 20_000, 100_000];
/** The triangles in each level of detail, as shares of the finest's. */
const LEVEL_SHARES = [1, 1 / 4, 1 / 15];
const FINEST_LEVEL = 12_000;
const SIDES = [257, 505, 513, 1009, 1025, 2017, 2049, 4033, 4097];
const LAYERS = [2, 3, 4, 5, 6, 8];
const SEASONS = {
  1: 'The scene’s',
  2: 'Spring and winter',
  4: 'All four',
  8: 'Eight times of year',
  [SEASON_NAMES.join()]: 'All four, and snow',
  snow: 'Snow',
};
const LENGTHS = [12, 24, 48, 96, 240];
const RATES = [10, 12.5, 20, 25, 50];

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const isLandscape = () => store.state.work.scene.subject === 'landscape';
  const form = group(
    sceneSection(store),
    paletteSection(store),
    modelSection(store),
    shownIf(isLandscape, () => group(heightmapSection(store), layerSection(store))),
    animationSection(store),
    shownIf(
      () => !isLandscape(),
      () => spriteSection(store),
    ),
  );
  panel.append(form.element);
  store.watch(
    ({ work, tab }) => [work, tab],
    ({ tab }) => tab === 'files' && form.refresh(),
  );
}

function sceneSection(store: ViewerStore): Control {
  const command = (name: string, label: string) => bindButton(store, h('button', { 'data-command': name }, label));
  return section(
    'Scene',
    'Open or drop a scene, a saved PNG, an SWC skeleton, or terrain: GeoTIFF, .asc, .hgt, .r16, .raw, grey PNG.',
    buttons(command('open', 'Open…'), command('save', 'Save scene'), command('png', 'Save PNG')),
  );
}

function paletteSection(store: ViewerStore): Control {
  const palette = () => store.state.work.scene.palette;
  const choose = h('button', { click: () => attempt(store, choosePalette) }, 'Use a palette…');
  const builtIn = action(store, 'Use the 8514/A’s', () => edit(store, ['palette'], { dither: palette().dither }));
  async function choosePalette(): Promise<void> {
    const [file] = await chooseFiles([...PALETTE_EXTENSIONS, 'png'].map((extension) => `.${extension}`).join());
    if (file) await importPalette(store, file);
  }
  const savers = Object.entries({ 'Save .gpl': 'gpl', '.hex': 'hex', '.pal': 'pal', '.png': 'strip' } as const);
  return section(
    'Palette',
    'Draw in your own 2 to 256 colours: .gpl, .hex, .pal, .txt, .act, .ase or a PNG.',
    { ...buttons(choose, builtIn), refresh: () => (builtIn.disabled = !palette().colours) },
    buttons(...savers.map(([label, format]) => saver(store, label, format))),
  );
}

function modelSection(store: ViewerStore): Control {
  const hasTrees = () => ['tree', 'landscape'].includes(store.state.work.scene.subject);
  const isTree = () => store.state.work.scene.subject === 'tree';
  const isLandscape = () => store.state.work.scene.subject === 'landscape';
  const budget = option('Triangles a tree', BUDGETS, 'The usual');
  const finish = select(
    'Colours',
    Object.entries({ '': 'In the vertices', textured: 'Textures', paletted: 'Textures in the palette' }),
  );
  const [levels, collider, instanced] = ['Levels of detail', 'Trunk collider', 'Instanced forest'].map(tick);
  function options(): ExportOptions {
    if (!hasTrees()) return {};
    const look = finish.value() ? { [finish.value()]: true } : {};
    const triangles = budget.value();
    if (!isTree()) return { ...look, triangles, instanced: instanced.value() };
    const lods = LEVEL_SHARES.map((share) => Math.round(share * (triangles ?? FINEST_LEVEL))).filter(
      (own) => own >= 100,
    );
    return { ...look, collider: collider.value(), ...(levels.value() ? { lods } : { triangles }) };
  }
  const model = saver(store, 'Save GLB', 'glb', options);
  const skeleton = saver(store, 'Save skeleton, SWC', 'swc');
  return section(
    'Model',
    'Meshes in metres, for a game engine or Blender.',
    shownIf(hasTrees, () => group(budget, finish)),
    shownIf(isTree, () => group(levels, collider)),
    shownIf(isLandscape, () => instanced),
    { ...buttons(model, skeleton), refresh: () => (skeleton.hidden = !hasTrees()) },
  );
}

function heightmapSection(store: ViewerStore): Control {
  const side = option('Samples a side', SIDES, 'As fine as the map');
  const maps = tick('With maps and trees');
  const savers = Object.entries({ 'Save PNG': 'heightmap', 'Save .r16': 'r16', '.raw': 'raw' } as const);
  const options = () => ({ side: side.value(), maps: maps.value() });
  return section(
    'Heightmap',
    'Altitudes in 16 bits, on a square grid.',
    side,
    maps,
    buttons(...savers.map(([label, format]) => saver(store, label, format, options))),
  );
}

function layerSection(store: ViewerStore): Control {
  const count = option('Layers', LAYERS, 4);
  return section(
    'Parallax',
    'The picture as transparent layers, from the sky to the foreground.',
    count,
    buttons(action(store, 'Save layers', () => saveLayers(store, Number(count.value())))),
  );
}

function animationSection(store: ViewerStore): Control {
  const motions = () => visibleMotionsOf(store.state.work.scene);
  let chosen: unknown;
  const get = (): Motion => motions().find((name) => name === chosen) ?? motions()[0];
  const motion = choiceOf({ label: 'Motion', get, set: (value) => (chosen = value) }, () =>
    Object.fromEntries(motions().map((name) => [name, titled(name)])),
  );
  const [frames, fps] = [option('Frames', LENGTHS, 'Its natural length'), option('Frames a second', RATES, 25)];
  const film = (label: string, format: 'gif' | 'frames') =>
    action(store, label, () => saveFilm(store, format, { motion: get(), frames: frames.value(), fps: fps.value() }));
  return section(
    'Animation',
    'One palette for every frame, at the size of the picture on screen.',
    { ...motion, element: row('Motion', motion.element) },
    frames,
    fps,
    buttons(film('Save GIF', 'gif'), film('Save numbered PNGs', 'frames')),
  );
}

function spriteSection(store: ViewerStore): Control {
  let options = spriteSchema.parse({});
  const seasons = select('Seasons', Object.entries(SEASONS));
  const species = presets.filter(({ kind }) => kind === 'species');
  const others = h(
    'select',
    { multiple: true, size: 4, 'aria-label': 'With these trees' },
    ...species.map(({ name }) => h('option', { value: name }, titled(name))),
  );
  /** The name is the scene's, a scale sets the size, and only some trees have ages and seasons. */
  const hides = ([key]: readonly unknown[]) => {
    const motions = visibleMotionsOf(store.state.work.scene);
    return (
      key === 'name' ||
      (key === 'ages' && !motions.includes('growth')) ||
      ((key === 'seasons' || key === 'stump') && store.state.work.scene.subject !== 'tree') ||
      ((key === 'width' || key === 'height') && options.pixelsPerMetre > 0)
    );
  };
  const controls = new Controls(store, {
    read: () => options,
    write(path, value) {
      options = parseOrExplain(spriteSchema, withValueAt(options, path, value), { name: 'The sprite sheet' });
      fields.refresh();
    },
    hides,
    extras: { seasons: () => seasons.element },
  });
  const fields = controls.all(fieldsIn(fieldOf(spriteSchema)));
  function save(): Promise<void> {
    const all = { ...options, seasons: Number(seasons.value()) || seasons.value().split(',') };
    const shown = Object.fromEntries(Object.entries(all).filter(([key]) => !hides([key])));
    return saveSprites(
      store,
      shown,
      Array.from(others.selectedOptions, ({ value }) => value),
    );
  }
  return section(
    'Sprite sheet',
    'Pixel art at one scale and pivot, with an atlas that Aseprite reads.',
    fields,
    fixed(row('With these trees', others)),
    buttons(action(store, 'Save sprites', save)),
  );
}

const section = (title: string, text: string, ...controls: Control[]): Control =>
  folder(
    () => title,
    undefined,
    () => group(hint(text), ...controls),
    true,
  );

/** A menu of pairs: a value, and its label. */
function select(label: string, labels: string[][], initial = labels[0][0]) {
  const choices = labels.map(([value, text]) => h('option', { value, selected: value === initial }, text));
  const element: HTMLSelectElement = h('select', { 'aria-label': label }, ...choices);
  return { ...fixed(row(label, element)), value: () => element.value };
}

/** A menu of numbers. `initial` is one of them, or the words for leaving the choice to the export. */
function option(label: string, numbers: number[], initial: number | string) {
  const labels = numbers.map((number) => [`${number}`, figure(number)]);
  const menu =
    typeof initial === 'string' ? select(label, [['', initial], ...labels]) : select(label, labels, `${initial}`);
  return { ...menu, value: () => Number(menu.value()) || undefined };
}

function tick(label: string) {
  const box: HTMLInputElement = h('input', { type: 'checkbox', 'aria-label': label });
  return { ...fixed(row(label, box)), value: () => box.checked };
}

const saver = (store: ViewerStore, label: string, format: ExportFormat, options?: () => ExportOptions) =>
  action(store, label, () => saveAs(store, format, options?.()));

/** A button that does its job once for a double click, and not again while the job goes on. */
function action(store: ViewerStore, label: string, job: () => unknown): HTMLButtonElement {
  async function press({ detail }: MouseEvent): Promise<void> {
    if (detail > 1 || button.ariaDisabled === 'true') return;
    button.ariaDisabled = 'true';
    await attempt(store, job);
    button.ariaDisabled = null;
  }
  const button = h('button', { click: press }, label);
  return button;
}
