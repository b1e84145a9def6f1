// Every way in and out.
import { GUI } from 'lil-gui';
import type { ExportFormat } from '../../jobs/export.ts';
import { type Motion, motionsOf } from '../../jobs/motion.ts';
import { spriteSchema } from '../../jobs/sprites-params.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import type { Scene } from '../../scene/schema.ts';
import { Controls } from '../controls/controls.ts';
import { type Form, fieldOf, fieldsIn } from '../controls/field.ts';
import { h, titled } from '../dom.ts';
import { saveAs, saveFilm, saveSprites } from '../errands/export.ts';
import { importPalette } from '../errands/import.ts';
import { bindButton } from '../shell/buttons.ts';
import { chooseFiles } from '../shell/dialog.ts';
import { attempt, type ViewerStore } from '../state.ts';
import { edit, withValueAt } from '../work/edit.ts';

const BUDGETS = { 'No limit': 0, '100,000': 100_000, '20,000': 20_000, '5,000': 5000, '1,000': 1000 };
const SIDES = { 'As fine as the map': 0, 257: 257, 513: 513, 1025: 1025, 2049: 2049, 4097: 4097 };
const LENGTHS = { 'Its natural length': 0, 12: 12, 24: 24, 48: 48, 96: 96, 240: 240 };

export function mountPanel(store: ViewerStore, panel: HTMLElement): void {
  const gui = new GUI({ container: panel, title: 'Files' });
  const options = { triangles: 0, side: 0, motion: 'turntable' as Motion, frames: 0, fps: 25 };
  const action = (label: string, job: () => unknown) => h('button', { click: () => attempt(store, job) }, label);
  const command = (name: string, label: string) => bindButton(store, h('button', { 'data-command': name }, label));
  const saver = (label: string, format: ExportFormat) =>
    action(label, () =>
      saveAs(store, format, { triangles: options.triangles || undefined, side: options.side || undefined }),
    );
  const film = (label: string, format: 'gif' | 'frames') =>
    action(label, () =>
      saveFilm(store, format, { motion: options.motion, frames: options.frames || undefined, fps: options.fps }),
    );
  const onScene = (effect: (scene: Scene) => unknown) =>
    store.watch(
      ({ work }) => [work.scene.subject, work.scene.palette, work.scene.tree, work.scene.path],
      ({ work }) => effect(work.scene),
    );

  const scene = addGroup(
    gui,
    'Scene',
    'Open or drop a scene, a saved PNG, an SWC skeleton, or terrain: GeoTIFF, .r16, grey PNG.',
  );
  addRow(scene, command('open', 'Open…'), command('save', 'Save scene'), command('png', 'Save PNG'));

  const palette = addGroup(gui, 'Palette', 'Draw in your own 2 to 256 colours: .gpl, .hex, .pal or a PNG strip.');
  const builtIn = action('Use the 8514/A’s', () =>
    edit(store, ['palette'], { dither: store.state.work.scene.palette.dither }),
  );
  const choosePalette = async () => {
    const [file] = await chooseFiles('.gpl,.hex,.pal,.png');
    if (file) await importPalette(store, file);
  };
  addRow(palette, action('Use a palette…', choosePalette), builtIn);
  addRow(palette, saver('Save .gpl', 'gpl'), saver('.hex', 'hex'), saver('.pal', 'pal'), saver('.png', 'strip'));

  const model = addGroup(gui, 'Model', 'Coloured meshes in metres, for a game engine or Blender.');
  model.add(options, 'triangles', BUDGETS).name('Triangles a tree');
  const skeleton = saver('Save skeleton, SWC', 'swc');
  addRow(model, saver('Save GLB', 'glb'), skeleton);

  const heightmap = addGroup(gui, 'Heightmap', 'Altitudes in 16 bits, on a square grid.');
  heightmap.add(options, 'side', SIDES).name('Samples a side');
  addRow(heightmap, saver('Save PNG', 'heightmap'), saver('Save .r16', 'r16'));

  const animation = addGroup(gui, 'Animation', 'One palette for every frame, at the size of the picture on screen.');
  const motion = animation.add(options, 'motion', []).name('Motion');
  animation.add(options, 'frames', LENGTHS).name('Frames');
  animation.add(options, 'fps', [10, 12.5, 20, 25, 50]).name('Frames a second');
  addRow(animation, film('Save GIF', 'gif'), film('Save numbered PNGs', 'frames'));

  const sprites = addGroup(gui, 'Sprite sheet', 'Pixel art at one scale and pivot, with an atlas that Aseprite reads.');
  const spriteOptions = addSpriteControls(store, sprites);
  addRow(
    sprites,
    action('Save sprites', () => saveSprites(store, spriteOptions())),
  );

  onScene((shown) => {
    const motions = motionsOf(shown);
    if (!motions.includes(options.motion)) options.motion = motions[0];
    motion.options(Object.fromEntries(motions.map((name) => [titled(name), name])));
    builtIn.disabled = !shown.palette.colours;
    skeleton.hidden = shown.subject !== 'tree' && shown.subject !== 'landscape';
    heightmap.show(shown.subject === 'landscape');
    sprites.show(shown.subject !== 'landscape');
  });
}

function addSpriteControls(store: ViewerStore, gui: GUI) {
  let options = spriteSchema.parse({});
  const write: Form['write'] = (path, value) =>
    attempt(store, () => {
      options = parseOrExplain(spriteSchema, withValueAt(options, path, value), { name: 'Not changed' });
    });
  new Controls({ read: () => options, write }).addAll(gui, fieldsIn(fieldOf(spriteSchema)))();
  return () => options;
}

function addGroup(gui: GUI, title: string, hint: string): GUI {
  const folder = gui.addFolder(title);
  folder.$children.append(h('p', { class: 'hint' }, hint));
  return folder;
}

const addRow = (gui: GUI, ...buttons: HTMLElement[]) => gui.$children.append(h('div', { class: 'row' }, ...buttons));
