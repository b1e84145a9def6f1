// From a photograph to pixel art, in the order that an artist works: the shape, a few flat tones, then tidying up.
import { GROUND_RAMP } from '../../geometry/paint.ts';
import type { Shading } from '../../models/palette/shading.ts';
import { Grid } from './grid.ts';
import { materialOf } from './material.ts';
import type { Photograph } from './studio.ts';
import { attachToFoot, mergeStrays, tidyShape } from './tidy.ts';
import { Tones } from './tones.ts';

/** The cover from which a pixel belongs to the tree, or to its shadow. */
const SOLID = 0.45;
const SHADED = 0.2;
/** How far the cover of a limb must stand out from the air beside it. */
const CREST = 0.12;

const OUTLINE_LEVEL = 0;
const SHADOW_LEVEL = 15;

export function inkSprite(photograph: Photograph, shading: Shading, outline: boolean): Uint8Array {
  const grid = new Grid(photograph.width, photograph.height);
  const isLeaf = shading.ramps.map((name) => name.startsWith('leaf'));
  const leaves = materialOf(photograph, (ramp) => isLeaf[ramp]);
  const wood = materialOf(photograph, (ramp) => !isLeaf[ramp]);

  const mass = grid.blurred(leaves.cover, 1).map((soft, at) => (soft + leaves.cover[at]) / 2);
  const shape = Uint8Array.from(mass, (leafy, at) =>
    Number(leafy + wood.cover[at] > SOLID || isLimb(grid, wood.cover, at)),
  );
  tidyShape(grid, shape);
  const { x, y } = photograph.pivot;
  const cover = wood.cover.map((share, at) => share + leaves.cover[at]);
  attachToFoot(grid, shape, cover, y * grid.width + x);
  const pixels = [...shape.keys()].filter((at) => shape[at]);

  const tones = new Tones(grid, shading);
  const inCrown = (at: number) => mass[at] > 0.8 * wood.cover[at];
  tones.paintLeaves(leaves, pixels.filter(inCrown));
  tones.paintWood(
    wood,
    pixels.filter((at) => !inCrown(at)),
  );
  mergeStrays(grid, tones.indices, pixels);

  for (const at of outline ? pixels : []) {
    for (const next of grid.neighbours(at, 4)) if (!shape[next]) tones.paint(next, tones.ramps[at], OUTLINE_LEVEL);
  }
  return tones.indices;
}

export function inkShadow(photograph: Photograph, shading: Shading): Uint8Array {
  const grid = new Grid(photograph.width, photograph.height);
  const { cover } = materialOf(photograph, () => true);
  const shape = Uint8Array.from(grid.blurred(cover, 2), (share) => Number(share > SHADED));
  tidyShape(grid, shape);
  const tones = new Tones(grid, shading);
  for (const at of shape.keys()) if (shape[at]) tones.paint(at, GROUND_RAMP, SHADOW_LEVEL);
  return tones.indices;
}

/** Wood thinner than a pixel stays as a line, along the crest of its cover. */
function isLimb(grid: Grid, cover: Float32Array, at: number): boolean {
  const isCrest = (right: number, down: number) => {
    const before = cover[grid.step(at, -right, -down)] ?? 0;
    const after = cover[grid.step(at, right, down)] ?? 0;
    return cover[at] > before && cover[at] >= after && cover[at] - Math.min(before, after) > CREST;
  };
  return isCrest(1, 0) || isCrest(0, 1);
}
