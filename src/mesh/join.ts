import { vec3 } from 'gl-matrix';
import { read, type Vec3, vector, write } from '../math/vector.ts';
import { enclose } from './builder.ts';
import { GROUPS, type Mesh } from './mesh.ts';

/**
 * Meshes as one, each moved by its offset. They hang from new, empty branchements, so that the painter draws the
 * farther ones first: three become ((a, b), c).
 */
export function joinMeshes(meshes: Mesh[], offsets: Vec3[] = meshes.map(() => vector())): Mesh {
  if (meshes.length === 1 && offsets[0].every((value) => value === 0)) return meshes[0];
  const joints = meshes.length - 1;
  const total = (count: (mesh: Mesh) => number) => meshes.reduce((sum, mesh) => sum + count(mesh), 0);
  const vertices = total(({ paints }) => paints.length);
  const branchements = joints + total(({ end }) => end.length);
  const whole: Mesh = {
    positions: new Float32Array(3 * vertices),
    paints: new Int32Array(vertices),
    normals: new Int32Array(vertices),
    anchors: new Int32Array(vertices),
    faces: new Uint32Array(total(({ faces }) => faces.length)),
    sheets: new Uint32Array(total(({ sheets }) => sheets.length)),
    lines: new Uint32Array(total(({ lines }) => lines.length)),
    starts: new Uint32Array(4 * (GROUPS * branchements + 1)),
    end: new Int32Array(branchements),
    leans: new Float32Array(3 * branchements),
    spheres: new Float32Array(4 * branchements),
    linePull: meshes[0].linePull,
    included: total(({ included }) => included),
  };
  let branchement = joints;
  for (const [i, mesh] of meshes.entries()) {
    copyInto(whole, branchement, mesh, offsets[i]);
    if (i > 0) fillJoint(whole, joints - i, branchement);
    branchement += mesh.end.length;
  }
  return whole;
}

/** Copies a mesh in as the subtree of `branchement`, after all that has been copied before. */
function copyInto(whole: Mesh, branchement: number, mesh: Mesh, offset: Vec3): void {
  const firstStart = 4 * GROUPS * branchement;
  const firsts = whole.starts.slice(firstStart, firstStart + 4);
  const [vertex, face, sheet, line] = firsts;
  copyAdding(whole.positions, 3 * vertex, mesh.positions, offset);
  whole.paints.set(mesh.paints, vertex);
  whole.normals.set(mesh.normals, vertex);
  whole.anchors.set(mesh.anchors, vertex);
  copyAdding(whole.faces, face, mesh.faces, [vertex]);
  copyAdding(whole.sheets, sheet, mesh.sheets, [vertex]);
  copyAdding(whole.lines, line, mesh.lines, [vertex]);
  copyAdding(whole.starts, firstStart, mesh.starts, firsts);
  copyAdding(whole.end, branchement, mesh.end, [branchement]);
  whole.leans.set(mesh.leans, 3 * branchement);
  copyAdding(whole.spheres, 4 * branchement, mesh.spheres, [...offset, 0]);
}

/** Makes `joint` the mother of the branchement after it and of `second`. */
function fillJoint({ end, leans, spheres }: Mesh, joint: number, second: number): void {
  const first = joint + 1;
  const centres = [first, second].map((daughter) => read(vector(), spheres.subarray(4 * daughter), 0));
  end[joint] = end[second];
  write(leans, joint, vec3.subtract(vector(), centres[0], centres[1]) as Vec3);
  spheres.copyWithin(4 * joint, 4 * first, 4 * first + 4);
  enclose(spheres, joint, ...centres[1], spheres[4 * second + 3]);
}

/** Copies `from` to a place in `to`, adding the `terms` to its numbers in turn. */
function copyAdding(to: { [at: number]: number }, first: number, from: ArrayLike<number>, terms: ArrayLike<number>) {
  for (let at = 0; at < from.length; at++) to[first + at] = from[at] + terms[at % terms.length];
}
