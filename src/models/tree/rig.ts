// The branches as bones. A tree is meshed once, in calm air, and each vertex is drawn through the pose of the moment.
// shaders/rig.glsl is the twin of `addOffset`.

/** A bone word says where a vertex hangs on the skeleton: on which edge, and how many 255ths of the way along it. */
export const SHARE_BITS = 8;
export const WHOLE_SHARE = (1 << SHARE_BITS) - 1;

export const boneAt = (edge: number, share: number): number => (edge << SHARE_BITS) | Math.round(WHOLE_SHARE * share);

export const edgeOf = (bone: number): number => bone >> SHARE_BITS;

/** The leaves of a tree flutter in this many ways. */
export const FLUTTERS = 64;
export const POSE_WORDS = 4;
export const POSE_PARENT = 3;

/** How a tree is bent at one moment. */
export interface Pose {
  /**
   * POSE_WORDS per row, of which the first three are a vector. The first FLUTTERS rows are pushes on a leaf of length 1.
   * Then each node has a row: how far it has moved, in metres, and its parent's row.
   */
  rows: Float32Array;
  /** The farthest that any node has moved. */
  sway: number;
}

/** Moves the point at `at` with its bone. */
export function addOffset(points: Float32Array, at: number, { rows }: Pose, bone: number): void {
  const end = POSE_WORDS * (FLUTTERS + (bone >> SHARE_BITS));
  const start = POSE_WORDS * (rows[end + POSE_PARENT] | 0);
  const share = (bone & WHOLE_SHARE) * (1 / WHOLE_SHARE);
  points[at] += rows[start] + (rows[end] - rows[start]) * share;
  points[at + 1] += rows[start + 1] + (rows[end + 1] - rows[start + 1]) * share;
  points[at + 2] += rows[start + 2] + (rows[end + 2] - rows[start + 2]) * share;
}

/** Writes vertices `first` to `last` (excluded) into `out`, where the pose takes them. */
export function poseVertices(
  out: Float32Array,
  positions: Float32Array,
  bones: Int32Array,
  first: number,
  last: number,
  pose: Pose,
): void {
  out.set(positions.subarray(3 * first, 3 * last), 3 * first);
  for (let vertex = first; vertex < last; vertex++) addOffset(out, 3 * vertex, pose, bones[vertex]);
}

/** Where a pose takes a skeleton's nodes. */
export const posedNodes = (position: Float32Array, { rows }: Pose): Float32Array =>
  position.map((value, at) => value + rows[POSE_WORDS * (FLUTTERS + Math.floor(at / 3)) + (at % 3)]);
