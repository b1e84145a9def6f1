// A bare crown, drawn as an artist would: the longest limbs first, each a clean line, and none where it would clot.
import { hypot } from '../../core/elementary.ts';
import type { Vec3 } from '../../core/vector.ts';
import { type Branch, ringsAt } from '../../geometry/branches.ts';
import type { Grid } from './grid.ts';

/** Branches, and where a sprite shows a point of them. */
export interface Limbs {
  branches: Branch[];
  pixelsPerMetre: number;
  placeOf(point: Vec3): [x: number, y: number];
}

/** In pixels: the shortest branch that is drawn, the coarseness of its bends, and how far it may run beside its mother. */
const SHORTEST = 2.5;
const COARSENESS = 12;
const ROOTED = 2;
/** A branch is left out if more than this share of it would touch other wood. */
const CROWDED = 0.3;

export function addLimbs(grid: Grid, shape: Uint8Array, { branches, pixelsPerMetre, placeOf }: Limbs): void {
  const drawn = new Set<Branch | undefined>([undefined]);
  const longest = branches
    .filter(({ weight }) => weight * pixelsPerMetre > SHORTEST)
    .sort((a, b) => b.weight - a.weight);
  for (const branch of longest) {
    if (!drawn.has(branch.mother)) continue;
    const line = lineThrough(
      grid,
      ringsAt(branch, COARSENESS / pixelsPerMetre).map(({ centre }) => placeOf(centre)),
    );
    const added = line.filter((at) => !shape[at]);
    const touching = added.slice(ROOTED - 1).filter((at) => grid.neighbours(at, 8).some((next) => shape[next]));
    const isHidden = added.length === 0 && line.length > SHORTEST;
    if (branch.mother && !isHidden && (added.length < ROOTED || touching.length > CROWDED * added.length)) continue;
    for (const at of added) shape[at] = 1;
    drawn.add(branch);
  }
}

/** One pixel wide, with no pixel in a corner. */
function lineThrough(grid: Grid, points: number[][]): number[] {
  const pixels: number[][] = [];
  for (const [at, [x, y]] of points.entries()) {
    const [fromX, fromY] = points[Math.max(at - 1, 0)];
    const steps = Math.ceil(2 * hypot(x - fromX, y - fromY)) || 1;
    for (let step = 1; step <= steps; step++) {
      const pixel = [fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps].map(Math.floor);
      const gapTo = (back: number) =>
        Math.max(...pixel.map((own, axis) => Math.abs(own - (pixels.at(-back)?.[axis] ?? -9))));
      if (gapTo(1) === 0) continue;
      if (gapTo(2) <= 1) pixels.pop();
      pixels.push(pixel);
    }
  }
  return pixels.map(([x, y]) => grid.step(0, x, y)).filter((at) => at >= 0);
}
