import { clamp } from '../../core/elementary.ts';
import { hash } from '../../core/random.ts';
import type { Lattice } from './relief.ts';
import { turn } from './turn.ts';

/** Bits of `links`. The opposite of direction d is d + 4. */
const EAST = 1;
export const SOUTH_EAST = 2;
const SOUTH = 4;
const SOUTH_WEST = 8;
const WEST = 16;
const NORTH_WEST = 32;
const NORTH = 64;
const NORTH_EAST = 128;

/** In cells. Below 0.5 no cell can fold over; this much hides the grid from rivers and ridges. */
const JITTER = 0.4;

/** Jittered points at altitude 0, each cell cut along its Delaunay diagonal. */
export function createLattice(columns: number, rows: number, width: number, depth: number, key: number): Lattice {
  const position = new Float32Array(3 * (columns + 1) * (rows + 1));
  const links = new Uint8Array((columns + 1) * (rows + 1));
  for (let row = 0, v = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++, v++) {
      const bits = hash(key, v);
      const eastward = column > 0 && column < columns ? (bits >> 16) / 32768 : 0;
      const southward = row > 0 && row < rows ? ((bits << 16) >> 16) / 32768 : 0;
      position[3 * v] = ((column + JITTER * eastward) / columns - 0.5) * width;
      position[3 * v + 2] = ((row + JITTER * southward) / rows - 0.5) * depth;
      links[v] = (column < columns ? EAST : 0) | (row < rows ? SOUTH : 0) | (column ? WEST : 0) | (row ? NORTH : 0);
    }
  }
  const lattice = { columns, rows, width, depth, position, links };
  for (let row = 0; row < rows; row++) {
    for (let v = row * (columns + 1), end = v + columns; v < end; v++) {
      cutCell(lattice, v, !inCircle(position, v, v + columns + 1, v + columns + 2, v + 1));
    }
  }
  return lattice;
}

/** Cuts the cell whose north-west corner is `v`: from that corner if `falling`, else between the other two. */
export function cutCell({ columns, links }: Lattice, v: number, falling: boolean): void {
  const south = v + columns + 1;
  const on = falling ? 0xff : 0;
  links[v] = (links[v] & ~SOUTH_EAST) | (on & SOUTH_EAST);
  links[south + 1] = (links[south + 1] & ~NORTH_WEST) | (on & NORTH_WEST);
  links[v + 1] = (links[v + 1] & ~SOUTH_WEST) | (~on & SOUTH_WEST);
  links[south] = (links[south] & ~NORTH_EAST) | (~on & NORTH_EAST);
}

/** What to add to a vertex's number to reach its neighbour, by bit of `links`. */
export function neighbourSteps({ columns }: Lattice): Int32Array {
  const stride = columns + 1;
  return Int32Array.of(1, stride + 1, stride, stride - 1, -1, -stride - 1, -stride, -stride + 1);
}

/** The place of the lowest bit that is set. Loops over neighbours clear that bit until none is left. */
export const firstLink = (links: number): number => 31 - Math.clz32(links & -links);

export const onBorder = (links: number): boolean => (~links & (EAST | SOUTH | WEST | NORTH)) !== 0;

/** The distance between two vertices on the map, ignoring altitude. */
export const run = (position: Float32Array, a: number, b: number): number => Math.sqrt(squaredRun(position, a, b));

export function squaredRun(position: Float32Array, a: number, b: number): number {
  const x = position[3 * a] - position[3 * b];
  const z = position[3 * a + 2] - position[3 * b + 2];
  return x * x + z * z;
}

/** Whether d lies inside the circle through the counter-clockwise triangle abc. */
function inCircle(position: Float32Array, a: number, b: number, c: number, d: number): boolean {
  const x = position[3 * d];
  const z = position[3 * d + 2];
  const lifted = (v: number) =>
    (position[3 * v] - x) * (position[3 * v] - x) + (position[3 * v + 2] - z) * (position[3 * v + 2] - z);
  return (
    lifted(a) * turn(position, x, z, b, c) +
      lifted(b) * turn(position, x, z, c, a) +
      lifted(c) * turn(position, x, z, a, b) >
    0
  );
}

/** The column or the row of vertices that is nearest a coordinate, on a map of that `extent` and so many `cells`. */
export const nearestLine = (metres: number, extent: number, cells: number): number =>
  clamp(Math.round((metres / extent + 0.5) * cells), 0, cells);
