// Passes over one value per vertex.
import { firstLink, neighbourSteps, run, squaredRun } from './lattice.ts';
import type { Lattice } from './relief.ts';

/** Crosses the lattice once each way, showing each vertex the neighbours that have already been passed. */
export function sweep(lattice: Lattice, visit: (v: number, neighbour: number) => void): void {
  const { links } = lattice;
  const steps = neighbourSteps(lattice);
  for (let v = 0; v < links.length; v++) {
    for (let left = links[v] & 0xf0; left; left &= left - 1) visit(v, v + steps[firstLink(left)]);
  }
  for (let v = links.length - 1; v >= 0; v--) {
    for (let left = links[v] & 0x0f; left; left &= left - 1) visit(v, v + steps[firstLink(left)]);
  }
}

/** Lowers values until none exceeds a neighbour's by more than `rate` times the distance between them. */
export function limitRise(lattice: Lattice, values: Float32Array, rate: number): void {
  const { position } = lattice;
  sweep(lattice, (v, neighbour) => {
    const rise = values[v] - values[neighbour];
    const allowed = rate * rate * squaredRun(position, v, neighbour);
    if (rise * Math.abs(rise) > allowed) values[v] = values[neighbour] + Math.sqrt(allowed);
  });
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
