import { decodeElevation } from '../formats/elevation/decode.ts';
import { decodeImage } from '../formats/image.ts';
import { decodeSwc } from '../formats/swc.ts';
import { extensionOf } from '../formats/text.ts';
import { InputError } from '../params/input-error.ts';
import type { Assets } from '../scene/assets.ts';
import type { Scene } from '../scene/schema.ts';
import type { ReadFile } from './files.ts';
import { openScene } from './open.ts';

/** Reads the files that the scene's subject needs. What `known` already holds is kept, as the same objects. */
export async function loadAssets(scene: Scene, read: ReadFile, known: Assets = {}): Promise<Assets> {
  const isLandscape = scene.subject === 'landscape';
  const planted = isLandscape ? filesOf(scene.forest.trees) : [];
  const isImage = (name: string) => extensionOf(name) === 'png';
  const trees = await loadEach(
    planted.filter((name) => !isImage(name)),
    known.trees,
    async (name) => {
      const { subject, tree } = await openScene(name, read);
      if (subject !== 'tree') throw new InputError(`${name}: a forest takes trees, and this scene is not one.`);
      return tree;
    },
  );
  const sections = isLandscape
    ? [...Object.values(scene.species ?? {}), ...trees.values()]
    : [scene.tree, ...(scene.lineup ?? [])];
  const load = <T>(names: string[], kept: ReadonlyMap<string, T> | undefined, decode: Decode<T>) =>
    loadEach(names, kept, async (name) => decode(await read(name), name));
  return {
    trees,
    skeletons: await load(filesOf(sections), known.skeletons, decodeSwc),
    elevations: await load(filesOf(isLandscape ? [scene.relief] : []), known.elevations, decodeElevation),
    images: await load(planted.filter(isImage), known.images, decodeImage),
  };
}

type Decode<T> = (bytes: Uint8Array, name: string) => T | Promise<T>;

const filesOf = (parts: { file?: string }[]): string[] => [...new Set(parts.flatMap(({ file }) => file ?? []))];

/** One at a time, since `read` may be asking a person. */
async function loadEach<T>(
  names: string[],
  kept: ReadonlyMap<string, T> | undefined,
  load: (name: string) => Promise<T>,
) {
  const loaded = new Map<string, T>();
  for (const name of names) loaded.set(name, kept?.get(name) ?? (await load(name)));
  return loaded;
}
