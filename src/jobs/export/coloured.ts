// From the renderers' meshes, which hold paints for one sun and one palette, to meshes that any engine can light.

import { vec3 } from 'gl-matrix';
import { read, type Vec3, vector, write } from '../../core/vector.ts';
import type { ColouredMesh } from '../../formats/glb.ts';
import { type Mesh, packedX, packedY, packedZ } from '../../geometry/mesh.ts';
import type { Inks } from './inks.ts';

/** The mesh's faces and sheets, without lines, unused vertices or triangles of no area. */
export function colouredMesh(name: string, mesh: Mesh, inks: Inks): ColouredMesh {
  const indices = outwardTriangles(mesh);
  const renumbered = new Int32Array(mesh.paints.length).fill(-1);
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at++) {
    if (renumbered[indices[at]] < 0) renumbered[indices[at]] = kept.push(indices[at]) - 1;
    indices[at] = renumbered[indices[at]];
  }

  const [positions, normals, colours] = [0, 1, 2].map(() => new Float32Array(3 * kept.length));
  const triple = vector();
  for (const [to, from] of kept.entries()) {
    write(positions, to, read(triple, mesh.positions, from));
    write(normals, to, unpack(triple, mesh.normals[from]));
    write(colours, to, inks.colourOf(mesh.paints[from]));
  }
  return { name, positions, normals, colours, indices, doubleSided: mesh.sheets.length > 0 };
}

/** Engines turn a sheet's normal round when they see its back, so its front must be the side that the normal is on. */
function outwardTriangles({ positions, normals, faces, sheets }: Mesh): Uint32Array {
  const triangles = new Uint32Array(faces.length + sheets.length);
  triangles.set(faces);
  triangles.set(sheets, faces.length);
  const kept = new Uint32Array(triangles.length);
  const [area, normal] = [vector(), vector()];
  let length = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    if (vec3.squaredLength(areaVector(area, positions, triangles, at)) === 0) continue;
    const turned = Number(at >= faces.length && vec3.dot(area, unpack(normal, normals[triangles[at + 2]])) < 0);
    kept[length++] = triangles[at + turned];
    kept[length++] = triangles[at + 1 - turned];
    kept[length++] = triangles[at + 2];
  }
  return kept.slice(0, length);
}

/** Normal to the triangle that starts at `at`, and twice as long as its area. */
function areaVector(out: Vec3, positions: Float32Array, triangles: Uint32Array, at: number): Vec3 {
  const [a, b, c] = [3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]];
  for (let axis = 0; axis < 3; axis++) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    out[axis] =
      (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
      (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
  }
  return out;
}

/** A unit vector, which points up if the packed one has no length. */
function unpack(out: Vec3, packed: number): Vec3 {
  vec3.normalize(out, vec3.set(out, packedX(packed), packed === 0 ? 1 : packedY(packed), packedZ(packed)));
  return out;
}
