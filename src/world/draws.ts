// Which parts of a mesh one picture draws.
import { GROUPS, type Mesh, startOf, VERTICES } from '../mesh/mesh.ts';
import { Frustum, type Projection } from './projection.ts';

/** A mesh as one picture sees it. */
export interface Draw {
  mesh: Mesh;
  projection: Projection;
  /** The groups that may show, as pairs of first and one past last. */
  ranges: number[];
}

/** Smaller subtrees are drawn untested: leaving them out would save less than another range costs. */
const SMALLEST_TESTED = 32;

export function drawOf(mesh: Mesh, projection: Projection): Draw {
  const { end, spheres } = mesh;
  const frustum = new Frustum(projection);
  const ranges: number[] = [];
  for (let branchement = 0; branchement < end.length; ) {
    const small = end[branchement] - branchement < SMALLEST_TESTED;
    if (!small && !frustum.meets(spheres, branchement)) {
      branchement = end[branchement];
      continue;
    }
    const next = small ? end[branchement] : branchement + 1;
    if (ranges[ranges.length - 1] === GROUPS * branchement) ranges[ranges.length - 1] = GROUPS * next;
    else ranges.push(GROUPS * branchement, GROUPS * next);
    branchement = next;
  }
  return { mesh, projection, ranges };
}

/** The same picture in at most so many ranges: the gaps that hold the fewest vertices are drawn too. */
export function withFewRanges(draw: Draw, most: number): Draw {
  const { mesh, ranges } = draw;
  if (ranges.length <= 2 * most) return draw;
  // A gap is known by the place, in `ranges`, of the end that opens it.
  const sizeOf = (gap: number) => startOf(mesh, ranges[gap + 1], VERTICES) - startOf(mesh, ranges[gap], VERTICES);
  const kept = Array.from({ length: ranges.length / 2 - 1 }, (_, i) => 2 * i + 1)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, most - 1)
    .sort((a, b) => a - b);
  const bounds = kept.flatMap((gap) => [ranges[gap], ranges[gap + 1]]);
  return { ...draw, ranges: [ranges[0], ...bounds, ranges[ranges.length - 1]] };
}
