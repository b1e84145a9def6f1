import { clamp, cos, hypot, sin } from '../../core/elementary.ts';
import type { Vec3 } from '../../core/vector.ts';
import { breadthAt } from './channels.ts';
import { sweep } from './fields.ts';
import { nearestLine } from './lattice.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';

const GOLDEN_ANGLE = 2.39996;

/** How far any point is from the water, in a time that does not depend on how far that is. */
export class Banks {
  /** Per vertex: the metres to the nearest river's bank, lake or sea; negative in a river. */
  readonly distances: Float32Array;
  /** Per vertex: the upper vertex of that river's edge, or that vertex of a lake or the sea; −1 on a map with neither. */
  private readonly nearest: Int32Array;
  private readonly relief: Relief;

  constructor(relief: Relief) {
    const { position, order, width, depth, flood } = relief;
    this.relief = relief;
    const nearest = new Int32Array(order.length).fill(-1);
    const distances = new Float32Array(order.length).fill(width + depth);
    for (let v = 0; v < order.length; v++) {
      if (order[v] === 0 && position[3 * v + 1] > 0 && !flood?.[v]) continue;
      nearest[v] = v;
      distances[v] = this.toWater(v, position[3 * v], position[3 * v + 2]);
    }
    sweep(relief, (v, neighbour) => {
      const water = nearest[neighbour];
      if (water < 0 || water === nearest[v]) return;
      const distance = this.toWater(water, position[3 * v], position[3 * v + 2]);
      if (distance >= distances[v]) return;
      distances[v] = distance;
      nearest[v] = water;
    });
    this.nearest = nearest;
    this.distances = distances;
  }

  /** The metres from (x, z) to the nearest river's bank, among those that are the nearest water to a vertex close by. */
  toRiver(x: number, z: number): number {
    const { columns, rows, width, depth, order } = this.relief;
    const column = nearestLine(x, width, columns);
    const row = nearestLine(z, depth, rows);
    let least = Infinity;
    for (let r = Math.max(row - 2, 0); r <= Math.min(row + 2, rows); r++) {
      for (let c = Math.max(column - 2, 0); c <= Math.min(column + 2, columns); c++) {
        const water = this.nearest[r * (columns + 1) + c];
        if (water >= 0 && order[water] > 0) least = Math.min(least, this.toWater(water, x, z));
      }
    }
    return least;
  }

  /** The ground at (x, z) if it is dry, or else the first dry ground on a spiral out from there. */
  dryGroundNear(x: number, z: number, hasSea: boolean): Vec3 | undefined {
    const { relief } = this;
    const probe = new Probe(relief);
    for (let step = 0, radius = 0; radius < relief.width + relief.depth; step++, radius = 1.02 * radius + 0.2) {
      const east = x + radius * cos(GOLDEN_ANGLE * step);
      const south = z + radius * sin(GOLDEN_ANGLE * step);
      const y = probe.altitudeAt(east, south);
      if ((y > 0 ? !probe.isInLake : !hasSea) && this.toRiver(east, south) > 1) return [east, y, south];
    }
    return undefined;
  }

  /** From (x, z) to the bank of the river's edge that leaves `v`, or to `v` itself if that is in a lake or the sea. */
  private toWater(v: number, x: number, z: number): number {
    const { position, downstream, order } = this.relief;
    const offX = x - position[3 * v];
    const offZ = z - position[3 * v + 2];
    if (order[v] === 0) return hypot(offX, offZ);
    const alongX = position[3 * downstream[v]] - position[3 * v];
    const alongZ = position[3 * downstream[v] + 2] - position[3 * v + 2];
    const share = clamp((offX * alongX + offZ * alongZ) / (alongX * alongX + alongZ * alongZ), 0, 1);
    return hypot(offX - share * alongX, offZ - share * alongZ) - breadthAt(this.relief, v) / 2;
  }
}
