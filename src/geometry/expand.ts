import { type Pose, poseVertices } from '../models/tree/rig.ts';
import { MeshBuilder } from './builder.ts';
import type { Geometry } from './geometry.ts';
import { joinMeshes } from './join.ts';
import type { Mesh } from './mesh.ts';
import { expandedLength, normalOfOrgan, type Organs, placeOrgan, templateAt } from './organs.ts';
import { shaded } from './paint.ts';

/** A geometry as one plain mesh, in a pose and with its organs spelt out, for whatever is not a renderer. */
export function expand({ mesh, bones, organs }: Geometry, pose?: Pose): Mesh {
  const positions = mesh.positions.slice();
  if (pose && bones) poseVertices(positions, mesh.positions, bones, 0, bones.length, pose);
  return organs ? joinMeshes({ ...mesh, positions }, meshOrgans(organs, pose)) : { ...mesh, positions };
}

function meshOrgans(organs: Organs, pose?: Pose): Mesh {
  const builder = new MeshBuilder();
  builder.expect(expandedLength(organs, 'shades'), builder.sheets, expandedLength(organs, 'triangles'));
  for (let copy = 0; copy < organs.frameOf.length; copy++) {
    const template = templateAt(organs, organs.kindOf[copy], organs.usualLevel);
    const { shades, triangles, veins } = template;
    const first = builder.allocate(shades.length);
    const normal = normalOfOrgan(organs, copy);
    placeOrgan(builder.positions, first, template, organs, copy, pose);
    for (let vertex = 0; vertex < shades.length; vertex++) {
      builder.dress(first + vertex, shaded(organs.paints[copy], shades[vertex]), normal, 0);
    }
    builder.sheets.append(triangles, first);
    builder.lines.append(veins, first);
  }
  return builder.finish();
}
