import type { BranchOrder } from './branch-order.ts';
import { LISTS, type ListRange } from './lists.ts';
import type { Mesh } from './mesh.ts';
import { expandedLength, type Organs } from './organs.ts';

/** One thing at one level of detail, ready for either renderer. */
export interface Geometry {
  mesh: Mesh;
  organs?: Organs;
  /** A bone word for each vertex of the mesh. Without them, no pose moves it. */
  bones?: Int32Array;
  /** Needed by the painter, and lets a view leave out what it cannot see. Without it, the whole is always drawn. */
  order?: BranchOrder;
}

export const wholeOf = ({ mesh: { paints, faces, sheets, lines }, organs }: Geometry): ListRange => ({
  from: new Uint32Array(LISTS),
  to: Uint32Array.of(paints.length, faces.length, sheets.length, lines.length, organs?.frameOf.length ?? 0),
});

export const countVertices = ({ mesh, organs }: Geometry): number =>
  mesh.paints.length + expandedLength(organs, 'shades');

export const countTriangles = ({ mesh, organs }: Geometry): number =>
  (mesh.faces.length + mesh.sheets.length + expandedLength(organs, 'triangles')) / 3;
