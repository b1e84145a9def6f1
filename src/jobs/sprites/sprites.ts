import { InputError, requireAtMost } from '../../core/input-error.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import type { Frame } from '../../world/frame.ts';
import { type Atlas, atlasOf, type Point, sheetLayout } from './atlas.ts';
import { spriteFramesOf, tilesetOf } from './engines.ts';
import { Grid } from './grid.ts';
import { inkSprite, inkStump, shapeOfShadow, splitSprite } from './ink.ts';
import { type SpriteOptions, spriteSchema } from './params.ts';
import { SheetPalette } from './sheet-palette.ts';
import { Studio } from './studio.ts';
import { bendOf } from './sway.ts';
import { countTimes, type NamedScene, type Variant, variantsOf } from './variants.ts';

const MAX_SPRITES = 4096;
const MAX_SIDE = 8192;

export interface SpriteSheet {
  sheet: Frame;
  /** The shadows on the ground, the wood and the leaves, each laid out as the sheet is. */
  shadows?: Frame;
  trunks?: Frame;
  crowns?: Frame;
  /** Where each sprite is, in Aseprite's JSON array format. */
  atlas: Atlas;
  /** The same for Tiled, as the JSON of a .tsj file, and for Godot, as the text of a .tres file. */
  tileset?: object;
  spriteFrames?: string;
}

type SheetName = 'sheet' | 'shadows' | 'trunks' | 'crowns';

/** Draws the scenes' subjects as pixel art, every sprite at one scale and with its foot on the same pixel. */
export function drawSprites(
  scenes: NamedScene[],
  options: SpriteOptions = {},
  onProgress?: (done: number, total: number) => void,
): SpriteSheet {
  const asked = parseOrExplain(spriteSchema, options, { name: 'The sprite sheet' });
  if (scenes.length === 0) throw new InputError('A sprite sheet needs a scene.');
  const { directions, sway, seeds, ages, stump } = asked;
  const trees = scenes.length * seeds * (ages * countTimes(asked) + Number(stump));
  requireAtMost(MAX_SPRITES, trees * directions * sway, 'sprites', 'Ask for fewer directions, seeds, ages or seasons.');
  const fitsCell = asked.pixelsPerMetre > 0 && options.width === undefined && options.height === undefined;
  if (!fitsCell) layoutOf(asked, trees);

  const variants = variantsOf(scenes, asked);
  const studio = new Studio(variants, asked, fitsCell);
  const { params, pivot } = studio;
  const { width, height, corners } = layoutOf(params, trees);
  const palette = new SheetPalette(studio.shadings);
  const grid = new Grid(params.width, params.height);
  const sheets: Partial<Record<SheetName, Uint8Array>> = {};
  for (let view = 0; view < trees * directions; view++) {
    const tree = Math.floor(view / directions);
    const layers = ink(studio, palette, variants[tree], view % directions);
    const stature = variants[tree].isStump ? Infinity : studio.statures[tree];
    for (let frame = 0; frame < sway; frame++) {
      const bend = sway > 1 && stature < Infinity ? bendOf(grid, pivot, stature, frame / sway) : undefined;
      for (const [layer, own] of Object.entries(layers) as [SheetName, Uint8Array][]) {
        const bent = bend && layer !== 'shadows' ? own.map((_, at) => own[bend[at]] ?? palette.transparentIndex) : own;
        sheets[layer] ??= new Uint8Array(width * height).fill(palette.transparentIndex);
        paste(sheets[layer], width, corners[view * sway + frame], bent, params.width);
      }
    }
    onProgress?.(view + 1, trees * directions);
  }

  const { transparentIndex } = palette;
  const frames = Object.entries(sheets).map(([layer, indices]) => [
    layer,
    { width, height, indices, palette: palette.palette, transparentIndex },
  ]);
  const atlas = atlasOf(
    params,
    variants.map(({ name }) => name),
    pivot,
  );
  return {
    ...Object.fromEntries(frames),
    atlas,
    ...(params.tiled && { tileset: tilesetOf(atlas) }),
    ...(params.godot && { spriteFrames: spriteFramesOf(atlas).join('\n') }),
  };
}

function layoutOf(...request: Parameters<typeof sheetLayout>) {
  const layout = sheetLayout(...request);
  requireAtMost(
    MAX_SIDE,
    Math.max(layout.width, layout.height),
    'pixels along the sheet',
    'Ask for fewer or smaller sprites.',
  );
  return layout;
}

function ink(studio: Studio, palette: SheetPalette, variant: Variant, direction: number) {
  const { outline, layers: isSplit } = studio.params;
  const { subject, shadow } = studio.photograph(variant, direction, variant.isStump);
  const sprite = (variant.isStump ? inkStump : inkSprite)(subject, outline);
  const wood = () =>
    variant.isStump ? sprite : inkSprite(studio.photograph(variant, direction, true).subject, outline);
  const { shading } = subject;
  const inked = Object.entries({ sheet: sprite.indices, ...(isSplit && splitSprite(sprite, wood(), shading)) });
  const shadows =
    shadow &&
    shapeOfShadow(shadow, variant.isStump).map((lies) => (lies ? palette.shadowIndex : palette.transparentIndex));
  return {
    ...Object.fromEntries(inked.map(([layer, indices]) => [layer, palette.adopt(indices, shading)])),
    ...(shadows && { shadows }),
  };
}

function paste(sheet: Uint8Array, stride: number, { x, y }: Point, sprite: Uint8Array, width: number): void {
  for (let row = 0; row * width < sprite.length; row++) {
    sheet.set(sprite.subarray(row * width, (row + 1) * width), (y + row) * stride + x);
  }
}
