import { LISTS, type ListRange, ORGANS, VERTICES } from './lists.ts';

/**
 * What the painter needs to know of a mesh (§7.3.3.1). Primitives are stored by branchement, in pre-order, so that a
 * subtree is one range of each list. A branchement has three groups: its first cone, its second cone and its leaves.
 * What is not a tree is a single branchement.
 */
export interface BranchOrder {
  /** Where each group begins in each of the LISTS; then where the last one ends. */
  starts: Uint32Array;
  /** Per branchement: one past the last branchement of its subtree. */
  end: Int32Array;
  /** x, y, z per branchement: from its second daughter's node to its first's. It tells which of them is behind. */
  separations: Float32Array;
  /** Centre and radius per branchement, around its whole subtree. */
  spheres: Float32Array;
  /**
   * Per vertex, for the primitives that end on it: the mean of their corners, packed, within their group's sphere. The
   * painter sorts by it. It may carry the flag COMMON.
   */
  anchors: Int32Array;
  /** The same for each copy of an organ, which is sorted whole. */
  organAnchors: Int32Array;
  /** Triangles left out because they lay inside a thicker cone (§7.3.3.3). */
  included: number;
}

/** Groups per branchement, and the place of the leaves among them. */
export const GROUPS = 3;
export const LEAVES = 2;

/** On a fork's facet that its sister cone also has (§7.3.5.2). */
export const COMMON = 1 << 30;

/** The `end` of so many separate things, each a branchement under one empty root. A view can then leave some out. */
export const sideBySide = (count: number): Int32Array =>
  Int32Array.from({ length: 1 + count }, (_, branchement) => 1 + (branchement || count));

/** Where a group begins in one of the lists. */
export const startOf = (order: BranchOrder, group: number, list: number): number => order.starts[LISTS * group + list];

/** The groups from `first` up to `end`, which is left out. */
export const rangeOfGroups = ({ starts }: BranchOrder, first: number, end: number): ListRange => ({
  from: starts.subarray(LISTS * first, LISTS * (first + 1)),
  to: starts.subarray(LISTS * end, LISTS * (end + 1)),
});

export const isEmptyGroup = (order: BranchOrder, group: number): boolean =>
  startOf(order, group + 1, VERTICES) === startOf(order, group, VERTICES) &&
  startOf(order, group + 1, ORGANS) === startOf(order, group, ORGANS);

/** The group of each item in a list. */
export function groupsOf(order: BranchOrder, list: number): Int32Array {
  const count = GROUPS * order.end.length;
  const groups = new Int32Array(startOf(order, count, list));
  for (let group = 1; group < count; group++)
    groups.fill(group, startOf(order, group, list), startOf(order, group + 1, list));
  return groups;
}
