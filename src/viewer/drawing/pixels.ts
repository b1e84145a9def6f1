// Indices and depths as colours for the screen.

import { type Frame, paletteAsRgba } from '../../world/frame.ts';
import type { ShadowMap } from '../../world/sun.ts';

const SHADOW_PICTURE_SIZE = 256;

/** One pixel of an ImageData, as a little-endian word. */
export const rgba = (red: number, green: number, blue: number, alpha = 255): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

export const wordsOf = (image: ImageData): Int32Array => new Int32Array(image.data.buffer);

export const coloursOf = (frame: Frame): Int32Array => new Int32Array(paletteAsRgba(frame).buffer);

/** What the card's palette lookup did. */
export function imageOf(frame: Frame, colours = coloursOf(frame)): ImageData {
  const { width, height, indices } = frame;
  const image = new ImageData(width, height);
  const words = wordsOf(image);
  for (let pixel = 0; pixel < indices.length; pixel++) words[pixel] = colours[indices[pixel]];
  return image;
}

/** What is nearer the sun is lighter, and a texel that the sun passes through is clear. */
export function shadowImageOf(map: ShadowMap | undefined): ImageData | undefined {
  if (!map) return undefined;
  const size = Math.min(map.size, SHADOW_PICTURE_SIZE);
  const texelAt = (at: number) => Math.floor((at * map.size) / size);
  const depths = new Float32Array(size * size);
  let [farthest, nearest] = [1, 0];
  for (let at = 0; at < depths.length; at++) {
    depths[at] = map.depths[texelAt(Math.floor(at / size)) * map.size + texelAt(at % size)];
    if (depths[at] > 0) farthest = Math.min(farthest, depths[at]);
    nearest = Math.max(nearest, depths[at]);
  }
  const image = new ImageData(size, size);
  const words = wordsOf(image);
  for (let at = 0; at < depths.length; at++) {
    const grey = 56 + (199 * (depths[at] - farthest)) / (nearest - farthest || 1);
    if (depths[at] > 0) words[at] = rgba(grey, grey, grey);
  }
  return image;
}
