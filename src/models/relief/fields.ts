// Passes over one value per vertex.
import { firstLink, neighbourSteps, run, squaredRun } from './lattice.ts';
import type { Lattice } from './relief.ts';

/** The bits of `links` for the neighbours with lower numbers, and with higher ones. */
const EARLIER = 0xf0;
const LATER = 0x0f;

/** Crosses the lattice once each way, showing each vertex the neighbours that have already been passed. */
export function sweep(lattice: Lattice, visit: (v: number, neighbour: number) => void): void {
  const { links } = lattice;
  const steps = neighbourSteps(lattice);
  for (let v = 0; v < links.length; v++) {
    for (let left = links[v] & EARLIER; left; left &= left - 1) visit(v, v + steps[firstLink(left)]);
  }
  for (let v = links.length - 1; v >= 0; v--) {
    for (let left = links[v] & LATER; left; left &= left - 1) visit(v, v + steps[firstLink(left)]);
  }
}

/**
 * Lowers values until none exceeds a neighbour's by more than `rate` times the distance between them. It goes in the
 * order of `sweep`, but without a call for each edge, as erosion runs it at every round.
 */
export function limitRise(lattice: Lattice, values: Float32Array, rate: number): void {
  const { position, links } = lattice;
  const steps = neighbourSteps(lattice);
  for (let pass = 0; pass < 2; pass++) {
    const visited = pass === 0 ? EARLIER : LATER;
    for (let i = 0; i < links.length; i++) {
      const v = pass === 0 ? i : links.length - 1 - i;
      for (let left = links[v] & visited; left; left &= left - 1) {
        const neighbour = v + steps[firstLink(left)];
        const rise = values[v] - values[neighbour];
        const allowed = rate * rate * squaredRun(position, v, neighbour);
        if (rise * Math.abs(rise) > allowed) values[v] = values[neighbour] + Math.sqrt(allowed);
      }
    }
  }
}

/** The mean of each vertex's neighbours, the nearer ones counting for more. */
export function neighbourMeans(lattice: Lattice, values: Float32Array): Float32Array {
  const { position, links } = lattice;
  const steps = neighbourSteps(lattice);
  const means = new Float32Array(values.length);
  for (let v = 0; v < links.length; v++) {
    let sum = 0;
    let weights = 0;
    for (let left = links[v]; left; left &= left - 1) {
      const neighbour = v + steps[firstLink(left)];
      const weight = 1 / run(position, v, neighbour);
      sum += weight * values[neighbour];
      weights += weight;
    }
    means[v] = sum / weights;
  }
  return means;
}
