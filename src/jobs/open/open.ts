// From a preset's name, a file or an object to a resolved scene, following `extends` from file to file.

import { InputError } from '../../core/input-error.ts';
import { SCENE_EXTENSIONS } from '../../formats/extensions.ts';
import { filesNamedIn, withFilesRenamed } from '../../formats/file-names.ts';
import { parseJsonFile } from '../../formats/json.ts';
import { embeddedScene } from '../../formats/png.ts';
import { extensionOf } from '../../formats/text.ts';
import { faultAt, type Source } from '../../scene/faults.ts';
import { isRecord } from '../../scene/merge.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import { isStored, unusedSettings } from '../../scene/unused.ts';
import type { SceneFiles } from './files.ts';
import { elevationScene, followingSea, isSurveyed, ownScale, skeletonScene } from './implied-scenes.ts';
import { requireSettled, resolvePreset, type SceneInput } from './input.ts';

const LONGEST_CHAIN = 16;

/**
 * The scene for a preset's name or for a file: a scene, a picture that Ramure drew, a skeleton or an elevation grid.
 * A scene given as an object may extend any of them.
 */
export async function openScene(input: SceneInput, files: SceneFiles): Promise<Scene> {
  requireSettled(input, 'The scene');
  return typeof input === 'string' ? open(input, files, []) : resolveWritten(input, { name: 'The scene' }, files, []);
}

/** Resolves what someone wrote, over `base` if there is one, and warns of whatever in it changes nothing. */
export async function withChanges(
  base: Scene | undefined,
  written: unknown,
  source: Source,
  files: SceneFiles,
): Promise<Scene> {
  let scene = resolveScene(written, source, base);
  const own = written as Record<string, unknown>;
  const { file } = scene.relief;
  if (scene.subject === 'landscape' && file && isRecord(own.relief) && !isStored(own)) {
    // The file's own settings go over those of the base, and under those that are written beside its name.
    const elevation = await files.elevation(file);
    let implied: object;
    if (!own.relief.file) implied = followingSea(file, elevation, base?.relief, scene.relief);
    else if (isSurveyed(elevation) && base === undefined && own.extends === undefined)
      implied = elevationScene(file, elevation, scene.relief).relief;
    else implied = ownScale(elevation, scene.relief);
    scene = resolveScene({ ...own, relief: { ...implied, ...own.relief } }, source, base);
  }
  for (const warning of unusedSettings(own, scene, source, files.assets)) files.warnings.add(warning);
  return scene;
}

/** `chain` lists the files that have led here through `extends`. */
async function open(name: string, files: SceneFiles, chain: string[]): Promise<Scene> {
  const extension = extensionOf(name);
  if (extension === '') return resolvePreset(name);
  if (!SCENE_EXTENSIONS.includes(extension))
    throw new InputError(`${name}: expected a preset's name, or a file ending in .${SCENE_EXTENSIONS.join(', .')}.`);
  if (extension === 'swc') return resolveScene(skeletonScene(name));
  const isPicture = extension === 'png';
  const text = isPicture
    ? embeddedScene(await files.bytes(name), name)
    : extension.startsWith('json') && (await files.bytes(name));
  if (!text) return resolveScene(elevationScene(name, await files.elevation(name)), { name });

  const { value, lineOf } = parseJsonFile(text, name);
  const written = withFilesRenamed(value, (file) => files.beside(name, file));
  if (isPicture) for (const file of filesNamedIn(written)) files.pictures.set(file, name);
  return resolveWritten(written, { name, lineOf }, files, chain);
}

/** Resolves a scene whose `extends` may name a file. */
async function resolveWritten(written: unknown, source: Source, files: SceneFiles, chain: string[]): Promise<Scene> {
  if (!isRecord(written) || typeof written.extends !== 'string' || extensionOf(written.extends) === '')
    return withChanges(undefined, written, source, files);
  const followed = [...chain, source.name];
  const base = written.extends;
  if (followed.includes(base) || followed.length > LONGEST_CHAIN)
    throw faultAt(
      source,
      ['extends'],
      `these files extend each other without end: ${[...followed, base].join(' → ')}.`,
    );
  return withChanges(await open(base, files, followed), written, source, files);
}
