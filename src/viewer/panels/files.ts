// Every way in and out.
import { PALETTE_EXTENSIONS } from '../../formats/extensions.ts';
import { figure } from '../../formats/text.ts';
import type { ExportFormat, ExportOptions } from '../../jobs/export/export.ts';
import { type Motion, visibleMotionsOf } from '../../jobs/film/motion.ts';
import { spriteSchema } from '../../jobs/sprites/params.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import { buttons, fixed, folder, group, hint, shownIf } from '../controls/containers.ts';
import { Controls } from '../controls/controls.ts';
import { type Control, fieldOf, fieldsIn } from '../controls/field.ts';
import { choiceOf, row } from '../controls/widgets.ts';
import { chooseFiles } from '../dialog.ts';
import { h, titled } from '../dom.ts';
import { bindButton } from '../shell/buttons.ts';
import { attempt, type ViewerStore } from '../state.ts';
import { saveAs, saveFilm, saveSprites } from '../tasks/export.ts';
import { importPalette } from '../tasks/import.ts';
import { edit, withValueAt } from '../work/edit.ts';

const BUDGETS = [100_000, 20_000, 5000, 1000];
const SIDES = [257, 513, 1025, 2049, 4097];
const LENGTHS = [12, 24, 48, 96, 240];
const RATES = [10, 12.5, 20, 25, 50];

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const isLandscape = () => store.state.work.scene.subject === 'landscape';
  const form = group(
    sceneSection(store),
    paletteSection(store),
    modelSection(store),
    shownIf(isLandscape, () => heightmapSection(store)),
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
  const budget = option('Triangles a tree', BUDGETS, 'The usual');
  const model = saver(store, 'Save GLB', 'glb', () => ({ triangles: budget.value() }));
  const skeleton = saver(store, 'Save skeleton, SWC', 'swc');
  return section(
    'Model',
    'Coloured meshes in metres, for a game engine or Blender.',
    shownIf(hasTrees, () => budget),
    { ...buttons(model, skeleton), refresh: () => (skeleton.hidden = !hasTrees()) },
  );
}

function heightmapSection(store: ViewerStore): Control {
  const side = option('Samples a side', SIDES, 'As fine as the map');
  const options = () => ({ side: side.value() });
  return section(
    'Heightmap',
    'Altitudes in 16 bits, on a square grid.',
    side,
    buttons(saver(store, 'Save PNG', 'heightmap', options), saver(store, 'Save .r16', 'r16', options)),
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
  /** The name is the scene's, and only some trees have ages and seasons. */
  const hides = ([key]: readonly unknown[]) => {
    const motions = visibleMotionsOf(store.state.work.scene);
    return (
      key === 'name' ||
      (key === 'ages' && !motions.includes('growth')) ||
      (key === 'seasons' && !motions.includes('seasons'))
    );
  };
  const controls = new Controls(store, {
    read: () => options,
    write(path, value) {
      options = parseOrExplain(spriteSchema, withValueAt(options, path, value), { name: 'The sprite sheet' });
      fields.refresh();
    },
    hides,
  });
  const fields = controls.all(fieldsIn(fieldOf(spriteSchema)));
  const shownOptions = () => Object.fromEntries(Object.entries(options).filter(([key]) => !hides([key])));
  return section(
    'Sprite sheet',
    'Pixel art at one scale and pivot, with an atlas that Aseprite reads.',
    fields,
    buttons(action(store, 'Save sprites', () => saveSprites(store, shownOptions()))),
  );
}

const section = (title: string, text: string, ...controls: Control[]): Control =>
  folder(
    () => title,
    undefined,
    () => group(hint(text), ...controls),
    true,
  );

/** A menu of numbers. `initial` is one of them, or the words for leaving the choice to the export. */
function option(label: string, numbers: number[], initial: number | string) {
  const first = typeof initial === 'string' ? [h('option', { value: '' }, initial)] : [];
  const others = numbers.map((number) => h('option', { value: number, selected: number === initial }, figure(number)));
  const select: HTMLSelectElement = h('select', { 'aria-label': label }, ...first, ...others);
  return { ...fixed(row(label, select)), value: () => Number(select.value) || undefined };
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
