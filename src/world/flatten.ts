import { expand } from '../geometry/expand.ts';
import { joinMeshes } from '../geometry/join.ts';
import type { Mesh } from '../geometry/mesh.ts';
import type { Instances, Scenery } from './scenery.ts';
import type { Poses } from './world.ts';

/** The instances of a scenery, from their finest levels, as one mesh in the world's axes. None may be turned. */
export function flatten({ prototypes, instances }: Scenery, poses: Poses = []): Mesh {
  const meshes = Array.from(instances?.prototypeOf ?? [], (prototype, instance): Mesh => {
    const { levels } = prototypes[prototype];
    const mesh = expand(levels[levels.length - 1].geometry, poses[prototype]);
    const placement = (instances as Instances).placements.subarray(4 * instance);
    return { ...mesh, positions: mesh.positions.map((value, at) => value * placement[3] + placement[at % 3]) };
  });
  return meshes.reduce(joinMeshes);
}
