import { filesNamedIn } from '../../formats/file-names.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { ViewerStore } from '../state.ts';

/** The files at hand, by name. Any other that a scene names is asked for. */
export type Files = ReadonlyMap<string, Blob>;

/** Reads the files that a scene names. The readers are loaded only for a scene that names some. */
export async function assetsOf(store: ViewerStore, scene: Scene, files: Files): Promise<Assets> {
  return filesNamedIn(scene).length === 0 ? {} : (await import('../errands/import.ts')).readAssets(store, scene, files);
}

export async function openFiles(store: ViewerStore, files: File[]): Promise<void> {
  if (files.length > 0) await (await import('../errands/import.ts')).importFiles(store, files);
}
