import { pow } from '../../core/elementary.ts';
import { edgeLength, type Skeleton, secondDaughter } from './skeleton.ts';

/** The Horton–Strahler analysis of a tree. Lists start at order 1; lengths are in metres. */
export interface TreeAnalysis {
  strahler: number;
  /** Nodes with two daughters. Plain bends do not count. */
  branchements: number;
  terminals: number;
  /** Row k holds the shares of biorders (k, 1) to (k, k − 1), then of forks: a valid `tree.topology.matrix`. */
  matrix: number[][];
  /** The same, as numbers of nodes, to pool over several trees. Row 1 counts the terminals. */
  biorders: number[][];
  /** How many segments (runs of edges of one order) there are of each order. */
  segments: number[];
  meanSegmentLength: number[];
  /** Horton's ratios of number and of length from one order to the next, as geometric means; null at order 1. */
  bifurcationRatio: number | null;
  lengthRatio: number | null;
  totalLength: number;
  height: number;
}

export function analyseTree(skeleton: Skeleton): TreeAnalysis {
  const { parent, end, position, thickness, order } = skeleton;
  const strahler = order[0];
  const biorders = Array.from({ length: strahler }, (_, row) => new Array<number>(row + 1).fill(0));
  const lengths = new Array<number>(strahler).fill(0);
  let lowest = position[1];
  let highest = lowest;
  for (let node = 1; node < parent.length; node++) {
    const k = order[node];
    const second = secondDaughter(end, node);
    if (second >= 0) biorders[k - 1][order[node + 1] < k ? k - 1 : order[second] - 1]++;
    else if (end[node] === node + 1) biorders[0][0]++;
    // An edge of no thickness only joins one of several roots to their common foot.
    if (thickness[node] > 0) lengths[k - 1] += edgeLength(skeleton, node);
    lowest = Math.min(lowest, position[3 * node + 1]);
    highest = Math.max(highest, position[3 * node + 1]);
  }

  // Every segment ends in one fork, or at order 1 in one terminal.
  const segments = biorders.map((row) => row[row.length - 1]);
  const meanSegmentLength = lengths.map((length, row) => length / segments[row]);
  return {
    strahler,
    branchements: segments[0] - 1,
    terminals: segments[0],
    matrix: biorders.map((row) => row.map((nodes) => nodes / sum(row))),
    biorders,
    segments,
    meanSegmentLength,
    bifurcationRatio: meanRatio(segments.toReversed()),
    lengthRatio: meanRatio(meanSegmentLength),
    totalLength: sum(lengths),
    height: highest - lowest,
  };
}

/** From one value to the next. Zeros at either end are left out, such as the root of a neuron that forks at once. */
function meanRatio(values: number[]): number | null {
  const first = values.findIndex((value) => value > 0);
  const last = values.findLastIndex((value) => value > 0);
  return last > first ? pow(values[last] / values[first], 1 / (last - first)) : null;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
