// Packs every tree image, and its reductions, into one texture.

import { requireAtMost } from '../params/input-error.ts';
import type { TreeImages } from '../world/images.ts';
import { ATLAS_WIDTH, IMAGE_WORDS } from '../world/images.ts';
import type { TreeImage } from './reductions.ts';
import type { ModelImages } from './tree-images.ts';

/** Every WebGL2 device takes 2048 rows, and those of the last ten years take this many. */
const MAX_ROWS = 8192;
/** The foot is placed on this grid, so that texel coordinates stay exact in a float. */
const FOOT_STEPS = 16;

export function packAtlas(models: ModelImages[]): TreeImages {
  const all: { image: TreeImage; middle: number; left: number; top: number }[] = [];
  const sets = models.map(({ images, azimuths, rises, middle }) => {
    const first = all.length;
    for (const image of images) all.push({ image, middle, left: 0, top: 0 });
    return { first, azimuths, rises };
  });

  // Shelves, from the tallest image down.
  let [left, top, rows] = [0, 0, 1];
  for (const entry of all.toSorted((a, b) => b.image.height - a.image.height)) {
    if (left + entry.image.width > ATLAS_WIDTH) [left, top] = [0, rows];
    Object.assign(entry, { left, top });
    left += entry.image.width;
    rows = Math.max(rows, top + entry.image.height);
  }
  requireFewRows(rows);

  const atlas = new Int32Array(ATLAS_WIDTH * rows);
  const images = new Float32Array(IMAGE_WORDS * all.length);
  for (const [number, { image, middle, left, top }] of all.entries()) {
    const { width, height, surfaces, footX, footY, texelsPerMetre } = image;
    for (let y = 0; y < height; y++)
      atlas.set(surfaces.subarray(y * width, (y + 1) * width), (top + y) * ATLAS_WIDTH + left);
    const foot = [footX, footY].map((texels) => Math.round(texels * FOOT_STEPS) / FOOT_STEPS);
    images.set([left, top, width, height, ...foot, texelsPerMetre, middle], IMAGE_WORDS * number);
  }
  return { atlas, images, sets };
}

/** The rows that a model's images take at the least, however well they are packed. */
export const rowsOf = ({ images }: ModelImages): number =>
  images.reduce((texels, { surfaces }) => texels + surfaces.length, 0) / ATLAS_WIDTH;

export const requireFewRows = (rows: number): void =>
  requireAtMost(MAX_ROWS, rows, 'rows of tree images', 'Use a smaller forest.imageSize, or fewer kinds of tree.');
