import type { AnimationOptions } from '../../jobs/animate.ts';
import type { ExportFormat, ExportOptions } from '../../jobs/export.ts';
import type { SpriteOptions } from '../../jobs/sprites-params.ts';
import { byId, h } from '../dom.ts';
import { shownScene, unfittedScene } from '../shown.ts';
import type { State, ViewerStore } from '../state.ts';
import { linkTo } from '../work/link.ts';
import { runErrand } from './errand.ts';
import type { Download } from './errands.worker.ts';

/** Long enough for any browser to have begun reading the file. */
const DOWNLOAD_MILLISECONDS = 60_000;

export async function saveAs(store: ViewerStore, format: ExportFormat, options?: ExportOptions): Promise<void> {
  const { state } = store;
  const settings = { ...options, assets: state.work.assets };
  const file = await runErrand(store, 'Exporting', (errands) => errands.export(unfittedScene(state), format, settings));
  download(store, stemOf(state, { heightmap: 'heightmap', strip: 'palette' }[format as string]), file);
}

/** A single frame is saved by its indices. A comparison, or an unquantised frame, is saved as the stage shows it. */
export async function savePicture(store: ViewerStore): Promise<void> {
  const { state } = store;
  const { picture, unquantised, view } = state;
  if (!picture) return;
  if (picture.shots.length === 1 && !(unquantised && picture.shots[0].renderer === 'webgl2')) {
    const frame = await picture.frame();
    download(
      store,
      stemOf(state),
      await runErrand(store, 'Saving', (errands) => errands.picture(frame, picture.scene)),
    );
    return;
  }
  const canvas = byId<HTMLCanvasElement>('picture');
  const bytes = (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))) as Blob;
  download(store, stemOf(state, view), { bytes, extension: 'png', summary: `${canvas.width}×${canvas.height}` });
}

export async function saveFilm(store: ViewerStore, format: 'gif' | 'frames', options: AnimationOptions): Promise<void> {
  const { state } = store;
  const scene = shownScene({ ...state, playback: undefined });
  const film = await runErrand(store, 'Drawing the animation', (errands, onProgress) =>
    errands[format](scene, { ...options, assets: state.work.assets }, onProgress),
  );
  download(store, stemOf(state, options.motion), film);
}

export async function saveSprites(store: ViewerStore, options: SpriteOptions): Promise<void> {
  const { scene, assets } = store.state.work;
  const name = stemOf(store.state, 'sprites');
  const sheet = await runErrand(store, 'Drawing the sprites', (errands, onProgress) =>
    errands.sprites(scene, { ...options, name }, assets, onProgress),
  );
  download(store, name, sheet);
}

export async function copyLink(store: ViewerStore): Promise<void> {
  const link = await linkTo(store.state, location.href);
  try {
    await navigator.clipboard.writeText(link);
    store.set({ notice: { text: 'The link is copied. It holds the whole scene, and opens on these same pixels.' } });
  } catch {
    store.set({ notice: { text: 'This page may not use the clipboard. The address bar holds the same link.' } });
  }
}

/** "oak-7-wipe". A file that was opened keeps its name, less the seed that an earlier save added. */
function stemOf({ work }: State, suffix?: string): string {
  const name = work.origin.name.replace(/(-\d+)?\.\w+$/, '').replace(/[^\p{L}\p{N}]+/gu, '-');
  return [name, work.scene.seed, ...(suffix ? [suffix] : [])].join('-');
}

function download(store: ViewerStore, stem: string, file: Omit<Download, 'bytes'> & { bytes: BlobPart }): void {
  const name = `${stem}.${file.extension}`;
  const href = URL.createObjectURL(new Blob([file.bytes]));
  h('a', { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MILLISECONDS, href);
  store.set({ notice: { text: `Saved ${name}: ${file.summary}.` } });
}
