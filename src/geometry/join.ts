import { joined } from '../core/buffers.ts';
import type { Mesh } from './mesh.ts';

export function joinMeshes(first: Mesh, second: Mesh): Mesh {
  const moved = (indices: Uint32Array) => indices.map((vertex) => vertex + first.paints.length);
  return {
    positions: joined(first.positions, second.positions),
    paints: joined(first.paints, second.paints),
    normals: joined(first.normals, second.normals),
    faces: joined(first.faces, moved(second.faces)),
    sheets: joined(first.sheets, moved(second.sheets)),
    lines: joined(first.lines, moved(second.lines)),
    linePull: first.linePull,
  };
}
