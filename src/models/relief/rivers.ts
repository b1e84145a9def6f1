import { mix, pow } from '../../core/elementary.ts';
import type { Drainage } from './drainage.ts';
import { firstLink, neighbourSteps } from './lattice.ts';
import type { Lattice, Relief } from './relief.ts';
import { turn } from './turn.ts';

/** The drained area from which a gully holds a river: a share of the map, but never less than a few vertices. */
export function sourceArea(rivers: number, area: number, vertices: number): number {
  return rivers > 0 ? area * Math.max(0.01 * pow(0.01, rivers), 3.5 / vertices) : Infinity;
}

/** Per vertex, the Strahler order of the edge that leaves it, or 0 where less than `source` drains through. */
export function strahlerOrders({ downstream, sequence, drained }: Drainage, source: number): Uint8Array {
  // Until a vertex's turn comes, these hold its greatest inflowing order, and whether that order came in twice.
  const order = new Uint8Array(sequence.length);
  const twice = new Uint8Array(sequence.length);
  for (let i = sequence.length - 1; i >= 0; i--) {
    const v = sequence[i];
    const receiver = downstream[v];
    order[v] = receiver < 0 || drained[v] < source ? 0 : Math.max(order[v] + twice[v], 1);
    if (order[v] === 0 || order[v] < order[receiver]) continue;
    twice[receiver] = order[v] === order[receiver] ? 1 : 0;
    order[receiver] = order[v];
  }
  return order;
}

/** Widths by order (§8.2.3.4). An order drains about four times the area of the one below, and is twice as wide. */
export function riverWidths(highestOrder: number, widest: number): number[] {
  return Array.from({ length: highestOrder + 1 }, (_, order) => (order ? widest / (1 << (highestOrder - order)) : 0));
}

/** Per vertex, the neighbour that brings it the most water, or −1. */
export function mainInflows({ downstream, drained }: Pick<Relief, 'downstream' | 'drained'>): Int32Array {
  const inflow = new Int32Array(downstream.length).fill(-1);
  for (let v = 0; v < downstream.length; v++) {
    const receiver = downstream[v];
    if (receiver >= 0 && (inflow[receiver] < 0 || drained[v] > drained[inflow[receiver]])) inflow[receiver] = v;
  }
  return inflow;
}

/** The vertices of the largest basin's main stem, from its outlet up to the divide. */
export function mainRiver(relief: Relief): number[] {
  const { drained } = relief;
  const inflow = mainInflows(relief);
  let outlet = 0;
  for (let v = 0; v < drained.length; v++) if (drained[v] > drained[outlet]) outlet = v;
  const stem = [];
  for (let v = outlet; v >= 0; v = inflow[v]) stem.push(v);
  return stem;
}

/** Slides rivers' vertices toward the middle of their neighbours, as far as the facets and the flow around allow. */
export function easeBends(lattice: Lattice, downstream: Int32Array, inflow: Int32Array, order: Uint8Array): void {
  const { position, links, columns, rows, width, depth } = lattice;
  const steps = neighbourSteps(lattice);
  const leastTurn = (0.25 * width * depth) / (columns * rows);
  const place = new Float32Array(3);
  const fits = (v: number) => {
    let previous = v + steps[31 - Math.clz32(links[v])];
    for (let left = links[v]; left; left &= left - 1) {
      const neighbour = v + steps[firstLink(left)];
      if (turn(position, place[0], place[2], neighbour, previous) < leastTurn) return false;
      if (downstream[neighbour] === v && position[3 * neighbour + 1] <= place[1]) return false;
      previous = neighbour;
    }
    return place[1] > position[3 * downstream[v] + 1];
  };
  for (let pass = 0; pass < 3; pass++) {
    for (let v = 0; v < order.length; v++) {
      if (order[v] === 0) continue;
      for (let share = 0.6; share > 0.1; share /= 2) {
        for (let axis = 0; axis < 3; axis++) {
          const middle = (position[3 * inflow[v] + axis] + position[3 * downstream[v] + axis]) / 2;
          place[axis] = mix(position[3 * v + axis], middle, share);
        }
        if (!fits(v)) continue;
        position.set(place, 3 * v);
        break;
      }
    }
  }
}
