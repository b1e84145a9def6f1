// The ground itself, for what stands on it or points at it.
import { vec3 } from 'gl-matrix';
import { type Vec3, vector } from '../core/vector.ts';
import { Probe } from '../models/relief/probe.ts';
import type { PlanarMap } from '../models/relief/relief.ts';

/** In metres. */
export const EYE_HEIGHT = 1.7;
/** In metres. On a cliff the eye keeps this much over the ground that is within an arm's reach, and so out of the rock. */
const HEADROOM = 0.8;
const ARMS_REACH = [
  [1.3, 0],
  [-1.3, 0],
  [0, 1.3],
  [0, -1.3],
];

/** The highest of some maps and of the plane y = 0. */
export class Ground {
  private readonly probes: Probe[];

  constructor(maps: PlanarMap[] = []) {
    this.probes = maps.map((map) => new Probe(map));
  }

  altitudeAt(x: number, z: number): number {
    return Math.max(0, ...this.probes.map((probe) => probe.altitudeAt(x, z)));
  }

  /** How high a point is over it. */
  clearanceOf([x, y, z]: Vec3): number {
    return y - this.altitudeAt(x, z);
  }

  /** The altitude of the eye of someone who stands at (x, z). */
  eyeLevelAt(x: number, z: number): number {
    const around = ARMS_REACH.map(([east, south]) => HEADROOM + this.altitudeAt(x + east, z + south));
    return Math.max(EYE_HEIGHT + this.altitudeAt(x, z), ...around);
  }

  /** Where a ray first meets it, if that is within `reach` metres. */
  hit(origin: Vec3, direction: Vec3, reach: number): Vec3 | undefined {
    const point = vector();
    const clearanceAt = (distance: number) =>
      this.clearanceOf(vec3.scaleAndAdd(point, origin, direction, distance) as Vec3);
    let [clear, next] = [0, 0];
    for (let clearance = clearanceAt(0); clearance > 0; clearance = clearanceAt(next)) {
      if (next > reach) return undefined;
      clear = next;
      next += Math.max(clearance / 4, next / 200, 0.05);
    }
    while (next - clear > 1e-3) {
      const middle = (clear + next) / 2;
      if (clearanceAt(middle) > 0) clear = middle;
      else next = middle;
    }
    return [point[0], this.altitudeAt(point[0], point[2]), point[2]];
  }
}
