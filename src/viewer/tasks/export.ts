import { filesNamedIn } from '../../formats/file-names.ts';
import type { ExportFormat, ExportOptions } from '../../jobs/export/export.ts';
import type { AnimationOptions } from '../../jobs/film/animate.ts';
import type { SpriteOptions } from '../../jobs/sprites/params.ts';
import { byId, h } from '../dom.ts';
import { shownScene, unfittedScene } from '../shown.ts';
import type { State, ViewerStore } from '../state.ts';
import { isPreset } from '../work/edit.ts';
import { linkTo } from '../work/link.ts';
import { runTask } from './task.ts';
import type { Download } from './tasks.worker.ts';

/** Long enough for any browser to have begun reading the file. */
const DOWNLOAD_MILLISECONDS = 60_000;

const SUFFIXES: Partial<Record<ExportFormat, string>> = { heightmap: 'heightmap', strip: 'palette' };

export async function saveAs(store: ViewerStore, format: ExportFormat, options?: ExportOptions): Promise<void> {
  const { state } = store;
  const stem = stemOf(state, SUFFIXES[format]);
  const isNamed = options?.lods || options?.collider;
  const settings = { ...options, ...(isNamed && { name: stem }), assets: state.work.assets };
  const file = await runTask(store, 'Exporting', (tasks) => tasks.export(unfittedScene(state), format, settings, stem));
  download(store, stem, file, format === 'json' ? leftOutOf(state) : []);
}

export const saveScene = (store: ViewerStore): Promise<void> => saveAs(store, 'json');

/** A single frame is saved by its indices. A comparison, or an unquantised frame, is saved as the stage shows it. */
export async function savePicture(store: ViewerStore): Promise<void> {
  const { state } = store;
  const { picture, view } = state;
  if (!picture) return;
  const { shots, scene } = picture;
  const isIndexed = shots.length === 1 && !shots[0].isUnquantised;
  const pixels = await (isIndexed ? picture.frame() : screenshot());
  const file = await runTask(store, 'Saving the picture', (tasks) =>
    pixels instanceof Blob ? tasks.screenshot(pixels, scene) : tasks.picture(pixels, scene),
  );
  download(store, stemOf(state, isIndexed ? undefined : view), file, leftOutOf(state));
}

const screenshot = () =>
  new Promise<Blob>((resolve) => byId<HTMLCanvasElement>('picture').toBlob((png) => resolve(png as Blob)));

export async function saveFilm(store: ViewerStore, format: 'gif' | 'frames', options: AnimationOptions): Promise<void> {
  const { state } = store;
  const scene = shownScene({ ...state, playback: undefined });
  const film = await runTask(store, 'Drawing the animation', (tasks, onProgress) =>
    tasks[format](scene, { ...options, assets: state.work.assets }, onProgress),
  );
  download(store, stemOf(state, options.motion), film);
}

export async function saveLayers(store: ViewerStore, count: number): Promise<void> {
  const { state } = store;
  const stem = stemOf(state, 'layers');
  const scene = shownScene({ ...state, playback: undefined });
  download(
    store,
    stem,
    await runTask(store, 'Drawing the layers', (tasks) => tasks.layers(scene, count, state.work.assets, stem)),
  );
}

export async function saveSprites(store: ViewerStore, options: SpriteOptions, presets: string[]): Promise<void> {
  const { scene, assets } = store.state.work;
  const name = stemOf(store.state, 'sprites');
  const sheet = await runTask(store, 'Drawing the sprites', (tasks, onProgress) =>
    tasks.sprites({ name: stemOf(store.state), scene, assets }, presets, { ...options, name }, onProgress),
  );
  download(store, name, sheet);
}

export async function copyLink(store: ViewerStore): Promise<void> {
  const { state } = store;
  const link = await linkTo(state, location.href);
  const leftOut = leftOutOf(state);
  const contents = leftOut.length > 0 ? leftOut : ['It holds the whole scene, and opens on these same pixels.'];
  let outcome = 'The link is copied.';
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    outcome = 'This page may not use the clipboard: copy the link from the address bar.';
  }
  store.set({ notice: { text: [outcome, ...contents].join(' ') } });
}

/** What a link or a saved scene does not hold. */
function leftOutOf({ work, draft }: State): string[] {
  const names = filesNamedIn(work.scene)
    .filter((name) => work.files.has(name))
    .join(', ');
  return [
    ...(names ? [`It only names ${names}, which whoever opens it will need too.`] : []),
    ...(draft ? ['The text in the editor has not been applied, and is not in it.'] : []),
  ];
}

/** "oak-7-wipe". A name loses its seed only where an earlier save of a preset is sure to have added it. */
function stemOf({ work: { origin, scene } }: State, suffix?: string): string {
  const own = origin.name.replace(/\.\w+$/, '').replace(/[^\p{L}\p{N}]+/gu, '-');
  const preset = /^(.+?)-\d+(-[a-z].*)?\.(json|png)$/.exec(origin.name)?.[1];
  const name = preset && isPreset(preset) ? preset : own;
  const parts = [name, name.endsWith(`-${scene.seed}`) ? undefined : scene.seed, suffix];
  return parts.filter((part) => part !== undefined).join('-');
}

function download(store: ViewerStore, stem: string, file: Download, notes: string[] = []): void {
  const name = `${stem}.${file.extension}`;
  const href = URL.createObjectURL(new Blob([file.bytes]));
  h('a', { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MILLISECONDS, href);
  store.set({ notice: { text: [`Saved ${name}: ${file.summary}.`, ...notes].join(' ') } });
}
