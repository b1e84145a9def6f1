import type * as z from 'zod/mini';
import { parseJsonFile } from '../formats/json.ts';
import { embeddedScene } from '../formats/png.ts';
import { extensionOf, quoted } from '../formats/text.ts';
import { InputError } from '../params/input-error.ts';
import { suggestionOrList } from '../params/suggest.ts';
import { faultAt, type Source } from '../scene/faults.ts';
import { isRecord, merge } from '../scene/merge.ts';
import { presets } from '../scene/presets.ts';
import { resolveScene } from '../scene/resolve.ts';
import type { Scene, sceneSchema } from '../scene/schema.ts';
import { beside, type ReadFile, withFilesRenamed } from './files.ts';

/** A preset's name, or what a scene file holds. */
export type SceneInput = string | (z.input<typeof sceneSchema> & { extends?: string });

const LONGEST_CHAIN = 16;

/** A skeleton may be a neuron or a river, so it is drawn bare, and with room for limbs that point at the eye. */
const skeletonScene = (file: string) => ({
  tree: { file, foliage: { density: [0] } },
  camera: { zoom: 0.85 },
  visibility: 'depth',
});

/** Real land is seldom as steep or as snowy as the presets, so it is seen from above, under a low sun. */
const elevationScene = (file: string) => ({
  subject: 'landscape',
  relief: {
    file,
    facets: 400_000,
    mottle: 0.25,
    strata: [
      { name: 'meadow', colour: '#7fa254' },
      { name: 'upland', colour: '#a39d62', from: 0.4, lean: -0.3 },
      { name: 'rock', colour: '#a39488', from: 0.75, lean: -0.5 },
      { name: 'snow', colour: '#dde4f0', from: 0.85, lean: 0.1 },
    ],
  },
  camera: { azimuth: 20, elevation: 32, zoom: 1.1 },
  sun: { azimuth: -70, elevation: 28 },
  shadows: { size: 2048 },
  sky: { haze: 0.12 },
});

/**
 * The scene for a preset's name or for a file: a scene, a picture that Ramure drew, a skeleton or an elevation grid.
 * A scene given as an object may extend any of them. The files that it names can be handed to the same `read`.
 */
export const openScene = (input: SceneInput, read: ReadFile): Promise<Scene> =>
  typeof input === 'string' ? open(input, read, []) : resolveOnBase(input, { name: 'The scene' }, read, []);

/** Checks a scene that a program gives, and fills it in. */
export const resolveInput = (input: SceneInput): Scene =>
  typeof input === 'string' ? resolvePreset(input) : resolveScene(input);

function resolvePreset(name: string): Scene {
  const names = presets.map((preset) => preset.name);
  if (names.includes(name)) return resolveScene({ extends: name });
  if (extensionOf(name)) throw new InputError(`${quoted(name)} is not a preset. A file is read with open().`);
  throw new InputError(`There is no preset ${quoted(name)}.${suggestionOrList(name, names)}`);
}

/** `chain` lists the files that have led here through `extends`. */
async function open(name: string, read: ReadFile, chain: string[]): Promise<Scene> {
  switch (extensionOf(name)) {
    case '':
      return resolvePreset(name);
    case 'json':
    case 'jsonc':
      return parseScene(await read(name), name, read, chain);
    case 'png': {
      const text = embeddedScene(await read(name), name);
      return text ? parseScene(text, name, read, chain) : resolveScene(elevationScene(name));
    }
    case 'swc':
      return resolveScene(skeletonScene(name));
    case 'tif':
    case 'tiff':
    case 'r16':
      return resolveScene(elevationScene(name));
    default:
      throw new InputError(`${name}: expected a preset's name, or a .json, .png, .swc, .tif or .r16 file.`);
  }
}

async function parseScene(text: Uint8Array, name: string, read: ReadFile, chain: string[]): Promise<Scene> {
  const { value, lineOf } = parseJsonFile(text, name);
  const own = withFilesRenamed(value, (file) => beside(name, file));
  return resolveOnBase(own, { name, lineOf }, read, chain);
}

/** Resolves a scene whose `extends` may name a file. */
async function resolveOnBase(own: unknown, source: Source, read: ReadFile, chain: string[]): Promise<Scene> {
  const { name } = source;
  if (!isRecord(own) || typeof own.extends !== 'string' || extensionOf(own.extends) === '') {
    return resolveScene(own, source);
  }
  const followed = [...chain, name];
  const base = beside(name, own.extends);
  if (followed.includes(base) || followed.length > LONGEST_CHAIN) {
    throw faultAt(
      source,
      ['extends'],
      `these files extend each other without end: ${[...followed, base].join(' → ')}.`,
    );
  }
  return resolveScene(merge(await open(base, read, followed), { ...own, extends: undefined }), source);
}
