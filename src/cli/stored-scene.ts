// A scene as an output holds it. Its files are named from the output's own folder.
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { publicNames, withFilesRenamed } from '../formats/file-names.ts';
import type { Scene } from '../scene/schema.ts';

const nameFrom = (output: string, file: string): string =>
  relative(dirname(output), resolve(file)).replaceAll(sep, '/');

export const sceneForFile = (output: string, scene: Scene): Scene =>
  withFilesRenamed(scene, (file) => nameFrom(output, file));

/** `onRenamed` is told of each file that lies outside the picture's folder, and so is stored without its path. */
export function sceneForPicture(output: string, scene: Scene, onRenamed?: (file: string, name: string) => void): Scene {
  const stored = sceneForFile(output, scene);
  const names = publicNames(stored, [basename(output)]);
  for (const [path, name] of names) onRenamed?.(relative('', resolve(dirname(output), path)), name);
  return withFilesRenamed(stored, (path) => names.get(path) ?? path);
}

export const tellWhatToCopy = (file: string, name: string): void =>
  console.error(`note: to open this picture again, put a copy of ${file} beside it, named ${name}.`);
