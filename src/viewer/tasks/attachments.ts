// The way in to the readers, which are loaded only when there is a file to read.
import { filesNamedIn } from '../../formats/file-names.ts';
import type { Scene } from '../../scene/schema.ts';
import type { ViewerStore } from '../state.ts';
import { type Attachments, type Files, NO_ATTACHMENTS } from '../work/work.ts';

/** Reads the files that a scene names, from those at hand. The others are asked for, unless `mayAsk` is false. */
export async function attachmentsOf(
  store: ViewerStore,
  scene: Scene,
  files: Files = new Map(),
  { mayAsk = true } = {},
): Promise<Attachments> {
  if (filesNamedIn(scene).length === 0) return NO_ATTACHMENTS;
  return (await import('./import.ts')).readAttachments(store, scene, files, mayAsk);
}

export async function openFiles(store: ViewerStore, files: File[]): Promise<void> {
  if (files.length > 0) await (await import('./import.ts')).importFiles(store, files);
}
