// The library. It runs in Node, in a page and in a worker; `ramure/webgl2` adds the GPU renderer.

import { InputError } from './core/input-error.ts';
import { suggestion } from './core/suggest.ts';
import { type Bytes, type BytesLike, bytesOf } from './formats/bytes.ts';
import type { Model } from './formats/glb.ts';
import { decodePalette as readPalette } from './formats/palette/decode.ts';
import { encodePng as writePng } from './formats/png.ts';
import { analyseScene } from './jobs/analyse.ts';
import { type Exported, type ExportFormat, type ExportOptions, exportScene } from './jobs/export/export.ts';
import { modelsOf } from './jobs/export/models.ts';
import { glbSchema, heightmapSchema, type ModelOptions, modelSchema } from './jobs/export/params.ts';
import { Animation, type AnimationOptions, drawGif } from './jobs/film/animate.ts';
import { drawLayers, type Layer } from './jobs/layers.ts';
import { loadAssets } from './jobs/open/assets.ts';
import { type ReadFile, SceneFiles } from './jobs/open/files.ts';
import {
  markedAsTold,
  type OnWarning,
  requireSettled,
  resolveInput,
  type SceneInput,
  warnOnConsole,
} from './jobs/open/input.ts';
import { openScene } from './jobs/open/open.ts';
import type { SpriteOptions } from './jobs/sprites/params.ts';
import { drawSprites, type SpriteSheet } from './jobs/sprites/sprites.ts';
import { drawStill } from './jobs/still.ts';
import type { TreeAnalysis } from './models/tree/analyse.ts';
import type { Assets } from './scene/assets.ts';
import { isRecord } from './scene/merge.ts';
import { presets as builtIn, type Preset } from './scene/presets.ts';
import type { Scene } from './scene/schema.ts';
import type { Frame } from './world/frame.ts';

export { InputError } from './core/input-error.ts';
export type { ColouredMesh, Texture } from './formats/glb.ts';
export type {
  Animation,
  AnimationOptions,
  Assets,
  Exported,
  ExportFormat,
  ExportOptions,
  Frame,
  Layer,
  Model,
  ModelOptions,
  OnWarning,
  Preset,
  ReadFile,
  Scene,
  SceneInput,
  SpriteOptions,
  SpriteSheet,
  TreeAnalysis,
};
export { exportAs };

/** A copy, so that changing it changes no later scene. */
export const presets: readonly Preset[] = /* @__PURE__ */ structuredClone(builtIn);

/** The files that a scene names, as `open` returns them. Scenes that name none need none. */
interface WithAssets {
  assets?: Assets;
}

interface WithWarnings {
  /** By default, warnings go to the console. */
  onWarning?: OnWarning;
}

/** The scene, checked, with its preset and every default filled in. */
export const resolveScene = (scene: SceneInput, options: WithWarnings = {}): Scene =>
  markedAsTold(resolveInput(scene, only(options, 'onWarning').onWarning));

/** Draws a scene in software. */
export const render = (scene: SceneInput, options: WithAssets = {}): Frame =>
  drawStill(resolveInput(scene), only(options, 'assets').assets);

/** The scene's subject as typed arrays, with at most `triangles` in each tree. */
export function models(scene: SceneInput, options: WithAssets & ModelOptions = {}): Model[] {
  const { assets, ...shape } = only(options, 'assets', ...keysOf(modelSchema));
  return modelsOf(resolveInput(scene), shape, assets);
}

/** A film, whose frames are drawn on demand. */
export const animate = (scene: SceneInput, options: AnimationOptions = {}): Animation =>
  new Animation(resolveInput(scene), requireOptions(options));

/** A sprite sheet and its atlas, of one scene or of a list of them. */
export function sprites(inputs: SceneInput | SceneInput[], options: WithAssets & SpriteOptions = {}): SpriteSheet {
  const { assets, ...layout } = requireOptions(options);
  const scenes = [inputs].flat().map((input) => {
    const name = typeof input === 'string' ? input : isRecord(input) && input.extends;
    return { name: typeof name === 'string' ? name : 'scene', scene: resolveInput(input), assets };
  });
  return drawSprites(scenes, layout);
}

/** A landscape as transparent layers for parallax, from far to near. */
export function layers(scene: SceneInput, options: WithAssets & { count?: number } = {}): Layer[] {
  const { assets, count = 4 } = only(options, 'assets', 'count');
  return drawLayers(resolveInput(scene), count, assets);
}

/** The Horton–Strahler analysis of a tree, or of a landscape's main river. */
export const analyse = (scene: SceneInput, options: WithAssets = {}): TreeAnalysis =>
  analyseScene(resolveInput(scene), only(options, 'assets').assets);

/** The bytes of a model, a heightmap, a skeleton, a palette or a scene file. */
async function exportAs(format: ExportFormat, scene: SceneInput, options: ExportOptions = {}): Promise<Exported> {
  return exportScene(
    resolveInput(scene),
    format,
    only(options, 'assets', ...keysOf(glbSchema), ...keysOf(heightmapSchema)),
  );
}

/** Opens a file of any kind that the command line takes, or a scene given as an object, with the files that it names. */
export async function open(
  input: SceneInput,
  read: ReadFile,
  options: WithWarnings = {},
): Promise<{ scene: Scene; assets: Assets }> {
  const { onWarning = warnOnConsole } = only(options, 'onWarning');
  if (typeof read !== 'function') throw new InputError('open() needs a function that reads a file, such as readFile.');
  const files = new SceneFiles(read);
  const scene = await openScene(input, files);
  const assets = await loadAssets(scene, files);
  for (const warning of files.warnings) onWarning(warning);
  return { scene: markedAsTold(scene), assets };
}

/** An indexed PNG, with the scene inside if one is given. */
export const encodePng = (frame: Frame, scene?: object): Bytes =>
  writePng(requireSettled(frame, 'The frame'), requireSettled(scene, 'The scene'));

/** A looping GIF. */
export const encodeGif = (animation: Animation, onProgress?: (done: number, total: number) => void): Bytes =>
  drawGif(requireSettled(animation, 'The animation'), onProgress);

/** A palette file's entries, ready for `palette.colours`. */
export const decodePalette = (bytes: BytesLike, name = 'The palette'): string[] =>
  readPalette(bytesOf(bytes, name), name);

const keysOf = <Shape extends object>({ shape }: { shape: Shape }) => Object.keys(shape) as (keyof Shape & string)[];

function requireOptions<T extends object>(options: T): T {
  if (isRecord(options)) return requireSettled(options, 'The options object');
  throw new InputError(
    `Expected options in { }, or none, but got ${Array.isArray(options) ? 'a list' : String(options)}.`,
  );
}

/** In plain JavaScript, a misspelt or misplaced option would otherwise be dropped without a word. */
function only<T extends object>(options: T, ...known: (keyof T & string)[]): T {
  const stray = Object.keys(requireOptions(options)).find((key) => !known.includes(key as keyof T & string));
  if (stray === undefined) return options;
  const hint = suggestion(stray, known) || ` Expected ${known.join(' or ')}; settings go in the scene.`;
  throw new InputError(`There is no option "${stray}".${hint}`);
}
