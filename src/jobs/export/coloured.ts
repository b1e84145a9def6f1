// From the renderers' meshes, which hold paints for one sun and one palette, to meshes that any engine can light.

import { vec3 } from 'gl-matrix';
import { pow } from '../../core/elementary.ts';
import { read, type Vec3, vector, write } from '../../core/vector.ts';
import type { ColouredMesh } from '../../formats/glb.ts';
import { type Mesh, pack, packedX, packedY, packedZ } from '../../geometry/mesh.ts';
import { ambientOf, directOf, MATERIAL_MASK, RAMP_MASK } from '../../geometry/paint.ts';
import { CELLS, placeInTable, type Shading } from '../../models/palette/shading.ts';

/** The share of direct sun that is baked into a colour, beside the ambient light that darkens a crown's depths. */
const MEAN_SUN = 0.6;

/** The mesh's faces and sheets, without lines, unused vertices or triangles of no area. */
export function colouredMesh(
  name: string,
  mesh: Mesh,
  materials: ArrayLike<number>,
  { table, palette }: Shading,
): ColouredMesh {
  const indices = outwardTriangles(mesh);
  const renumbered = new Int32Array(mesh.paints.length).fill(-1);
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at++) {
    if (renumbered[indices[at]] < 0) renumbered[indices[at]] = kept.push(indices[at]) - 1;
    indices[at] = renumbered[indices[at]];
  }

  const [positions, normals, colours] = [0, 1, 2].map(() => new Float32Array(3 * kept.length));
  const linear = Float32Array.from(palette, linearLight);
  const triple = vector();
  for (const [to, from] of kept.entries()) {
    write(positions, to, read(triple, mesh.positions, from));
    write(normals, to, unpack(triple, mesh.normals[from]));
    const paint = mesh.paints[from];
    const light = Math.min(Math.floor(ambientOf(paint) + MEAN_SUN * directOf(paint)), 255);
    const entry = table[placeInTable(materials[paint & MATERIAL_MASK] & RAMP_MASK, 0, light, CELLS / 2)];
    write(colours, to, read(triple, linear, entry));
  }
  return { name, positions, normals, colours, indices, doubleSided: mesh.sheets.length > 0 };
}

/** Gives every corner of a face a paint, and the mean normal of the faces around it. */
export function smoothed(mesh: Mesh): Mesh {
  const { faces, positions } = mesh;
  const paints = mesh.paints.slice();
  const sums = new Float64Array(positions.length);
  const normal = vector();
  for (let at = 0; at < faces.length; at += 3) {
    areaVector(normal, positions, faces, at);
    // The cap under the trunk is never seen, and would darken the foot.
    if (positions[3 * faces[at + 2] + 1] <= 0 && normal[1] < 0) vec3.scale(normal, normal, 1e-6);
    for (let corner = at; corner < at + 3; corner++) {
      paints[faces[corner]] ||= paints[faces[at + 2]];
      for (let axis = 0; axis < 3; axis++) sums[3 * faces[corner] + axis] += normal[axis];
    }
  }
  const normals = mesh.normals.map((_, vertex) => {
    vec3.normalize(normal, read(normal, sums, vertex));
    return pack(normal[0], normal[1], normal[2]);
  });
  return { ...mesh, paints, normals };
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

/** Linear light for an 8-bit sRGB channel. */
function linearLight(channel: number): number {
  const value = channel / 255;
  return value <= 0.04045 ? value / 12.92 : Math.min(1, pow((value + 0.055) / 1.055, 2.4));
}
