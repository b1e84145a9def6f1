// A measured tree, from the coordinates of its file to a skeleton that stands upright on the origin, in metres.
import { boxAround } from '../math/box.ts';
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
}

export const METRES_IN = { m: 1, cm: 0.01, mm: 0.001, ft: 0.3048 };
/** In metres: the least and the greatest extent of a tree. */
const [SMALLEST, LARGEST] = [0.1, 150];
/** In metres. Few trees are taller, so that 12,000 means millimetres rather than centimetres. */
export const TALL = 60;
/** The least diameter, as a share of the extent. Many tracings give no radius, and would not show at all. */
const THINNEST = 1 / 2000;

/** With a `height`, the tree is scaled to it. Its foot is over the origin, and its lowest node on the ground. */
export function skeletonOfTracing(tracing: Tracing, params: TracingParams & { height?: number }): Skeleton {
  const { up, unit, extent, roots } = measureTracing(tracing, params);
  const { position: given, radius } = tracing;
  // Z up turns to Y up about the X axis, so that a survey's north becomes ours.
  const position = up === 'y' ? given : given.map((x, at) => [x, given[at + 1], -given[at - 1]][at % 3]);
  const { min, max } = boxAround(position);
  const scale = params.height === undefined ? unit : params.height / (max[1] - min[1] || extent);
  const meanOfRoots = (axis: number) => roots.reduce((sum, root) => sum + position[3 * root + axis], 0) / roots.length;
  const origin = [meanOfRoots(0), min[1], meanOfRoots(2)];
  const tree = {
    parent: tracing.parent,
    position: position.map((value, at) => (value - origin[at % 3]) * scale),
    thickness: radius.map((value) => Math.max(2 * value, THINNEST * extent) * scale),
  };
  return arrangeSkeleton(roots.length > 1 ? onOneFoot(tree, roots) : tree);
}

/** The up axis and the unit: as the scene says, or else the file, or else as the tree's shape and size suggest. */
export function measureTracing(tracing: Tracing, { up, unit }: TracingParams) {
  const { min, max } = boxAround(tracing.position);
  const extent = Math.max(...max.map((high, axis) => high - min[axis]));
  const roots = [...tracing.parent.keys()].filter((node) => tracing.parent[node] < 0);
  const units = { ...METRES_IN, auto: tracing.unit ?? likelyUnit(extent), fit: fittingUnit(extent) };
  return { extent, roots, unit: units[unit], up: up === 'auto' ? (tracing.up ?? likelyUp(tracing, extent)) : up };
}

/** A tree rises from its root, and has next to nothing below it. */
function likelyUp({ parent, position }: Tracing, extent: number): 'y' | 'z' {
  const rootOf = rootsOfNodes(parent);
  const [alongY, alongZ] = [1, 2].map((axis) => {
    let [above, below, sum] = [0, 0, 0];
    for (const [node, root] of rootOf.entries()) {
      const rise = position[3 * node + axis] - position[3 * root + axis];
      above = Math.max(above, rise);
      below = Math.max(below, -rise);
      sum += rise;
    }
    return { stands: below < 0.2 * above, above, sum };
  });
  // A flat tracing, such as a neuron's in a slice, also has nothing below its root along Z.
  const isFlat = alongZ.above < (parent.filter((mother) => mother < 0).length > 1 ? 0.02 : 0.25) * extent;
  return alongZ.stands && !isFlat && (!alongY.stands || alongZ.sum > alongY.sum) ? 'z' : 'y';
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
  if (extent >= SMALLEST && extent <= LARGEST) return 1;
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
