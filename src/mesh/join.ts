import { vec3 } from 'gl-matrix';
import { read, type Vec3, vector } from '../math/vector.ts';
import { enclose } from './builder.ts';
import { GROUPS, type Mesh } from './mesh.ts';

/** The mesh moved by `offset`. */
export function movedMesh(mesh: Mesh, offset: Vec3): Mesh {
  return {
    ...mesh,
    positions: mesh.positions.map((value, at) => value + offset[at % 3]),
    spheres: mesh.spheres.map((value, at) => (at % 4 === 3 ? value : value + offset[at % 4])),
  };
}

/** Two meshes as the subtrees of a new, empty branchement, so that the painter draws the farther one first. */
export function joinMeshes(first: Mesh, second: Mesh): Mesh {
  const firstEnds = first.starts.subarray(-4);
  const renumbered = (list: Uint32Array) => list.map((vertex) => vertex + first.paints.length);
  const centres = [first, second].map(({ spheres }) => read(vector(), spheres, 0));
  const around = first.spheres.slice(0, 4);
  enclose(around, 0, ...centres[1], second.spheres[3]);
  return {
    positions: joined(first.positions, second.positions),
    paints: joined(first.paints, second.paints),
    normals: joined(first.normals, second.normals),
    anchors: joined(first.anchors, second.anchors),
    faces: joined(first.faces, renumbered(second.faces)),
    sheets: joined(first.sheets, renumbered(second.sheets)),
    lines: joined(first.lines, renumbered(second.lines)),
    starts: joined(
      new Uint32Array(4 * GROUPS),
      first.starts.subarray(0, -4),
      second.starts.map((start, at) => start + firstEnds[at % 4]),
    ),
    end: joined(
      Int32Array.of(1 + first.end.length + second.end.length),
      first.end.map((end) => end + 1),
      second.end.map((end) => end + 1 + first.end.length),
    ),
    leans: joined(Float32Array.from(vec3.subtract(vector(), centres[0], centres[1])), first.leans, second.leans),
    spheres: joined(around, first.spheres, second.spheres),
    linePull: first.linePull,
    included: first.included + second.included,
  };
}

function joined<T extends Float32Array | Int32Array | Uint32Array>(...parts: T[]): T {
  const whole = new (parts[0].constructor as new (length: number) => T)(
    parts.reduce((sum, part) => sum + part.length, 0),
  );
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
