import { hash, jitter } from '../math/random.ts';

/** The noise tile is 2 to this power texels a side. */
export const NOISE_BITS = 9;
export const NOISE_SIDE = 1 << NOISE_BITS;

/** The standard deviation of its values. */
export const NOISE_DEVIATION = 40;

/** Each octave's share of the one before. */
const ROUGHNESS = 0.6;
const COARSEST = 8;

/**
 * A seamless tile of fractal noise, for clouds, grass and the borders of strata. Values are bytes, with a mean of 128.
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
  return packNeighbours(toBytes(field));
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

function toBytes(field: Float32Array): Uint8ClampedArray {
  // The field is smooth, so a sample tells its mean and its spread well enough.
  const sample = Array.from({ length: 4096 }, (_, i) => field[(i * 2531) % field.length]);
  const mean = sample.reduce((sum, value) => sum + value, 0) / sample.length;
  const variance = sample.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / sample.length;
  return rescaled(field, mean, NOISE_DEVIATION / Math.sqrt(variance));
}

function rescaled(field: Float32Array, mean: number, scale: number): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(field.length);
  for (let i = 0; i < field.length; i++) bytes[i] = 128 + (field[i] - mean) * scale;
  return bytes;
}

function packNeighbours(bytes: Uint8ClampedArray): Int32Array {
  const texels = new Int32Array(bytes.length);
  const last = NOISE_SIDE - 1;
  for (let y = 0; y < NOISE_SIDE; y++) {
    const row = y << NOISE_BITS;
    const below = ((y + 1) & last) << NOISE_BITS;
    for (let x = 0; x < NOISE_SIDE; x++) {
      const next = (x + 1) & last;
      texels[row + x] =
        bytes[row + x] | (bytes[row + next] << 8) | (bytes[below + x] << 16) | (bytes[below + next] << 24);
    }
  }
  return texels;
}
