// Ours: rock that breaks out of steep ground near the eye. The map's facets are divided, and the pieces pushed in and out
// along the normal. The map stays as it is underneath and hides what is pushed in, so no crack can open.
//
// Like the ground cover it lies on grids, each twice as coarse as the last and seen from twice as far.
import { vec3 } from 'gl-matrix';
import { createNoise3D } from 'simplex-noise';
import { clamp, mix, smoothstep } from '../../core/elementary.ts';
import { sequence } from '../../core/random.ts';
import { read, type Vec3, vector } from '../../core/vector.ts';
import type { PlanarMap } from './relief.ts';

export const OUTCROP_GRIDS = 6;
/** In metres. */
export const rangeOfOutcrops = (grid: number): number => 5.5 * (1 << grid);
/** The small facets along each side of a patch. */
export const PATCH_SIDE = 8;

/** A triangle of small facets, in rows that each have one more vertex than the last. */
export interface RockPatch {
  points: Vec3[];
  /** Per point: the metres by which it stands out of the map, and how far it is from a crevice (−1) toward an edge (1). */
  heights: number[];
  prominences: number[];
  /** Of the map under it. */
  normal: Vec3;
}

/** In metres: the longest side of a facet on the finest grid. */
const FINEST = 0.12;
/** A grid begins at this share of its range, a little before the finer one ends. */
const INNER = 0.4;
/** The wavelength and the height of each octave, in metres. */
const OCTAVES = [
  [17, 0.7],
  [6.5, 0.45],
  [2.4, 0.22],
  [0.9, 0.08],
  [0.33, 0.025],
];
/** By the height of the ground's normal: where the rock begins to show, and where it is all rock. */
const BARING = [0.84, 0.62];
/** In metres: how deep the rock lies where none of it shows. */
const BURIED = -1.5;

interface Corner {
  point: Vec3;
  normal: Vec3;
}

export function outcropsAround(map: PlanarMap, grid: number, eye: Vec3, seed: number): RockPatch[] {
  const { columns, rows, width, depth, triangles } = map;
  const range = rangeOfOutcrops(grid);
  const side = FINEST * (1 << grid);
  const displace = displacer(seed, side, (point) =>
    grid === OUTCROP_GRIDS - 1 ? smoothstep(range, 0.6 * range, vec3.distance(point, eye)) : 1,
  );
  const patches: RockPatch[] = [];

  const divide = (a: Corner, b: Corner, c: Corner) => {
    if (Math.min(a.normal[1], b.normal[1], c.normal[1]) > BARING[0]) return;
    const sides = [vec3.distance(a.point, b.point), vec3.distance(b.point, c.point), vec3.distance(c.point, a.point)];
    const longest = Math.max(...sides);
    const distance = vec3.distance(between(between(a, b, 0.5), c, 1 / 3).point, eye);
    if (distance - 0.6 * longest > range || (grid > 0 && distance + 0.6 * longest < INNER * range)) return;
    if (longest <= PATCH_SIDE * side) {
      patches.push(patchOf(a, b, c, displace));
      return;
    }
    // Halving the longest side turns even a cliff's slivers into plump triangles.
    const [from, to, apex] = [a, b, c, a, b].slice(sides.indexOf(longest));
    const middle = between(from, to, 0.5);
    divide(from, middle, apex);
    divide(middle, to, apex);
  };

  const cellsAround = (metres: number, extent: number, cells: number) =>
    [-1, 1].map((way) => clamp(Math.floor(((metres + way * range) / extent + 0.5) * cells) + way, 0, cells - 1));
  const [[west, east], [north, south]] = [cellsAround(eye[0], width, columns), cellsAround(eye[2], depth, rows)];
  // On a map that is finer than the grid, its own facets are detail enough.
  if (width / columns < 2 * side) return patches;
  for (let row = north; row <= south; row++) {
    for (let e = 6 * (row * columns + west); e < 6 * (row * columns + east + 1); e += 3) {
      divide(cornerAt(map, triangles[e]), cornerAt(map, triangles[e + 1]), cornerAt(map, triangles[e + 2]));
    }
  }
  return patches.filter(({ heights }) => Math.max(...heights) > 0);
}

/** A vertex, with the normal that its four neighbours give. */
function cornerAt({ columns, rows, position }: PlanarMap, v: number): Corner {
  const [column, row] = [v % (columns + 1), Math.floor(v / (columns + 1))];
  const span = (from: number, to: number) =>
    vec3.subtract(vector(), read(vector(), position, to), read(vector(), position, from));
  const eastward = span(v - +(column > 0), v + +(column < columns));
  const southward = span(v - (row > 0 ? columns + 1 : 0), v + (row < rows ? columns + 1 : 0));
  const normal = vec3.cross(vector(), southward, eastward) as Vec3;
  return { point: read(vector(), position, v), normal: vec3.normalize(normal, normal) as Vec3 };
}

const between = (from: Corner, to: Corner, share: number): Corner => ({
  point: vec3.lerp(vector(), from.point, to.point, share) as Vec3,
  normal: vec3.lerp(vector(), from.normal, to.normal, share) as Vec3,
});

function patchOf(a: Corner, b: Corner, c: Corner, displace: (corner: Corner, patch: RockPatch) => void): RockPatch {
  const patch: RockPatch = { points: [], heights: [], prominences: [], normal: a.normal };
  for (let row = 0; row <= PATCH_SIDE; row++) {
    const [left, right] = [between(a, b, row / PATCH_SIDE), between(a, c, row / PATCH_SIDE)];
    for (let place = 0; place <= row; place++) displace(between(left, right, row && place / row), patch);
  }
  return patch;
}

/** Octaves too fine for facets of this side are left out. `presenceAt` fades the last grid away. */
function displacer(seed: number, side: number, presenceAt: (point: Vec3) => number) {
  const noise = createNoise3D(sequence(seed));
  const octaves = OCTAVES.filter(([wavelength]) => wavelength > 1.5 * side);
  return ({ point, normal }: Corner, { points, heights, prominences }: RockPatch): void => {
    let height = mix(BURIED, 0.35, smoothstep(BARING[0], BARING[1], normal[1]) * presenceAt(point));
    let prominence = 0;
    for (const [wavelength, amplitude] of octaves) {
      // Cutting off the noise's peaks leaves flat blocks, and squeezing it leaves ledges.
      const step = clamp(
        2.2 * noise(point[0] / wavelength, (1.7 * point[1]) / wavelength, point[2] / wavelength),
        -1,
        1,
      );
      height += amplitude * step;
      prominence += step / octaves.length;
    }
    points.push([point[0] + height * normal[0], point[1] + height * normal[1], point[2] + height * normal[2]]);
    heights.push(height);
    prominences.push(prominence);
  };
}
