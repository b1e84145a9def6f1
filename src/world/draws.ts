// Which parts of a geometry one picture draws.
import { hypot } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { type BranchOrder, GROUPS, rangeOfGroups, startOf } from '../geometry/branch-order.ts';
import { type Geometry, wholeOf } from '../geometry/geometry.ts';
import { FACES, LINES, type ListRange, ORGANS, SHEETS, VERTICES } from '../geometry/lists.ts';
import { isSplat, levelAt, MOST_ORGAN_TRIANGLES, type Organs, templateAt } from '../geometry/organs.ts';
import type { Pose } from '../models/tree/rig.ts';
import { Frustum } from './frustum.ts';
import type { PaintersOrder } from './order.ts';
import type { Projection, Window } from './projection.ts';
import type { Light } from './sun.ts';

/** A geometry as one picture sees it. The projection and the light are in the geometry's own axes. */
export interface Draw {
  geometry: Part<Geometry>;
  projection: Projection;
  light: Light;
  pose?: Part<Pose>;
  /** What may show. Only the land's tiles are not in ascending order. */
  ranges: ListRange[];
  /** In the painter's pass: its groups, from the first painted to the last. */
  painting?: PaintersOrder;
}

/** Subtrees with fewer vertices, an organ counting for four, are not divided: that would save less than another range costs. */
const SMALLEST_TESTED = 256;
/** A subtree's organs all take one level if its radius is less than this share of its distance. */
const EVEN_WITHIN = 0.45;
/** The cosine of the widest angle from the line of sight that is allowed for. */
const OFF_AXIS = 0.7;

export function drawOf(geometry: Part<Geometry>, projection: Projection, light: Light, pose?: Part<Pose>): Draw {
  const { order, organs } = geometry;
  if (!order)
    return { geometry, projection, light, pose, ranges: [{ ...wholeOf(geometry), level: organs?.usualLevel }] };
  const frustum = new Frustum(projection, pose?.sway);
  for (let focal = projection.focal[0]; ; focal *= 0.75) {
    const ranges = rangesInView(order, frustum, projection, (distance) => {
      const level = organs ? levelAt(organs, focal / distance) : 0;
      // Splats are the same at all their levels, so they need only one range.
      return organs && isSplat(organs, 0, level) ? 0 : level;
    });
    if (!organs || isAffordable(organs, ranges)) return { geometry, projection, light, pose, ranges };
  }
}

/** Without the subtrees that are out of a smaller window. What is left keeps its levels. */
export function narrowed(draw: Draw, window: Window): Draw {
  const {
    geometry: { order },
    pose,
  } = draw;
  if (!order) return draw;
  const projection = { ...draw.projection, window };
  const inWindow = rangesInView(order, new Frustum(projection, pose?.sway), projection, () => 0);
  const ranges: ListRange[] = [];
  const endOf = ({ to }: ListRange) => to.reduce((sum, end) => sum + end);
  for (let [own, other] = [0, 0]; own < draw.ranges.length && other < inWindow.length; ) {
    const [range, kept] = [draw.ranges[own], inWindow[other]];
    const from = range.from.map((start, list) => Math.max(start, kept.from[list]));
    const to = range.to.map((end, list) => Math.min(end, kept.to[list]));
    if (to.some((end, list) => end > from[list])) ranges.push({ from, to, level: range.level });
    if (endOf(range) < endOf(kept)) own++;
    else other++;
  }
  return { ...draw, ranges, painting: draw.painting?.walk(order, projection, pose) };
}

/** It is reckoned as if all were of the first kind. */
const organTrianglesIn = (organs: Organs, { from, to, level = 0 }: ListRange): number =>
  ((to[ORGANS] - from[ORGANS]) * templateAt(organs, 0, level).triangles.length) / 3;

const isAffordable = (organs: Organs, ranges: ListRange[]): boolean =>
  ranges.reduce((sum, range) => sum + (range.level ? organTrianglesIn(organs, range) : 0), 0) <= MOST_ORGAN_TRIANGLES;

/** About how many triangles and lines a draw has. */
export const primitivesIn = ({ geometry: { organs }, ranges }: Draw): number =>
  ranges.reduce((sum, range) => {
    const lengthOf = (list: number) => range.to[list] - range.from[list];
    return (
      sum +
      (lengthOf(FACES) + lengthOf(SHEETS)) / 3 +
      lengthOf(LINES) / 2 +
      (organs ? organTrianglesIn(organs, range) : 0)
    );
  }, 0);

/** A range ends where a subtree is out of view, and where the level of the organs changes. */
function rangesInView(
  order: BranchOrder,
  frustum: Frustum,
  { perspective, eye, forward }: Projection,
  levelFor: (distance: number) => number,
): ListRange[] {
  const { end, spheres } = order;
  const ranges: ListRange[] = [];
  const countIn = (list: number, from: number, to: number) =>
    startOf(order, GROUPS * to, list) - startOf(order, GROUPS * from, list);
  let first = 0;
  let level = 0;
  /** The end of the subtree whose level is settled. */
  let settled = 0;
  const endRunAt = (branchement: number) => {
    if (branchement > first) ranges.push({ ...rangeOfGroups(order, GROUPS * first, GROUPS * branchement), level });
    first = branchement;
  };
  for (let branchement = 0; branchement < end.length; ) {
    const after = end[branchement];
    const isSmall = countIn(VERTICES, branchement, after) + 4 * countIn(ORGANS, branchement, after) < SMALLEST_TESTED;
    if ((!isSmall || branchement >= settled) && !frustum.meets(spheres, branchement)) {
      endRunAt(branchement);
      first = branchement = after;
      continue;
    }
    const next = isSmall ? after : branchement + 1;
    if (branchement >= settled) {
      const at = 4 * branchement;
      const x = spheres[at] - eye[0];
      const y = spheres[at + 1] - eye[1];
      const z = spheres[at + 2] - eye[2];
      // Perspective enlarges what is toward the picture's sides.
      const ahead = x * forward[0] + y * forward[1] + z * forward[2];
      const distance = perspective ? Math.max(ahead, OFF_AXIS * hypot(x, y, z)) : 1;
      const isEven = !perspective || spheres[at + 3] < EVEN_WITHIN * distance;
      if (isEven) settled = after;
      // What is too near to be even, and too small to divide, is judged by its near side.
      const judged = isEven || !isSmall ? distance : Math.max(distance - 0.6 * spheres[at + 3], 0.4 * distance);
      const own = countIn(ORGANS, branchement, Math.max(next, settled)) > 0 ? levelFor(judged) : level;
      if (own !== level) endRunAt(branchement);
      level = own;
    }
    branchement = next;
  }
  endRunAt(end.length);
  return ranges;
}

/**
 * The same picture in at most so many ranges: the gaps that hold the least are drawn too. With `byLevel`, ranges of
 * different levels stay apart, and there may be more.
 */
export function fewRanges(ranges: ListRange[], most: number, byLevel = false): ListRange[] {
  if (ranges.length === 0) return ranges;
  // A gap is known by the range that follows it.
  const lengthOf = (gap: number, list: number) => ranges[gap].from[list] - ranges[gap - 1].to[list];
  const sizeOf = (gap: number) => lengthOf(gap, VERTICES) + 4 * lengthOf(gap, ORGANS);
  const gaps = [...ranges.keys()].slice(1);
  const widest = new Set(
    gaps
      .filter((gap) => ranges[gap].from.some((_, list) => lengthOf(gap, list) > 0))
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, most - 1),
  );
  const kept = gaps.filter((gap) => widest.has(gap) || (byLevel && ranges[gap].level !== ranges[gap - 1].level));
  return [0, ...kept].map((first, i) => ({ ...ranges[first], to: ranges[(kept[i] ?? ranges.length) - 1].to }));
}
