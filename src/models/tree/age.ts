// Ours: a young tree is the adult without the edges that have not sprouted yet, so that growth never reshuffles it.
import { mix, pow } from '../../core/elementary.ts';
import type { Draft } from './assemble.ts';
import type { Lineage } from './laws.ts';
import type { TreeParams } from './params.ts';
import { edgeLength } from './skeleton.ts';
import type { Topology } from './topology.ts';

/** How far along its schedule a tree of age 0 already is: a sapling, not a seed. */
const SAPLING = 0.2;
/** A sapling's edges over the same edges in the adult. The bole lengthens most, as if it shed its low branches. */
const YOUNG_LENGTH = { crown: 0.35, bole: 0.25 };
/** The slowest that a branch grows, relative to the trunk. */
const SLOWEST = 0.55;
/** Leonardo's exponent, by which an edge thickens as it comes to bear its terminals. */
const THICKENING = 2.6;

/** The part of the adult that has grown by `params.age`. */
export function cutBack(adult: Draft, tree: Topology, { terminals }: Lineage, params: TreeParams): Draft {
  const { count, parent } = adult;
  const { age } = params;
  const schedule = tree.schedule ?? scheduleByLength(adult, tree.boleTop);
  // Generations pass evenly. Otherwise branches come fastest in youth, so that a young crown is already full.
  const now = mix(SAPLING, 1, tree.schedule ? age : age * (1.6 - 0.6 * age));

  const young = {
    count: 1,
    parent: new Int32Array(count).fill(-1, 0, 1),
    key: adult.key.slice(0, count),
    position: new Float32Array(3 * count),
    thickness: new Float32Array(count),
    maturity: new Float32Array(count),
  };
  const place = new Int32Array(count);
  const grown = new Float32Array(count);
  for (let node = 1; node < count; node++) {
    const start = schedule[2 * node];
    if (start >= now) continue;
    grown[node] = Math.min(1, (now - start) / (schedule[2 * node + 1] - start));
    const at = young.count++;
    const mother = place[parent[node]];
    place[node] = at;
    young.parent[at] = mother;
    young.key[at] = adult.key[node];
    const share = grown[node] * mix(node > tree.boleTop ? YOUNG_LENGTH.crown : YOUNG_LENGTH.bole, 1, age);
    for (let axis = 0; axis < 3; axis++) {
      const step = adult.position[3 * node + axis] - adult.position[3 * parent[node] + axis];
      young.position[3 * at + axis] = young.position[3 * mother + axis] + share * step;
    }
    young.position[3 * at + 1] = Math.max(young.position[3 * at + 1], 0.5 * young.position[3 * mother + 1]);
  }

  // Terminals and orders are counted with each new edge in proportion to its growth, so neither jumps.
  const borne = new Float32Array(count);
  const { maturity } = young;
  const slender = mix(YOUNG_LENGTH.crown, 1, age);
  for (let node = count - 1; node > 0; node--) {
    if (grown[node] === 0) continue;
    const at = place[node];
    const mother = young.parent[at];
    borne[at] = Math.max(borne[at], grown[node]);
    borne[mother] += borne[at];
    maturity[at] = Math.max(maturity[at], grown[node]);
    maturity[mother] = joinOrders(maturity[mother], maturity[at]);
    const filled = pow(borne[at] / terminals[node], 1 / THICKENING);
    young.thickness[at] = adult.thickness[node] * filled * slender;
  }
  young.thickness[0] = (adult.thickness[0] * young.thickness[1]) / adult.thickness[1];
  return young;
}

/** Strahler's rule for whole orders, and continuous between them. 0 stands for no daughter. */
const joinOrders = (a: number, b: number): number => Math.max(a, b) + Math.max(0, Math.min(a, b, 1 - Math.abs(a - b)));

/** When each edge starts and stops growing: every tip advances steadily, fast enough to arrive by age 1. */
function scheduleByLength(adult: Draft, boleTop: number): Float32Array {
  const { count, parent } = adult;
  const length = new Float64Array(count);
  const farthest = new Float64Array(count);
  for (let node = count - 1; node > boleTop; node--) {
    // Short edges take more than their share of the time, which brings twigs on early.
    length[node] = 1e-6 + Math.sqrt(edgeLength(adult, node));
    farthest[parent[node]] = Math.max(farthest[parent[node]], farthest[node] + length[node]);
  }
  const schedule = new Float32Array(2 * count);
  for (let node = boleTop + 1; node < count; node++) {
    const start = schedule[2 * parent[node] + 1];
    const speed = Math.max(SLOWEST * farthest[boleTop], (farthest[node] + length[node]) / (1 - start));
    schedule[2 * node] = start;
    schedule[2 * node + 1] = start + length[node] / speed;
  }
  return schedule;
}
