import { hypot } from '../../core/elementary.ts';

/**
 * A binary tree embedded in space, which is all that chapter 7 asks for. Edge i joins `parent[i]` to node i.
 *
 * Node 0 is the foot of the trunk and has exactly one daughter. Other nodes have none, one (a plain bend) or two.
 * Nodes are in pre-order, so node i's first daughter is i + 1, and its subtree is the nodes from i to `end[i]`.
 * Where two daughters differ in Strahler order, the greater comes first. An edge may have no length, or no
 * thickness, in which case it is not drawn.
 */
export interface Skeleton {
  /** −1 for node 0. */
  parent: Int32Array;
  /** One past the last node of each subtree. */
  end: Int32Array;
  /** x, y, z per node, in metres. */
  position: Float32Array;
  /** The diameter of each edge, in metres. Entry 0 is the diameter at the foot, root flare included. */
  thickness: Float32Array;
  /** Each edge's Strahler order. */
  order: Uint8Array;
  /** Each edge's random key, which stays the same as the tree grows. */
  key: Int32Array;
  /** While the tree grows: each edge's order as a number that rises from 0 without a jump. */
  maturity?: Float32Array;
}

/** A node's first daughter, or −1. */
export const firstDaughter = (end: Int32Array, node: number): number => (end[node] > node + 1 ? node + 1 : -1);

/** A node's second daughter, or −1. */
export const secondDaughter = (end: Int32Array, node: number): number =>
  end[node] > node + 1 && end[node + 1] < end[node] ? end[node + 1] : -1;

/** In metres. */
export function edgeLength({ parent, position }: Pick<Skeleton, 'parent' | 'position'>, edge: number): number {
  const to = 3 * edge;
  const from = 3 * parent[edge];
  return hypot(
    position[to] - position[from],
    position[to + 1] - position[from + 1],
    position[to + 2] - position[from + 2],
  );
}
