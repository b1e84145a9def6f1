// Ours: the beds that rivers lie in. The map is too coarse to hold a bank, so it is only dug clear of the water.
import { clamp, hypot, mix, pow } from '../../core/elementary.ts';
import { highest } from './drainage.ts';
import { firstLink, neighbourSteps, run } from './lattice.ts';
import type { Lattice, Relief } from './relief.ts';

type Channels = NonNullable<Relief['channels']>;

/** In metres: how far the water lies under the ground that it has cut into. */
const INCISION = 0.3;
/** A river's width grows as this power of the area that it drains. */
const WIDENING = 0.45;

/** In metres, of the river's edge that leaves a vertex. */
export const breadthAt = ({ channels, riverWidths, order }: Relief, v: number): number =>
  channels ? channels.width[v] : riverWidths[order[v]];

/** Whether a vertex is under a lake, or next to one that is. */
export function isByLake({ columns }: Lattice, flood: Float32Array, v: number): boolean {
  const row = columns + 1;
  return [0, 1, -1, row, -row, row + 1, row - 1, 1 - row, -1 - row].some((step) => flood[v + step] > 0);
}

/** Lowers the relief under its rivers, whose beds still run downhill. `sequence` has each vertex after its receiver. */
export function digChannels(relief: Relief, sequence: Int32Array, widest: number): Channels {
  const { position, order, downstream, drained, flood } = relief;
  const channels = { level: new Float32Array(order.length), width: new Float32Array(order.length) };
  const { level, width } = channels;
  const greatest = highest(drained);
  const rivers: number[] = [];
  const beds = new Float32Array(order.length);
  for (let at = 0; at < sequence.length; at++) {
    if (order[sequence[at]] > 0) rivers.push(sequence[at]);
    beds[at] = position[3 * at + 1];
  }
  const levelAt = (v: number) => flood?.[v] || Math.max(position[3 * v + 1] - INCISION, 0.5 * position[3 * v + 1]);
  for (const v of rivers) {
    const below = downstream[v];
    width[v] = widest * pow(drained[v] / greatest, WIDENING);
    if (order[below] === 0) {
      level[below] = Math.max(levelAt(below), 0);
      width[below] = Math.max(width[below], width[v]);
    }
    level[v] = Math.max(levelAt(v), level[below]);
  }

  const steps = neighbourSteps(relief);
  for (const v of rivers) {
    if (flood?.[v]) continue;
    digAlong(relief, channels, v, beds);
    // In a gully the sides close in at once, so its floor goes deeper.
    let steepest = 0;
    for (let left = relief.links[v]; left; left &= left - 1) {
      const side = v + steps[firstLink(left)];
      if (order[side] === 0)
        steepest = Math.max(steepest, (position[3 * side + 1] - level[v]) / run(position, v, side));
    }
    beds[v] = Math.min(beds[v], Math.max(level[v] - Math.min(steepest, 1) * (0.5 * width[v] + 1), 0.5 * level[v]));
  }
  for (let at = sequence.length - 1; at >= 0; at--) {
    const v = sequence[at];
    const below = downstream[v];
    if (below >= 0 && beds[v] < position[3 * v + 1] && !flood?.[v] && !flood?.[below])
      beds[below] = Math.min(beds[below], beds[v] - 1e-6 * Math.abs(beds[v]));
  }
  for (let v = 0; v < beds.length; v++) position[3 * v + 1] = beds[v];
  return channels;
}

/** Lowers the vertices that are under the edge that leaves `v`, or nearly. A lake's rim is left whole. */
function digAlong(relief: Relief, { level, width }: Channels, v: number, beds: Float32Array): void {
  const { position, downstream, columns, rows, flood, order } = relief;
  const below = downstream[v];
  const cell = relief.width / columns;
  const reach = 0.5 * width[v] + Math.min(0.5 * width[v], 0.35 * cell);
  const depth = 0.35 + Math.min(0.02 * width[v], 0.6);
  const cells = Math.ceil(reach / cell) + 1;
  const [column, row] = [v % (columns + 1), Math.floor(v / (columns + 1))];
  const alongX = position[3 * below] - position[3 * v];
  const alongZ = position[3 * below + 2] - position[3 * v + 2];
  for (let r = Math.max(row - cells, 0); r <= Math.min(row + cells, rows); r++) {
    for (let c = Math.max(column - cells, 0); c <= Math.min(column + cells, columns); c++) {
      const near = r * (columns + 1) + c;
      const x = position[3 * near] - position[3 * v];
      const z = position[3 * near + 2] - position[3 * v + 2];
      const share = clamp((x * alongX + z * alongZ) / (alongX * alongX + alongZ * alongZ), 0, 1);
      if (hypot(x - share * alongX, z - share * alongZ) > reach) continue;
      if (flood && order[near] === 0 && isByLake(relief, flood, near)) continue;
      const water = mix(level[v], level[below], share);
      // Dry land stays over the sea, or the shore would creep up the valley.
      if (water > 0) beds[near] = Math.min(beds[near], Math.max(water - depth, 0.5 * water));
    }
  }
}
