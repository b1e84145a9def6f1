import { mix } from '../../core/elementary.ts';
import { InputError, requireAtMost } from '../../core/input-error.ts';
import type { Assets } from '../../scene/assets.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import { type Frame, frameOf } from '../../world/frame.ts';
import { motionsOf } from '../film/motion.ts';
import { type Atlas, atlasOf, sheetLayout } from './atlas.ts';
import { inkShadow, inkSprite } from './ink.ts';
import { type SpriteOptions, type SpriteParams, spriteSchema } from './params.ts';
import type { Variant } from './studio.ts';
import { Studio } from './studio.ts';

const MAX_SPRITES = 4096;
const MAX_SIDE = 8192;
/** Spring, summer, autumn and winter, as `foliage.season` counts them. */
const SEASONS = [0.15, 0.4, 0.7, 1];

export interface SpriteSheet {
  sheet: Frame;
  /** The shadows on the ground, laid out as the sheet is. */
  shadows?: Frame;
  /** Where each sprite is, in Aseprite's JSON array format. */
  atlas: Atlas;
}

/** Draws a scene's subject as pixel art, every sprite at one scale and with its foot on the same pixel. */
export function drawSprites(
  scene: Scene,
  options: SpriteOptions = {},
  { assets, onProgress }: { assets?: Assets; onProgress?: (done: number, total: number) => void } = {},
): SpriteSheet {
  const params = parseOrExplain(spriteSchema, options, { name: 'The sprite sheet' });
  if (scene.subject === 'landscape') throw new InputError('Sprites show trees, leaves or polyhedra, not landscapes.');
  const { directions, seeds, ages, seasons } = params;
  const motions = motionsOf(scene);
  if (ages > 1 && !motions.includes('growth')) throw new InputError('Only a tree that Ramure grows has ages.');
  if (seasons > 1 && !motions.includes('seasons')) throw new InputError('Only a tree with leaves has seasons.');
  const total = directions * seeds * ages * seasons;
  requireAtMost(MAX_SPRITES, total, 'sprites', 'Ask for fewer directions, seeds, ages or seasons.');
  const { width, height, corners } = sheetLayout(params);
  requireAtMost(MAX_SIDE, Math.max(width, height), 'pixels along the sheet', 'Ask for fewer or smaller sprites.');

  const variants = variantsOf(scene, params);
  const studio = new Studio(variants, params, assets);
  const blank = () => new Uint8Array(width * height).fill(studio.shading.transparentIndex as number);
  const sheet = frameOf(width, height, blank(), studio.shading);
  const shadows = params.shadow ? frameOf(width, height, blank(), studio.shading) : undefined;
  corners.forEach((corner, sprite) => {
    const variant = variants[Math.floor(sprite / directions)];
    const { subject, shadow } = studio.photograph(variant, sprite % directions);
    paste(sheet, corner, inkSprite(subject, studio.shading, params.outline), params.width);
    if (shadows && shadow) paste(shadows, corner, inkShadow(shadow, studio.shading), params.width);
    onProgress?.(sprite + 1, total);
  });
  const names = variants.map(({ name }) => name);
  return { sheet, shadows, atlas: atlasOf(params, names, studio.pivot, studio.pixelsPerMetre) };
}

function variantsOf(scene: Scene, { seeds, ages, seasons }: SpriteParams): Variant[] {
  return Array.from({ length: seeds * ages * seasons }, (_, i) => {
    const seed = (scene.seed + Math.floor(i / (ages * seasons))) >>> 0;
    const stage = (Math.floor(i / seasons) % ages) + 1;
    const time = i % seasons;
    const age = (scene.tree.age * stage) / ages;
    const season = seasons > 1 ? seasonAt(time / (seasons - 1)) : scene.tree.foliage.season;
    return {
      name: [`seed-${seed}`, ages > 1 && `age-${stage}`, seasons > 1 && `season-${time + 1}`].filter(Boolean).join('-'),
      scene: merge(scene, { seed, tree: { age, foliage: { season } } }),
    };
  });
}

function seasonAt(share: number): number {
  const place = share * (SEASONS.length - 1);
  return mix(SEASONS[Math.floor(place)], SEASONS[Math.ceil(place)], place % 1);
}

function paste(sheet: Frame, { x, y }: { x: number; y: number }, sprite: Uint8Array, width: number): void {
  for (let row = 0; row * width < sprite.length; row++) {
    sheet.indices.set(sprite.subarray(row * width, (row + 1) * width), (y + row) * sheet.width + x);
  }
}
