import FlatQueue from 'flatqueue';
import type { Grid } from './grid.ts';

/** Islands and holes of fewer pixels than these read as dirt. */
const LEAST_ISLAND = 5;
const LEAST_HOLE = 3;

/** Removes the specks around a shape of ones, and fills its pinholes. Its largest piece always stays. */
export function tidyShape(grid: Grid, shape: Uint8Array, brush = 1): void {
  const islands = grid.regions((at) => shape[at] === 1, 8).sort((a, b) => b.length - a.length);
  for (const island of islands.slice(1))
    if (island.length < LEAST_ISLAND * Math.max(brush, 1)) for (const at of island) shape[at] = 0;
  for (const hole of grid.regions((at) => shape[at] === 0, 8)) {
    if (hole.length < LEAST_HOLE * brush) for (const at of hole) shape[at] = 1;
  }
}

/**
 * Joins every floating piece of a shape to the tree's foot with a line, along the way that is most covered (Dijkstra's
 * algorithm): that is where the limb runs that was too thin to show.
 */
export function attachToFoot(grid: Grid, shape: Uint8Array, cover: Float32Array, foot: number): void {
  const costs = new Float64Array(grid.size).fill(Infinity);
  const toward = new Int32Array(grid.size).fill(-1);
  const queue = new FlatQueue<number>();
  costs[foot] = 0;
  for (let at: number | undefined = foot; at !== undefined; at = queue.pop()) {
    for (const next of grid.neighbours(at, 8)) {
      if (costs[next] < Infinity) continue;
      costs[next] = costs[at] + (shape[next] ? 1 : 1 / cover[next]);
      if (costs[next] === Infinity) continue;
      toward[next] = at;
      queue.push(next, costs[next]);
    }
  }
  for (const start of shape.keys()) {
    for (let at = shape[start] ? toward[start] : -1; at >= 0 && !shape[at]; at = toward[at]) shape[at] = 1;
  }
}

/** Among these pixels, gives each patch of one colour that is no larger than the brush the commonest colour around it. */
export function mergeStrays(grid: Grid, indices: Uint8Array, pixels: number[], brush = 1): void {
  const inked = new Uint8Array(grid.size);
  for (const at of pixels) inked[at] = 1;
  const largest = Math.max(1, brush * Math.sqrt(brush));
  for (const first of pixels) {
    const [patch, around]: number[][] = [[first], []];
    for (let i = 0; i < patch.length && patch.length <= largest; i++) {
      for (const next of grid.neighbours(patch[i], 8)) {
        if (inked[next] && indices[next] !== indices[first]) around.push(indices[next]);
        else if (inked[next] && !patch.includes(next)) patch.push(next);
      }
    }
    if (patch.length > largest || around.length === 0) continue;
    const votes = around.map((index) => around.filter((other) => other === index).length);
    for (const at of patch) indices[at] = around[votes.indexOf(Math.max(...votes))];
  }
}
