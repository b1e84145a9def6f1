// A scene as an output holds it. Its files are named from the folder where the output really lies.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { filesNamedIn, leadsOutside, publicNames, withFilesRenamed } from '../formats/file-names.ts';
import type { Scene } from '../scene/schema.ts';
import { realPlace } from './files.ts';
import { isStream } from './output.ts';

/** A stream has no folder, so its paths start from the current one. */
const folderOf = (output: string): string => (isStream(output) ? resolve() : dirname(realPlace(output)));

/** A path that stays in the folder keeps its links. Any other is the shortest way to the file's real folder. */
function nameFrom(folder: string, file: string): string {
  const spelt = relative(folder, resolve(file));
  const name = leadsOutside(spelt) ? relative(folder, join(realPlace(dirname(file)), basename(file))) : spelt;
  return name.replaceAll(sep, '/');
}

export function sceneForFile(output: string, scene: Scene): Scene {
  const folder = folderOf(output);
  const names = new Map(filesNamedIn(scene).map((file) => [file, nameFrom(folder, file)]));
  return withFilesRenamed(scene, (file) => names.get(file) ?? file);
}

/**
 * `onRenamed` is told of each file that lies outside the picture's folder, and so is stored without its path. Nobody
 * knows where a stream ends up, so every file is outside it.
 */
export function sceneForPicture(output: string, scene: Scene, onRenamed?: (file: string, name: string) => void): Scene {
  const hasFolder = !isStream(output);
  const stored = hasFolder ? sceneForFile(output, scene) : withFilesRenamed(scene, (file) => resolve(file));
  const names = publicNames(stored, hasFolder ? [basename(realPlace(output))] : []);
  for (const [path, name] of names) onRenamed?.(relative('', resolve(folderOf(output), path)), name);
  return withFilesRenamed(stored, (path) => names.get(path) ?? path);
}

export const tellWhatToCopy = (file: string, name: string): void =>
  console.error(`note: to open this picture again, put a copy of ${file} beside it, named ${name}.`);
