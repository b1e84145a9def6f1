import { hash, jitter } from '../core/random.ts';

/** The noise tile is 2 to this power texels a side. */
export const NOISE_BITS = 9;
export const NOISE_SIDE = 1 << NOISE_BITS;

/** A coordinate spans a tile in 32 bits: the texel's number, then the share by which to blend toward the next texel. */
export const BLEND_BITS = 8;
export const BLEND_ONE = 1 << BLEND_BITS;
export const TEXEL_SHIFT = 32 - NOISE_BITS;
export const BLEND_SHIFT = TEXEL_SHIFT - BLEND_BITS;

/** The mean and the standard deviation of its values. */
export const NOISE_MEAN = 128;
export const NOISE_DEVIATION = 40;

/** Each octave's share of the one before. */
const ROUGHNESS = 0.6;
const COARSEST = 8;

/**
 * A seamless tile of fractal noise, for clouds, grass and the borders of strata. Values are bytes.
 * Each texel packs four: its own, then its right, lower and diagonal neighbours', so that one
 * fetch is enough to interpolate.
 */
export function fractalNoise(seed: number): Int32Array {
  let field: Float32Array = new Float32Array(COARSEST * COARSEST);
  let amplitude = 1;
  for (let side = COARSEST; side < NOISE_SIDE; side *= 2) {
    const key = hash(seed, side);
    for (let i = 0; i < field.length; i++) field[i] += amplitude * jitter(key, i);
    field = widenAndTranspose(widenAndTranspose(field, side, side), side, 2 * side);
    amplitude *= ROUGHNESS;
  }
  return packNeighbours(field, ...scaleToBytes(field));
}

/** Doubles each row by cutting corners, and turns rows into columns: applied twice, it doubles both sides. */
function widenAndTranspose(field: Float32Array, width: number, height: number): Float32Array {
  const result = new Float32Array(2 * field.length);
  for (let x = 0; x < width; x++) {
    const next = (x + 1) % width;
    for (let y = 0; y < height; y++) {
      const here = field[y * width + x];
      const there = field[y * width + next];
      result[2 * x * height + y] = 0.75 * here + 0.25 * there;
      result[(2 * x + 1) * height + y] = 0.25 * here + 0.75 * there;
    }
  }
  return result;
}

/** The mean to take from a field, and the factor that then gives it the noise's deviation. */
function scaleToBytes(field: Float32Array): [mean: number, scale: number] {
  // The field is smooth, so a sample tells its mean and its spread well enough.
  const sample = new Float64Array(4096).map((_, i) => field[(i * 2531) % field.length]);
  const mean = sample.reduce((sum, value) => sum + value, 0) / sample.length;
  const variance = sample.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / sample.length;
  return [mean, NOISE_DEVIATION / Math.sqrt(variance)];
}

/** Each value is written to its own texel, and to the three of which it is a neighbour. */
function packNeighbours(field: Float32Array, mean: number, scale: number): Int32Array {
  const bytes = new Uint8ClampedArray(4 * field.length);
  const last = NOISE_SIDE - 1;
  for (let y = 0; y < NOISE_SIDE; y++) {
    const row = y << NOISE_BITS;
    const above = ((y - 1) & last) << NOISE_BITS;
    for (let x = 0; x < NOISE_SIDE; x++) {
      const left = (x - 1) & last;
      const value = NOISE_MEAN + (field[row + x] - mean) * scale;
      bytes[4 * (row + x)] =
        bytes[4 * (row + left) + 1] =
        bytes[4 * (above + x) + 2] =
        bytes[4 * (above + left) + 3] =
          value;
    }
  }
  return new Int32Array(bytes.buffer);
}
