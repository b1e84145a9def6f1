// Which parts of a geometry one picture draws.
import type { Part } from '../core/parts.ts';
import { type BranchOrder, GROUPS, rangeOfGroups } from '../geometry/branch-order.ts';
import { type Geometry, wholeOf } from '../geometry/geometry.ts';
import { type ListRange, ORGANS, VERTICES } from '../geometry/lists.ts';
import type { Pose } from '../models/tree/rig.ts';
import type { PaintersOrder } from './order.ts';
import { Frustum, type Projection } from './projection.ts';
import type { Light } from './sun.ts';

/** A geometry as one picture sees it. The projection and the light are in the geometry's own axes. */
export interface Draw {
  geometry: Part<Geometry>;
  projection: Projection;
  light: Light;
  pose?: Part<Pose>;
  /** What may show, in ascending order. */
  ranges: ListRange[];
  /** In the painter's pass: its groups, from the first painted to the last. */
  painting?: PaintersOrder;
}

/** Smaller subtrees are drawn untested: leaving them out would save less than another range costs. */
const SMALLEST_TESTED = 32;

export function drawOf(geometry: Part<Geometry>, projection: Projection, light: Light, pose?: Part<Pose>): Draw {
  const { order } = geometry;
  return {
    geometry,
    projection,
    light,
    pose,
    ranges: order ? rangesInView(order, new Frustum(projection, pose?.sway)) : [wholeOf(geometry)],
  };
}

function rangesInView(order: BranchOrder, frustum: Frustum): ListRange[] {
  const { end, spheres } = order;
  const ranges: ListRange[] = [];
  let first = 0;
  const endRunAt = (branchement: number) => {
    if (branchement > first) ranges.push(rangeOfGroups(order, GROUPS * first, GROUPS * branchement));
  };
  for (let branchement = 0; branchement < end.length; ) {
    if (end[branchement] - branchement < SMALLEST_TESTED) branchement = end[branchement];
    else if (frustum.meets(spheres, branchement)) branchement++;
    else {
      endRunAt(branchement);
      first = branchement = end[branchement];
    }
  }
  endRunAt(end.length);
  return ranges;
}

/** The same picture in at most so many ranges: the gaps that hold the least are drawn too. */
export function fewRanges(ranges: ListRange[], most: number): ListRange[] {
  if (ranges.length <= most) return ranges;
  // A gap is known by the range that follows it.
  const lengthOf = (gap: number, list: number) => ranges[gap].from[list] - ranges[gap - 1].to[list];
  const sizeOf = (gap: number) => lengthOf(gap, VERTICES) + 4 * lengthOf(gap, ORGANS);
  const kept = [...ranges.keys()]
    .slice(1)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, most - 1)
    .sort((a, b) => a - b);
  return [0, ...kept].map((first, i) => ({ from: ranges[first].from, to: ranges[(kept[i] ?? ranges.length) - 1].to }));
}
