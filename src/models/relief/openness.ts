import type { Relief } from './relief.ts';

/** The distances over which the ground is compared with its surroundings, as shares of the map's side. */
const RADII = [0.008, 0.025, 0.08];

/**
 * Per vertex, roughly the mean slope down to its surroundings: positive on a crest, which sees much of the sky, and
 * negative in a gully, which sees little.
 */
export function openness({ columns, rows, width, position, links }: Relief): Float32Array {
  const altitude = new Float32Array(links.length);
  for (let v = 0; v < links.length; v++) altitude[v] = Math.max(position[3 * v + 1], 0);
  const open = new Float32Array(links.length);
  for (const share of RADII) {
    const cells = Math.ceil(share * Math.max(columns, rows));
    const around = blurAndTranspose(blurAndTranspose(altitude, columns + 1, cells), rows + 1, cells);
    const perMetre = columns / (cells * width * RADII.length);
    for (let v = 0; v < links.length; v++) open[v] += (altitude[v] - around[v]) * perMetre;
  }
  return open;
}

/** Averages each row over `radius` values either way, and turns rows into columns. */
function blurAndTranspose(values: Float32Array, length: number, radius: number): Float32Array {
  const blurred = new Float32Array(values.length);
  const rows = values.length / length;
  const sums = new Float64Array(length + 1);
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < length; i++) sums[i + 1] = sums[i] + values[row * length + i];
    for (let i = 0; i < length; i++) {
      const half = Math.min(radius, i, length - 1 - i);
      blurred[i * rows + row] = (sums[i + half + 1] - sums[i - half]) / (2 * half + 1);
    }
  }
  return blurred;
}
