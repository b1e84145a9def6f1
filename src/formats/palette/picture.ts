import { requireAtMost } from '../../core/input-error.ts';
import { hexOfBytes } from '../../models/palette/colour.ts';
import { MAX_PICTURE_PIXELS, openPng, rgbaOf } from '../image.ts';
import { entryOf } from './entry.ts';

const TRANSPARENT = -1;

/**
 * An indexed PNG gives its table. Otherwise a row of equal swatches gives one entry a swatch, and any other picture its
 * colours in reading order.
 */
export function readPicture(bytes: Uint8Array, name: string): string[] {
  const png = openPng(bytes, name, MAX_PICTURE_PIXELS);
  if (png.table) return png.table.map(entryOf);

  const { width, height, rgba } = rgbaOf(png);
  const packed = (at: number) => (rgba[at + 3] ? (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2] : TRANSPARENT);
  const pixels = new Int32Array(width * height).map((_, pixel) => packed(4 * pixel));
  if (!pixels.every((colour, at) => colour === pixels[at % width])) {
    const colours = [...new Set(pixels)].filter((colour) => colour !== TRANSPARENT);
    requireAtMost(256, colours.length, `colours in ${name}`, 'Use a smaller palette.');
    return colours.map((colour) => hexOfBytes([colour >> 16, (colour >> 8) & 255, colour & 255]));
  }
  let swatch = width;
  for (let x = 1; x < width; x++) if (pixels[x] !== pixels[x - 1]) swatch = commonDivisor(swatch, x);
  return Array.from({ length: width / swatch }, (_, i) => entryOf(rgba.subarray(4 * i * swatch, 4 * i * swatch + 4)));
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));
