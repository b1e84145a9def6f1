import { firstLink, neighbourSteps, onBorder, squaredRun } from './lattice.ts';
import type { Lattice } from './relief.ts';

export interface Drainage {
  /** Per vertex: the neighbour that it drains to, or −1 at an outlet. */
  downstream: Int32Array;
  /** Every vertex, each after the one that it drains to. */
  sequence: Int32Array;
  /** Per vertex: the area that drains through it. */
  drained: Float32Array;
}

const WAITING = 1;
const FLOODED = 2;
/** Altitudes wait in this many first-in, first-out buckets, which is linear where a heap is not. */
const BUCKETS = 4096;

/**
 * Floods the map upward from its outlets: its border, and wherever `inland` is not positive. Each vertex drains to its
 * steepest neighbour among those already flooded, so that water always gets out: it crosses a flat by the shortest
 * way, and leaves a pit by its lowest pass.
 */
export function drain(lattice: Lattice, altitude: Float32Array, inland: Float32Array): Drainage {
  const { position, links } = lattice;
  const count = links.length;
  const steps = neighbourSteps(lattice);
  const downstream = new Int32Array(count);
  const sequence = new Int32Array(count);
  const state = new Uint8Array(count);
  const scale = (BUCKETS - 1) / (highest(altitude) || 1);
  // Each bucket is a linked list, whose head is stored after the vertices.
  const next = new Int32Array(count + BUCKETS).fill(-1);
  const last = new Int32Array(BUCKETS).map((_, bucket) => count + bucket);
  const enqueue = (v: number, lowest: number) => {
    const bucket = Math.max((altitude[v] * scale) | 0, lowest);
    next[last[bucket]] = v;
    last[bucket] = v;
    state[v] = WAITING;
  };

  const isOutlet = (v: number) => inland[v] <= 0 || onBorder(links[v]);
  for (let v = 0; v < count; v++) if (isOutlet(v)) enqueue(v, 0);
  for (let bucket = 0, done = 0; bucket < BUCKETS; bucket++) {
    for (let v = next[count + bucket]; v >= 0; v = next[v]) {
      let steepest = -Infinity;
      let receiver = -1;
      const drains = !isOutlet(v);
      for (let left = links[v]; left; left &= left - 1) {
        const neighbour = v + steps[firstLink(left)];
        if (state[neighbour] === 0) enqueue(neighbour, bucket);
        else if (drains && state[neighbour] === FLOODED) {
          // The slope's square, with its sign, ranks the same and needs no root.
          const fall = altitude[v] - altitude[neighbour];
          const slope = (fall * Math.abs(fall)) / squaredRun(position, v, neighbour);
          if (slope <= steepest) continue;
          steepest = slope;
          receiver = neighbour;
        }
      }
      downstream[v] = receiver;
      state[v] = FLOODED;
      sequence[done++] = v;
    }
  }

  const drained = new Float32Array(count).fill((lattice.width * lattice.depth) / count);
  for (let i = count - 1; i >= 0; i--) {
    const v = sequence[i];
    if (downstream[v] >= 0) drained[downstream[v]] += drained[v];
  }
  return { downstream, sequence, drained };
}

/** The greatest value, or 0 if none is positive. */
export function highest(values: Float32Array | Uint8Array): number {
  let top = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > top) top = values[i];
  return top;
}
