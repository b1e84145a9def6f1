// Trees from ramification matrices, after Viennot, Eyrolles, Janey and Arquès (SIGGRAPH 1989). A segment is a run of
// edges of one order k: it bears side branches of lower orders, then ends in a fork (k − 1, k − 1).
import { hash, random, roundAtRandom } from '../../core/random.ts';
import type { TopologyParams } from './params.ts';
import { pick, requireFewBranchements, type Topology } from './topology.ts';

const SALT = { main: 0, side: 1, draw: 2, shuffle: 3, rounding: 100 };

/** Fills an empty topology, segment by segment, from the trunk outward. */
export function ramify(tree: Topology, params: TopologyParams, rootKey: number): void {
  const means = meanSideBranches(params.matrix, params.order || params.matrix.length);
  requireFewBranchements(expectedTerminals(means) - 1);

  // Segments waiting to be drawn, as mother node, order and key.
  const buds = [0, means.length, rootKey];
  const sides: number[] = [];
  for (let bud = 0; bud < buds.length; bud += 3) {
    const order = buds[bud + 1];
    let key = buds[bud + 2];
    let node = tree.addEdge(buds[bud], order, key);
    if (order === 1) continue;

    const draw = params.sampling === 'independent' ? drawIndependently : drawSteadily;
    const count = draw(sides, means[order - 1], key);
    if (params.sampling === 'steady') shuffle(sides, count, key);
    for (let side = 0; side < count; side++) {
      buds.push(node, sides[side], hash(key, SALT.side));
      key = hash(key, SALT.main);
      node = tree.addEdge(node, order, key);
    }
    buds.push(node, order - 1, hash(key, SALT.main), node, order - 1, hash(key, SALT.side));
    // A draw may be far larger than the mean that was checked.
    requireFewBranchements(buds.length / 6);
  }
}

/**
 * T(k, i) = P(k, i) / P(k, k) for k up to `strahler`: the side branches of order i on a segment of order k, then 1
 * for its fork. Past the matrix, its last row is repeated for ever larger side branches.
 */
function meanSideBranches(matrix: number[][], strahler: number): number[][] {
  return Array.from({ length: strahler }, (_, index) => {
    const row = matrix[Math.min(index, matrix.length - 1)];
    const forks = row[row.length - 1];
    return [...new Array<number>(index + 1 - row.length).fill(0), ...row.map((share) => share / forks)];
  });
}

/** N(1), from N(S) = 1 and N(j) = 2·N(j + 1) + Σ N(k)·T(k, j). */
function expectedTerminals(means: number[][]): number {
  const segments = new Float64Array(means.length).fill(1, -1);
  for (let k = means.length - 1; k > 0; k--) {
    segments[k - 1] += 2 * segments[k];
    for (let i = 0; i < k; i++) segments[i] += segments[k] * means[k][i];
  }
  return segments[0];
}

/** The paper's way: each node draws its biorder from the row, until a fork comes. Returns the number of sides. */
function drawIndependently(sides: number[], means: number[], key: number): number {
  const draws = hash(key, SALT.draw);
  for (let count = 0; ; count++) {
    const order = 1 + pick(means, random(draws, count));
    if (order === means.length) return count;
    sides[count] = order;
  }
}

/** Our way, which keeps the matrix but steadies the size: the mean number of each order, largest first. */
function drawSteadily(sides: number[], means: number[], key: number): number {
  let count = 0;
  for (let order = means.length - 1; order > 0; order--) {
    for (let left = roundAtRandom(means[order - 1], key, SALT.rounding + order); left > 0; left--) {
      sides[count++] = order;
    }
  }
  return count;
}

function shuffle(sides: number[], count: number, key: number): void {
  const draws = hash(key, SALT.shuffle);
  for (let last = count - 1; last > 0; last--) {
    const other = Math.floor(random(draws, last) * (last + 1));
    const side = sides[other];
    sides[other] = sides[last];
    sides[last] = side;
  }
}
