// Ours: finer shadow maps around the eye, since one map over a whole landscape has texels wider than a crown.
import { vec3 } from 'gl-matrix';
import { hypot } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { vector } from '../core/vector.ts';
import type { Projection } from './projection.ts';
import { biasOf, type SunFrame } from './sun.ts';

/** In metres: the side of each, from the finest. */
const SIDES = [80, 320];
export const MOST_MAPS = SIDES.length + 1;
const LARGEST_SIZE = 1024;
/** One is worth drawing if its texels are at most this share of the whole map's. */
const WORTHWHILE = 0.6;
/** A cascade moves with the eye in steps of this share of its side, which is a whole number of texels. So no shadow swims. */
const STEP = 1 / 8;
/** Dither spreads the change to the next map over this share of a cascade's range. */
export const OVERLAP = 0.25;

export interface Cascade {
  frame: Part<SunFrame>;
  /** It serves the pixels whose depth is greater than this, and that no finer one does. */
  from: number;
}

/** From the whole map to the finest. `clearance` is the eye's height over the ground. */
export function cascadesFor(whole: Part<SunFrame>, picture: Projection, clearance: number): Cascade[] {
  const { right, down, focal, width } = whole.projection;
  const size = Math.min(8 * Math.ceil(width / 8), LARGEST_SIZE);
  const toCorner = hypot(1, picture.width / 2 / picture.focal[0], picture.height / 2 / picture.focal[1]);
  const near = SIDES.slice(0, picture.perspective ? whole.cascades : 0).flatMap((side): Cascade | [] => {
    const radius = (side * (1 - STEP)) / 2;
    if (side / size > WORTHWHILE / Math.min(...focal) || clearance > radius) return [];
    const fromCentre = vec3.subtract(vector(), picture.eye, whole.projection.eye);
    const steps = [right, down].map((axis) => Math.round(vec3.dot(fromCentre, axis) / (STEP * side)));
    const eye = vector(...whole.projection.eye);
    vec3.scaleAndAdd(eye, eye, right, steps[0] * STEP * side);
    vec3.scaleAndAdd(eye, eye, down, steps[1] * STEP * side);
    const projection: Projection = {
      ...whole.projection,
      width: size,
      height: size,
      eye,
      focal: [size / side, size / side],
    };
    const frame = { ...whole, projection, bias: biasOf(projection), id: [whole.id, side, ...steps].join() };
    return { frame, from: (picture.depthScale * toCorner * (1 + OVERLAP)) / radius };
  });
  return [{ frame: whole, from: -1 }, ...near.reverse()];
}
