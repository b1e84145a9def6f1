import { hexOfBytes } from '../../models/palette/colour.ts';

/** An entry as a scene lists it: `#rrggbb`, or `#rrggbb00` if it is wholly transparent. */
export const entryOf = ([red, green, blue, alpha]: Iterable<number>): string =>
  hexOfBytes(alpha === 0 ? [red, green, blue, 0] : [red, green, blue]);

/** A frame's palette as `#rrggbb`. */
export const coloursOf = (rgb: Uint8Array): string[] =>
  Array.from({ length: rgb.length / 3 }, (_, index) => hexOfBytes(rgb.subarray(3 * index, 3 * index + 3)));
