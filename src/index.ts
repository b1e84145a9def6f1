// The library. It runs in Node, in a page and in a worker; `ramure/webgl2` adds the GPU renderer.
import type { Model } from './formats/glb.ts';
import { analyseScene } from './jobs/analyse.ts';
import { Animation, type AnimationOptions } from './jobs/animate.ts';
import { loadAssets } from './jobs/assets.ts';
import { type Exported, type ExportFormat, type ExportOptions, exportScene } from './jobs/export.ts';
import type { ReadFile } from './jobs/files.ts';
import { modelsOf } from './jobs/models.ts';
import { openScene, resolveInput, type SceneInput } from './jobs/open.ts';
import { drawSprites, type SpriteSheet } from './jobs/sprites.ts';
import type { SpriteOptions } from './jobs/sprites-params.ts';
import { drawStill } from './jobs/still.ts';
import { InputError } from './params/input-error.ts';
import { suggestion } from './params/suggest.ts';
import type { Assets } from './scene/assets.ts';
import type { Scene } from './scene/schema.ts';
import type { TreeAnalysis } from './tree/analyse.ts';
import type { Frame } from './world/frame.ts';

export type { ColouredMesh } from './formats/glb.ts';
export { decodePalette } from './formats/palette/decode.ts';
export { encodePng } from './formats/png.ts';
export { drawGif as encodeGif } from './jobs/animate.ts';
export { InputError } from './params/input-error.ts';
export { presets } from './scene/presets.ts';
export type {
  Animation,
  AnimationOptions,
  Assets,
  Exported,
  ExportFormat,
  ExportOptions,
  Frame,
  Model,
  ReadFile,
  Scene,
  SceneInput,
  SpriteOptions,
  SpriteSheet,
  TreeAnalysis,
};
export { exportAs, resolveInput as resolveScene };

/** The files that a scene names, as `open` returns them. Scenes that name none need none. */
interface WithAssets {
  assets?: Assets;
}

/** Draws a scene in software. */
export const render = (scene: SceneInput, options: WithAssets = {}): Frame =>
  drawStill(resolveInput(scene), only(options, 'assets').assets);

/** The scene's subject as typed arrays, with at most `triangles` in each tree. */
export function models(scene: SceneInput, options: WithAssets & { triangles?: number } = {}): Model[] {
  const { assets, triangles } = only(options, 'assets', 'triangles');
  return modelsOf(resolveInput(scene), assets, triangles);
}

/** A film, whose frames are drawn on demand. */
export const animate = (scene: SceneInput, options?: AnimationOptions): Animation =>
  new Animation(resolveInput(scene), options);

/** A sprite sheet and its atlas. */
export const sprites = (scene: SceneInput, { assets, ...options }: WithAssets & SpriteOptions = {}): SpriteSheet =>
  drawSprites(resolveInput(scene), options, { assets });

/** The Horton–Strahler analysis of a tree, or of a landscape's main river. */
export const analyse = (scene: SceneInput, options: WithAssets = {}): TreeAnalysis =>
  analyseScene(resolveInput(scene), only(options, 'assets').assets);

/** The bytes of a model, a heightmap, a skeleton, a palette or a scene file. */
async function exportAs(format: ExportFormat, scene: SceneInput, options: ExportOptions = {}): Promise<Exported> {
  return exportScene(resolveInput(scene), format, only(options, 'assets', 'triangles', 'side'));
}

/** Opens a file of any kind that the command line takes, or a scene given as an object, with the files that it names. */
export async function open(input: SceneInput, read: ReadFile): Promise<{ scene: Scene; assets: Assets }> {
  const scene = await openScene(input, read);
  return { scene, assets: await loadAssets(scene, read) };
}

/** In plain JavaScript, a misspelt or misplaced option would otherwise be dropped without a word. */
function only<T extends object>(options: T, ...known: (keyof T & string)[]): T {
  const stray = Object.keys(options).find((key) => !known.includes(key as keyof T & string));
  if (stray === undefined) return options;
  const hint = suggestion(stray, known) || ` Expected ${known.join(' or ')}; settings go in the scene.`;
  throw new InputError(`There is no option "${stray}".${hint}`);
}
