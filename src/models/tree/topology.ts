import { withRoom } from '../../core/buffers.ts';
import { requireAtMost } from '../../core/input-error.ts';
import { hash } from '../../core/random.ts';

const MAX_BRANCHEMENTS = 1_000_000;
export const MAX_NODES = 4_000_000;
const BEND = 1000;

/** The entry for an order in a list that starts at order 1 and whose last entry serves all higher orders. */
export const atOrder = (list: readonly number[], order: number): number => list[Math.min(order, list.length) - 1];

export const requireFewBranchements = (count: number): void =>
  requireAtMost(MAX_BRANCHEMENTS, count, 'branchements', 'Lower the order or the generations, or fork more often.');

/**
 * A tree with no geometry yet. Node 0 is the foot and edge i ends at node i. Mothers come before their daughters,
 * and a main daughter before her sister.
 */
export class Topology {
  count = 1;
  parent = new Int32Array(1024).fill(-1, 0, 1);
  key = new Int32Array(1024);
  /** The order that the geometric laws read: Strahler's, or the evolution order. */
  order = new Uint8Array(1024);
  /** Into how many pieces bends cut the edge that each piece belongs to. */
  pieces = new Uint8Array(1024);
  /** The ages, from 0 to 1, at which each piece starts and stops growing, where the model says. */
  schedule?: Float32Array;
  /** The node at the top of the bole. */
  readonly boleTop: number;
  private readonly bends: readonly number[];
  private edges = 0;

  constructor(bends: readonly number[], bolePieces: number) {
    this.bends = bends.map(Math.round);
    this.boleTop = bolePieces;
  }

  /** Adds an edge, with the bends that its order calls for, and returns the node at its end. */
  addEdge(mother: number, order: number, key: number): number {
    const pieces = mother === 0 ? this.boleTop : 1 + atOrder(this.bends, order);
    this.edges++;
    if (this.count + pieces > this.parent.length) this.enlarge();
    for (let piece = 0; piece < pieces; piece++) {
      const node = this.count++;
      this.parent[node] = piece === 0 ? mother : node - 1;
      this.key[node] = piece === pieces - 1 ? key : hash(key, BEND + piece);
      this.order[node] = order;
      this.pieces[node] = pieces;
    }
    return this.count - 1;
  }

  private enlarge(): void {
    requireFewBranchements(Math.floor(this.edges / 2));
    requireAtMost(MAX_NODES, this.count, 'nodes', 'Ask for fewer bends, or a smaller tree.');
    const room = 2 * this.parent.length;
    this.parent = withRoom(this.parent, room);
    this.key = withRoom(this.key, room);
    this.order = withRoom(this.order, room);
    this.pieces = withRoom(this.pieces, room);
  }
}

/** The index that a uniform number in [0, 1) picks from a row of weights. */
export function pick(weights: readonly number[], uniform: number): number {
  let rest = uniform * weights.reduce((sum, weight) => sum + weight, 0);
  let picked = 0;
  for (let index = 0; index < weights.length && rest >= 0; index++) {
    if (weights[index] > 0) picked = index;
    rest -= weights[index];
  }
  return picked;
}
