import { vec3 } from 'gl-matrix';
import { cos, radians, sin } from './elementary.ts';

/** Metres, Y up, right-handed. A plain tuple, so that gl-matrix computes in doubles. */
export type Vec3 = [x: number, y: number, z: number];

export const vector = (x = 0, y = 0, z = 0): Vec3 => [x, y, z];

/** Copies the `index`th triple of a flat array. */
export function read(out: Vec3, triples: ArrayLike<number>, index: number): Vec3 {
  out[0] = triples[3 * index];
  out[1] = triples[3 * index + 1];
  out[2] = triples[3 * index + 2];
  return out;
}

/** Sets the `index`th triple of a flat array. */
export function write(triples: Float32Array | Float64Array, index: number, value: Vec3): void {
  triples[3 * index] = value[0];
  triples[3 * index + 1] = value[1];
  triples[3 * index + 2] = value[2];
}

/** The unit vector toward an azimuth (0° is +Z, 90° is +X) and an elevation, both in degrees. */
export function heading(azimuth: number, elevation: number): Vec3 {
  const level = cos(radians(elevation));
  return [level * sin(radians(azimuth)), sin(radians(elevation)), level * cos(radians(azimuth))];
}

/** Some unit vector at right angles to a unit vector. */
export function perpendicular(out: Vec3, [x, y, z]: Vec3): Vec3 {
  if (Math.abs(x) < 0.9) vec3.set(out, 1 - x * x, -x * y, -x * z);
  else vec3.set(out, -z * x, -z * y, 1 - z * z);
  vec3.normalize(out, out);
  return out;
}
