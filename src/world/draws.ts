// Which parts of a mesh one picture draws.
import { GROUPS, type Mesh } from '../mesh/mesh.ts';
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
