import type { BranchOrder } from './branch-order.ts';
import type { ListRange } from './lists.ts';
import { LISTS } from './lists.ts';
import type { Mesh } from './mesh.ts';

/** One thing at one level of detail, ready for either renderer. */
export interface Geometry {
  mesh: Mesh;
  /** Needed by the painter, and lets a view leave out what it cannot see. Without it, the whole is always drawn. */
  order?: BranchOrder;
}

export const wholeOf = ({ mesh }: Geometry): ListRange => ({
  from: new Uint32Array(LISTS),
  to: Uint32Array.of(mesh.paints.length, mesh.faces.length, mesh.sheets.length, mesh.lines.length),
});

export const countTriangles = ({ mesh }: Geometry): number => (mesh.faces.length + mesh.sheets.length) / 3;

export const countLines = ({ mesh }: Geometry): number => mesh.lines.length / 2;
