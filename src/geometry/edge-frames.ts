import { vec3 } from 'gl-matrix';
import { atan2, cos, sin } from '../core/elementary.ts';
import { perpendicular, read, type Vec3, vector, write } from '../core/vector.ts';
import { edgeLength, type Skeleton } from '../models/tree/skeleton.ts';

/** Each edge's unit axis, which lags behind the edge where thick wood bends sharply, and a unit spoke at right angles to it that marks corner 0 of its rings. */
export interface EdgeFrames {
  axes: Float64Array;
  spokes: Float64Array;
}

/** The share of the turn that would just fold the wood that an axis may take, and the radians that it may lag by. */
const TURN_ROOM = 0.6;
const MOST_LAG = 1;

/** A daughter's spoke is her mother's, turned in the plane of the two edges (§7.3.3.2), so that no cone twists. */
export function edgeFrames(skeleton: Skeleton): EdgeFrames {
  const { parent, position } = skeleton;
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
    if (node > 1) limitTurn(to, from, sharpestTurn(skeleton, node));
    turnHalfway(halfway, read(spoke, spokes, parent[node]), from, to);
    turnSpoke(spoke, halfway, to);
    write(axes, node, to);
    write(spokes, node, spoke);
  }
  return { axes, spokes };
}

/** In radians. Sections that turn by more than their distance over their radius would cross, and the wood would fold. */
function sharpestTurn(skeleton: Skeleton, edge: number): number {
  const { parent, thickness, order } = skeleton;
  const mother = parent[edge];
  // A side branch starts inside its mother, where a fold does not show.
  const isSide = order[edge] < order[mother + 1];
  const room = isSide ? edgeLength(skeleton, edge) : Math.min(edgeLength(skeleton, edge), edgeLength(skeleton, mother));
  return (TURN_ROOM * room) / (thickness[isSide ? edge : mother] / 2);
}

/** Brings an axis back toward the last, but never so far from its edge that the wood would look flat. */
function limitTurn(axis: Vec3, last: Vec3, most: number): void {
  const cosine = vec3.dot(axis, last);
  if (!(most < Math.PI) || cosine >= cos(most) || cosine < -0.99) return;
  const sine = Math.sqrt(1 - cosine * cosine);
  const turn = Math.max(most, atan2(sine, cosine) - MOST_LAG);
  vec3.scaleAndAdd(axis, axis, last, -cosine);
  vec3.scaleAndAdd(axis, vec3.scale(axis, axis, sin(turn) / (sine || 1)), last, cos(turn));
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
