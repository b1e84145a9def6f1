import type { Remote } from 'comlink';
import { filesNamedIn } from '../../formats/file-names.ts';
import { extensionOf } from '../../formats/text.ts';
import type { Scene } from '../../scene/schema.ts';
import type { ViewerStore } from '../state.ts';
import { edit, inPaletteOf, isPreset, revised } from '../work/edit.ts';
import { commit, openProject } from '../work/history.ts';
import { isEqual } from '../work/sharing.ts';
import { type Attachments, type Files, newProject, type SceneText, type Work, workOf, worksOf } from '../work/work.ts';
import { finderOf } from './ask.ts';
import type { Sorted } from './reading.ts';
import { runTask } from './task.ts';
import type { Tasks } from './tasks.worker.ts';

/** What the editor's text is called in messages. */
export const TEXT_NAME = 'scene.json';
const MOST_NAMES_LISTED = 3;

export function importFiles(store: ViewerStore, given: File[]): Promise<void> {
  return runTask(store, `Reading ${given[0].name}`, async (tasks) => {
    const sorted = await tasks.sort(given);
    const opened = await openMain(store, tasks, sorted);
    const palette = sorted.palette ?? (opened ? undefined : sorted.main);
    if (palette) await drawIn(store, tasks, palette);
    const others = sorted.files.filter((file) => file.name !== palette?.name && !opened?.read.includes(file));
    // An archive of frames, or a sprite sheet with its atlas and shadows, is one thing.
    const isOneExport = given.length === 1 || sorted.hasAtlas;
    warn(store, [...(opened?.warnings ?? []), ...(isOneExport ? [] : notOpened(others))]);
  });
}

export const importPalette = (store: ViewerStore, file: File): Promise<void> =>
  runTask(store, `Reading ${file.name}`, (tasks) => drawIn(store, tasks, file));

/** Replaces the scene by the editor's text. `base` is what that extends. The text stays a draft until it is built. */
export async function importText(store: ViewerStore, draft: SceneText, base?: string): Promise<void> {
  const { id, work } = store.state;
  const atHand = worksOf(store.state).flatMap(({ files }) => [...files]);
  const { find, found } = finderOf(new Map([...atHand, [TEXT_NAME, new Blob([draft.source])]]));
  const { scene, assets, warnings } = await runTask(store, 'Reading the text', (tasks) =>
    tasks.open(TEXT_NAME, find, work.assets),
  );
  if (store.state.id !== id) return;
  found.delete(TEXT_NAME);
  // Attachments that stay the same objects are not built or stored again.
  const needsSameFiles = scene.subject === work.scene.subject && isEqual(filesNamedIn(scene), filesNamedIn(work.scene));
  const attachments = needsSameFiles ? work : { files: new Map([...work.files, ...found]), assets };
  const typed = revised(store.state, { ...attachments, name: base ?? nameAfter(work, scene), scene }, draft.camera);
  commit(store, { ...typed, text: { source: draft.source, camera: scene.camera } });
  warn(store, warnings);
}

export async function readAttachments(
  store: ViewerStore,
  scene: Scene,
  files: Files,
  mayAsk: boolean,
): Promise<Attachments> {
  const { find, found } = finderOf(files, mayAsk);
  return { files: found, assets: await runTask(store, 'Reading files', (tasks) => tasks.assets(scene, find)) };
}

/** Resolves to nothing if there is nothing to open but a palette. */
async function openMain(store: ViewerStore, tasks: Remote<Tasks>, { main, isScene, files }: Sorted) {
  if (!main) return undefined;
  const { find, found } = finderOf(new Map(files.map((file) => [file.name, file])));
  try {
    const { scene, assets, warnings } = await tasks.open(main.name, find);
    const read = [...found.values()];
    if (isScene) found.delete(main.name);
    const work = workOf(main.name, scene, { files: found, assets });
    // A saved scene has its own size and colours. A bare skeleton or terrain takes those on show.
    const shown = { scene: inPaletteOf(store.state, scene), fit: store.state.work.fit ?? 1 };
    openProject(store, newProject(isScene ? work : { ...work, ...shown }, true));
    return { read, warnings };
  } catch (error) {
    // A PNG that is neither a saved picture nor a heightmap may be a strip of colours.
    if (isScene || extensionOf(main.name) !== 'png' || !/must be grey|2×2 cells/.test(String(error))) throw error;
    return undefined;
  }
}

async function drawIn(store: ViewerStore, tasks: Remote<Tasks>, file: File): Promise<void> {
  const colours = await tasks.palette(file);
  // Lists of entries for ramps belong to the palette that is being replaced.
  edit(store, ['palette'], { dither: store.state.work.scene.palette.dither, colours });
  store.set({ notice: { text: `Drawn in the ${colours.length} colours of ${file.name}.` } });
}

/** A text that has another subject, or describes something else, is no longer the preset whose name it had. */
function nameAfter({ origin: { name }, scene: before }: Work, scene: Scene): string {
  const isOther = scene.subject !== before.subject || (isPreset(name) && scene.description !== before.description);
  return isOther ? 'scene' : name;
}

function notOpened(files: File[]): string[] {
  const names = files.slice(0, MOST_NAMES_LISTED).map(({ name }) => name);
  const more = files.length > names.length ? ` and ${files.length - names.length} more` : '';
  return names.length > 0 ? [`Not opened, and not named by the scene: ${names.join(', ')}${more}.`] : [];
}

function warn(store: ViewerStore, warnings: string[]): void {
  if (warnings.length > 0) store.set({ notice: { text: warnings.join(' '), isWarning: true } });
}
