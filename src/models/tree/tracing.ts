// A measured tree, from the coordinates of its file to a skeleton that stands upright on the origin, in metres.
import { type Box, boxAround } from '../../core/box.ts';
import { arrangeSkeleton, type RootedTree } from './arrange.ts';
import type { TracingParams } from './params.ts';
import type { Skeleton } from './skeleton.ts';

/** One or more trees as a file gives them: nodes in any order, on any axes, in any unit. */
export interface Tracing {
  /** Each node's mother, or −1 for a root. */
  parent: Int32Array;
  /** x, y, z per node. */
  position: Float64Array;
  radius: Float64Array;
  /** If the file says: the metres in its unit, and the axis that points up. */
  unit?: number;
  up?: 'y' | 'z';
  /** Ramure writes rivers too, so its own files may be of any size. */
  isFromRamure?: boolean;
}

const METRES_IN = { m: 1, cm: 0.01, mm: 0.001, ft: 0.3048 };
/** In metres: the least and the greatest extent of a tree. */
const [SMALLEST, LARGEST] = [0.1, 150];
/** In metres. Few trees are taller, so that 12,000 means millimetres rather than centimetres. */
export const TALL = 60;
/** The least diameter, as a share of a tree's size. Many tracings give no radius, and would not show at all. */
const THINNEST = 1 / 2000;
/** As a share of a tree's height. */
const DEEPEST_ROOTS = 0.5;
/** A tracing that rises by less than this share of its size is flat along that axis. */
const FLAT = 0.1;

/** With a `height`, the tree is scaled to it. Its foot is over the origin, and its lowest node on the ground. */
export function skeletonOfTracing(tracing: Tracing, params: TracingParams & { height?: number }): Skeleton {
  const { up, unit, size, roots } = measureTracing(tracing, params);
  const { position: given, radius } = tracing;
  // Z up turns to Y up about the X axis, so that a survey's north becomes ours.
  const position = up === 'y' ? given : given.map((x, at) => [x, given[at + 1], -given[at - 1]][at % 3]);
  const { min, max } = boxAround(position);
  const scale = params.height === undefined ? unit : params.height / (max[1] - min[1] || size);
  const meanOfRoots = (axis: number) => roots.reduce((sum, root) => sum + position[3 * root + axis], 0) / roots.length;
  const origin = [meanOfRoots(0), min[1], meanOfRoots(2)];
  const tree = {
    parent: tracing.parent,
    position: position.map((value, at) => (value - origin[at % 3]) * scale),
    thickness: radius.map((value) => Math.max(2 * value, THINNEST * size) * scale),
  };
  return arrangeSkeleton(roots.length > 1 ? onOneFoot(tree, roots) : tree);
}

/**
 * The up axis and the unit: as the scene says, or else the file, or else as the trees' shape and size suggest. `size` is
 * the extent of one tree, in the file's units, however far apart the trees stand.
 */
export function measureTracing(tracing: Tracing, { up, unit }: TracingParams) {
  const rootOf = rootsOfNodes(tracing.parent);
  // Each node as seen from its own root, which lays all the trees over one another.
  const offsets = tracing.position.map(
    (value, at) => value - tracing.position[3 * rootOf[Math.floor(at / 3)] + (at % 3)],
  );
  const box = boxAround(offsets);
  const size = Math.max(...box.max.map((high, axis) => high - box.min[axis]));
  const roots = [...tracing.parent.keys()].filter((node) => tracing.parent[node] < 0);
  const units = { ...METRES_IN, auto: tracing.unit ?? likelyUnit(size), fit: fittingUnit(size) };
  const likely = likelyUp(offsets, box, size);
  return {
    size,
    roots,
    unit: units[unit],
    up: up === 'auto' ? (tracing.up ?? likely.up) : up,
    isUpClear: likely.isClear,
  };
}

export const isTreeSized = (metres: number): boolean => metres >= SMALLEST && metres <= LARGEST;

/** A tree's nodes lie mostly above its root, and it reaches much higher than its roots go deep. */
function likelyUp(offsets: Float64Array, { min, max }: Box, size: number): { up: 'y' | 'z'; isClear: boolean } {
  const [X, Y, Z] = [0, 1, 2];
  const rise = [0, 0, 0];
  for (let at = 0; at < offsets.length; at++) rise[at % 3] += offsets[at];
  // A flat tracing, such as a neuron's in a slice, has nothing below its root along Z, but does not stand that way.
  const stands = (axis: number) => -min[axis] < DEEPEST_ROOTS * max[axis] && max[axis] > FLAT * size;
  const [axis, other] = stands(Z) && (!stands(Y) || rise[Z] > rise[Y]) ? [Z, Y] : [Y, Z];
  const isClear = stands(axis) && rise[axis] > 2 * Math.max(Math.abs(rise[other]), Math.abs(rise[X]));
  return { up: axis === Z ? 'z' : 'y', isClear };
}

function rootsOfNodes(parent: Int32Array): Int32Array {
  const rootOf = parent.map((mother, node) => (mother < 0 ? node : -1));
  for (let start = 0; start < parent.length; start++) {
    let known = start;
    while (rootOf[known] < 0) known = parent[known];
    for (let node = start; rootOf[node] < 0; node = parent[node]) rootOf[node] = rootOf[known];
  }
  return rootOf;
}

function likelyUnit(extent: number): number {
  if (extent <= LARGEST || extent * METRES_IN.mm > LARGEST) return fittingUnit(extent);
  return extent * METRES_IN.cm <= TALL ? METRES_IN.cm : METRES_IN.mm;
}

/** 1 for a tree of plausible size, and otherwise the power of ten that makes it 3 to 30 metres across. */
function fittingUnit(extent: number): number {
  if (isTreeSized(extent)) return 1;
  let scale = 1;
  while (extent * scale < 3) scale *= 10;
  while (extent * scale > 30) scale /= 10;
  return scale;
}

/**
 * Joins several roots to a foot at the origin, by edges of no thickness, which are not drawn. Each leads to two more
 * nodes on its root, since wood tapers from the middle of one edge to the middle of the next.
 */
function onOneFoot({ parent, position, thickness }: RootedTree, roots: number[]): RootedTree {
  const foot = parent.length;
  const joined = { parent: [...Array.from(parent), -1], position: [...Array.from(position), 0, 0, 0] };
  for (const root of roots) {
    const place = joined.position.slice(3 * root, 3 * root + 3);
    const arrival = joined.parent.push(foot) - 1;
    joined.parent[root] = joined.parent.push(arrival) - 1;
    joined.position.push(...place, ...place);
  }
  return { ...joined, thickness: joined.parent.map((_, node) => thickness[node] ?? 0) };
}
