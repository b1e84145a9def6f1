import { vec3 } from 'gl-matrix';
import { type Vec3, vector } from './vector.ts';

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** The box around x, y, z triples, grown by `margin` on every side. Around nothing, it is at the origin. */
export function boxAround(points: ArrayLike<number>, margin = 0): Box {
  const box = { min: vector(), max: vector() };
  for (let axis = 0; axis < 3; axis++) {
    let min = points[axis] ?? 0;
    let max = min;
    for (let at = axis; at < points.length; at += 3) {
      min = Math.min(min, points[at]);
      max = Math.max(max, points[at]);
    }
    box.min[axis] = min - margin;
    box.max[axis] = max + margin;
  }
  return box;
}

export const centreOf = ({ min, max }: Box): Vec3 => vec3.lerp(vector(), min, max, 0.5) as Vec3;

/** Of the sphere through the box's corners. */
export const radiusOf = ({ min, max }: Box): number => vec3.distance(min, max) / 2;
