// The painter's order (§7.3.4), decided once for both renderers.

import { clamp } from '../core/elementary.ts';
import type { BranchOrder } from '../geometry/branch-order.ts';
import { GROUPS, isEmptyGroup, LEAVES } from '../geometry/branch-order.ts';
import { PACKED_ONE, packedDot } from '../geometry/mesh.ts';
import type { Pose } from '../models/tree/rig.ts';
import { firstDaughter, secondDaughter } from '../models/tree/skeleton.ts';
import { Frustum } from './frustum.ts';
import type { Projection } from './projection.ts';

/** A facet's place in the order is one number of this many bits, which a float depth buffer holds exactly. */
export const ORDER_BITS = 23;
/** An anchor's dot product with `towardEye` is a signed number of this many bits. */
export const ANCHOR_BITS = 19;

/** The groups of a mesh, from the first painted to the last. One is reused from frame to frame. */
export class PaintersOrder {
  /** Twice each group's number, plus 1 for a back cone. */
  steps = new Int32Array(0);
  length = 0;
  /** The bits left, after a group's rank, for a facet's mean depth within the group. */
  depthBits = 0;
  readonly towardEye = new Int32Array(3);
  private pending = new Int32Array(0);

  /** DESSIN_ARBRE, with a stack for its recursion. Subtrees outside the view are skipped. */
  walk(order: BranchOrder, projection: Projection, pose?: Pose): this {
    const { end, separations, spheres } = order;
    const [x, y, z] = projection.forward;
    const frustum = new Frustum(projection, pose?.sway);
    if (this.pending.length < end.length) {
      this.pending = new Int32Array(end.length);
      this.steps = new Int32Array(GROUPS * end.length);
    }
    const { pending } = this;
    this.length = 0;
    // Empty groups take no rank, so the ranks of the largest tree fit even where its groups' numbers would not.
    this.depthBits = clamp(ORDER_BITS - (32 - Math.clz32(GROUPS * end.length)), 0, ANCHOR_BITS);
    for (let axis = 0; axis < 3; axis++) this.towardEye[axis] = -projection.forward[axis] * PACKED_ONE;

    pending[0] = 0;
    for (let waiting = 1; waiting > 0; ) {
      const branchement = pending[--waiting];
      if (!frustum.meets(spheres, branchement)) continue;
      const at = 3 * branchement;
      const firstIsBehind = separations[at] * x + separations[at + 1] * y + separations[at + 2] * z > 0;

      // DESSINER_BRANCHEMENT: the back cone, then the front cone. The leaves follow their cones.
      const cones = GROUPS * branchement;
      this.add(order, firstIsBehind ? cones : cones + 1, 1);
      this.add(order, firstIsBehind ? cones + 1 : cones, 0);
      this.add(order, cones + LEAVES, 0);

      // The deeper subtree goes on top of the stack, to be painted first.
      const first = firstDaughter(end, branchement);
      const second = secondDaughter(end, branchement);
      const nearer = firstIsBehind ? second : first;
      const deeper = firstIsBehind ? first : second;
      if (nearer >= 0) pending[waiting++] = nearer;
      if (deeper >= 0) pending[waiting++] = deeper;
    }
    return this;
  }

  /** A facet's quantised mean depth within its group: greater is nearer, and painted later. */
  nearness(anchor: number): number {
    return (packedDot(anchor, this.towardEye) + (1 << (ANCHOR_BITS - 1))) >> (ANCHOR_BITS - this.depthBits);
  }

  private add(order: BranchOrder, group: number, isBackCone: number): void {
    if (!isEmptyGroup(order, group)) {
      this.steps[this.length++] = 2 * group + isBackCone;
    }
  }
}
