import { firstDaughter, type Skeleton, secondDaughter } from '../models/tree/skeleton.ts';
import { GROUPS, LEAVES } from './branch-order.ts';
import { MeshBuilder } from './builder.ts';

/** Wood or leaves. */
export interface BranchementPart {
  /** `first` and `second` are the node's daughters; `second` is −1 at a plain bend. */
  addBranchement(group: number, node: number, first: number, second: number, positions: Float32Array): void;
}

/**
 * Meshes a skeleton branchement by branchement: one for each node that has a daughter, in pre-order.
 * `parts` is called once, to get what fills the cones' two groups and what fills the leaves' group.
 */
export function meshBranchements<Parts extends { wood: BranchementPart; leaves: BranchementPart }>(
  { end, position }: Skeleton,
  parts: (builder: MeshBuilder) => Parts,
): Parts & { builder: MeshBuilder } {
  const branchementsBefore = new Int32Array(end.length + 1);
  for (let node = 0; node < end.length; node++) {
    branchementsBefore[node + 1] = branchementsBefore[node] + Number(end[node] > node + 1);
  }
  const subtreeEnds = new Int32Array(Math.max(branchementsBefore[end.length], 1)).fill(1);
  for (let node = 0; node < end.length; node++) {
    if (end[node] > node + 1) subtreeEnds[branchementsBefore[node]] = branchementsBefore[end[node]];
  }

  const builder = new MeshBuilder(subtreeEnds);
  const made = parts(builder);
  const { wood, leaves } = made;
  for (let node = 0; node < end.length; node++) {
    const first = firstDaughter(end, node);
    if (first < 0) continue;
    const second = secondDaughter(end, node);
    const branchement = branchementsBefore[node];
    for (let axis = 0; second >= 0 && axis < 3; axis++) {
      builder.separations[3 * branchement + axis] = position[3 * first + axis] - position[3 * second + axis];
    }
    wood.addBranchement(GROUPS * branchement, node, first, second, position);
    leaves.addBranchement(GROUPS * branchement + LEAVES, node, first, second, position);
  }
  return { ...made, builder };
}
