import { vec3 } from 'gl-matrix';
import { perpendicular, read, type Vec3, vector, write } from '../core/vector.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';

/** Each edge's unit axis, and a unit spoke at right angles to it that marks corner 0 of its rings. */
export interface EdgeFrames {
  axes: Float64Array;
  spokes: Float64Array;
}

/** A daughter's spoke is her mother's, turned in the plane of the two edges (§7.3.3.2), so that no cone twists. */
export function edgeFrames({ parent, position }: Skeleton): EdgeFrames {
  const axes = new Float64Array(3 * parent.length);
  const spokes = new Float64Array(3 * parent.length);
  const [from, to, halfway, spoke] = [vector(), vector(), vector(), vector()];
  write(axes, 0, [0, 1, 0]);
  write(spokes, 0, perpendicular(spoke, [0, 1, 0]));
  for (let node = 1; node < parent.length; node++) {
    vec3.subtract(to, read(to, position, node), read(from, position, parent[node]));
    read(from, axes, parent[node]);
    // An edge of no length points the way its mother does.
    if (vec3.squaredLength(to) > 0) vec3.normalize(to, to);
    else vec3.copy(to, from);
    turnHalfway(halfway, read(spoke, spokes, parent[node]), from, to);
    turnSpoke(spoke, halfway, to);
    write(axes, node, to);
    write(spokes, node, spoke);
  }
  return { axes, spokes };
}

/** Sets `halfway` to the bisector of two axes, and turns the first one's spoke to match. */
export function turnHalfway(halfway: Vec3, spoke: Vec3, from: Vec3, to: Vec3): void {
  vec3.add(halfway, from, to);
  // An edge that doubles back has no bisector of its own, and may turn any way.
  if (vec3.squaredLength(halfway) > 1e-12) vec3.normalize(halfway, halfway);
  else vec3.copy(halfway, spoke);
  turnSpoke(spoke, from, halfway);
}

/** Applies the smallest rotation that takes one axis to another, which must not be its opposite. */
function turnSpoke(spoke: Vec3, from: Vec3, to: Vec3): void {
  const share = -vec3.dot(spoke, to) / (1 + vec3.dot(from, to));
  vec3.scaleAndAdd(spoke, spoke, from, share);
  vec3.scaleAndAdd(spoke, spoke, to, share);
}
