// Packs every tree image, and its mips, into one table: each image's rows follow one another, with no gap.
import { requireAtMost } from '../core/input-error.ts';
import {
  IMAGE_HEIGHT,
  IMAGE_MIDDLE_X,
  IMAGE_MIDDLE_Y,
  IMAGE_START,
  IMAGE_TEXELS_PER_METRE,
  IMAGE_WIDTH,
  IMAGE_WORDS,
  TEXEL_WORDS,
  type TreeImages,
} from '../world/images.ts';
import type { TreeImage } from './mips.ts';
import type { ModelImages } from './tree-images.ts';

/** As a texture, GPUs of the last ten years take this many, and a float holds the number of each exactly. */
export const MAX_TEXELS = 2048 * 8192;

export function packAtlas(models: ModelImages[]): TreeImages {
  const all: TreeImage[] = [];
  const sets = models.map(({ images, rings, girth, depthStep, isPrelit }) => {
    const first = all.length;
    all.push(...images);
    return { first, rings, girth, depthStep, isPrelit };
  });
  const atlas = new Int32Array(TEXEL_WORDS * countTexels(all));
  const images = new Float32Array(IMAGE_WORDS * all.length);
  let start = 0;
  for (const [number, image] of all.entries()) {
    atlas.set(image.texels, TEXEL_WORDS * start);
    const at = IMAGE_WORDS * number;
    images[at + IMAGE_START] = start;
    images[at + IMAGE_WIDTH] = image.width;
    images[at + IMAGE_HEIGHT] = image.height;
    images[at + IMAGE_MIDDLE_X] = image.middleX;
    images[at + IMAGE_MIDDLE_Y] = image.middleY;
    images[at + IMAGE_TEXELS_PER_METRE] = image.texelsPerMetre;
    start += image.width * image.height;
  }
  return { atlas, images, sets };
}

export const countTexels = (images: TreeImage[]): number =>
  images.reduce((texels, { width, height }) => texels + width * height, 0);

export const requireFewTexels = (texels: number): void =>
  requireAtMost(MAX_TEXELS, texels, 'texels of tree images', 'Use a smaller forest.imageSize, or fewer kinds of tree.');
