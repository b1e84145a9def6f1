import { SOUTH_EAST } from './lattice.ts';
import type { Lattice, PlanarMap } from './relief.ts';

export const nextHalfedge = (e: number): number => (e % 3 === 2 ? e - 2 : e + 1);
export const previousHalfedge = (e: number): number => (e % 3 === 0 ? e + 2 : e - 1);

/**
 * Lists a lattice's facets and pairs their half-edges. A cell's corners and sides are counted counter-clockwise:
 *
 *     0 ─3─ 3
 *     0     2      Its facets are corners (0, 1, 2) and (2, 3, 0), or, with the other diagonal, those plus one.
 *     1 ─1─ 2
 */
export function triangulate(lattice: Lattice): PlanarMap {
  const { columns, rows, links } = lattice;
  const triangles = new Uint32Array(6 * columns * rows);
  const halfedges = new Int32Array(triangles.length).fill(-1);
  const corners = Int32Array.of(0, columns + 1, columns + 2, 1, 0);
  const shift = (v: number) => (links[v] & SOUTH_EAST ? 0 : 1);
  const halfedgeOn = (cell: number, v: number, side: number) => {
    const place = (side - shift(v)) & 3;
    return 6 * cell + place + (place >> 1);
  };
  const pair = (a: number, b: number) => {
    halfedges[a] = b;
    halfedges[b] = a;
  };
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      const v = cell + row;
      const first = shift(v);
      const e = 6 * cell;
      triangles[e] = triangles[e + 5] = v + corners[first];
      triangles[e + 1] = v + corners[first + 1];
      triangles[e + 2] = triangles[e + 3] = v + corners[first + 2];
      triangles[e + 4] = v + corners[first + 3];
      pair(e + 2, e + 5);
      if (column > 0) pair(halfedgeOn(cell, v, 0), halfedgeOn(cell - 1, v - 1, 2));
      if (row > 0) pair(halfedgeOn(cell, v, 3), halfedgeOn(cell - columns, v - columns - 1, 1));
    }
  }
  return { ...lattice, triangles, halfedges };
}
