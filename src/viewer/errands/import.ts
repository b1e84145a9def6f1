import { proxy } from 'comlink';
import { PALETTE_EXTENSIONS, SCENE_EXTENSIONS } from '../../formats/extensions.ts';
import { extensionOf } from '../../formats/text.ts';
import { InputError } from '../../params/input-error.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { ViewerStore } from '../state.ts';
import { edit } from '../work/edit.ts';
import type { Files } from '../work/files.ts';
import { commit } from '../work/history.ts';
import { workOf } from '../work/work.ts';
import { finderOf } from './ask.ts';
import { runErrand } from './errand.ts';

export async function importFiles(store: ViewerStore, files: File[]): Promise<void> {
  const firstOf = (kinds: string[]) =>
    kinds.flatMap((kind) => files.filter(({ name }) => extensionOf(name) === kind)).at(0);
  const [scene, palette] = [firstOf(SCENE_EXTENSIONS), firstOf(PALETTE_EXTENSIONS)];
  if (!scene && !palette) {
    throw new InputError(
      `${files[0].name}: expected a file ending in .${[...SCENE_EXTENSIONS, ...PALETTE_EXTENSIONS].join(', .')}.`,
    );
  }
  if (scene) await importScene(store, scene, files);
  if (palette) await importPalette(store, palette);
}

export async function importPalette(store: ViewerStore, file: File): Promise<void> {
  const colours = await runErrand(store, `Reading ${file.name}`, (errands) => errands.palette(file));
  // Lists of entries for ramps belong to the palette that is being replaced.
  edit(store, ['palette'], { dither: store.state.work.scene.palette.dither, colours });
  store.set({ notice: { text: `Drawn in the ${colours.length} colours of ${file.name}.` } });
}

/** Replaces the scene by what the user has typed, keeping the files that are already read. */
export async function importText(store: ViewerStore, text: string): Promise<void> {
  const { work } = store.state;
  const name = 'scene.json';
  const { warnings, ...typed } = await open(store, name, new Map([[name, new Blob([text])]]), work.assets);
  commit(store, { ...work, ...typed });
  warn(store, warnings);
  if (JSON.stringify(typed.scene.display) !== JSON.stringify(work.scene.display)) store.set({ fitted: undefined });
}

export const readAssets = (store: ViewerStore, scene: Scene, files: Files): Promise<Assets> =>
  runErrand(store, 'Reading files', (errands) => errands.assets(scene, proxy(finderOf(files))));

async function importScene(store: ViewerStore, file: File, files: File[]): Promise<void> {
  const kind = extensionOf(file.name);
  try {
    const { scene, assets, warnings } = await open(store, file.name, new Map(files.map((each) => [each.name, each])));
    commit(store, workOf(file.name, scene, assets));
    warn(store, warnings);
    // A saved scene is shown at its own size. A bare skeleton or elevation grid has none.
    if (scene.tree.file !== file.name && scene.relief.file !== file.name) store.set({ fitted: undefined });
  } catch (error) {
    // A PNG that is neither a saved picture nor a heightmap may be a strip of colours.
    if (kind !== 'png' || !/must be grey|2×2 cells/.test(String(error))) throw error;
    await importPalette(store, file);
  }
}

const open = (store: ViewerStore, name: string, files: Files, known?: Assets) =>
  runErrand(store, `Reading ${name}`, (errands) => errands.open(name, proxy(finderOf(files)), known));

function warn(store: ViewerStore, warnings: string[]): void {
  if (warnings.length > 0) store.set({ notice: { text: warnings.join(' '), isFault: true } });
}
