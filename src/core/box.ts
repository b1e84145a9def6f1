import { vec3 } from 'gl-matrix';
import { type Vec3, vector } from './vector.ts';

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** The box around x, y, z triples, grown by `margin` on every side. Around nothing, it is at the origin. */
export function boxAround(points: ArrayLike<number>, margin = 0): Box {
  const ranges = [0, 1, 2].map((axis) => rangeAlong(points, axis));
  return { min: ranges.map(([min]) => min - margin) as Vec3, max: ranges.map(([, max]) => max + margin) as Vec3 };
}

function rangeAlong(points: ArrayLike<number>, axis: number): Float64Array {
  const range = new Float64Array(2).fill(points[axis] ?? 0);
  for (let at = axis; at < points.length; at += 3) {
    range[0] = Math.min(range[0], points[at]);
    range[1] = Math.max(range[1], points[at]);
  }
  return range;
}

/** The box around boxes, each moved by its offset. */
export function boxAroundAll(boxes: Box[], offsets: Vec3[]): Box {
  const extreme = (corner: 'min' | 'max') =>
    vector().map((_, axis) => Math[corner](...boxes.map((box, i) => box[corner][axis] + offsets[i][axis]))) as Vec3;
  return { min: extreme('min'), max: extreme('max') };
}

export const centreOf = ({ min, max }: Box): Vec3 => vec3.lerp(vector(), min, max, 0.5) as Vec3;

/** Of the sphere through the box's corners. */
export const radiusOf = ({ min, max }: Box): number => vec3.distance(min, max) / 2;
