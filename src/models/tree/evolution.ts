// Trees from evolution matrices. The idea is Janey's; the algorithm is ours.
import { withRoom } from '../../core/buffers.ts';
import { hash, random } from '../../core/random.ts';
import type { TopologyParams } from './params.ts';
import { pick, requireFewBranchements, type Topology } from './topology.ts';

const SALT = { main: 0, side: 1, draw: 2 };

interface Tip {
  node: number;
  label: number;
  key: number;
}

/**
 * Fills an empty topology, generation by generation. At generation g each tip of label k ≤ g draws j from row k:
 * it forks into (k + 1, k + 1) if j = k, and otherwise goes on as k beside a shoot that sleeps until generation j.
 * Labels past the last row never branch.
 */
export function evolve(tree: Topology, { evolution, generations }: TopologyParams, rootKey: number): void {
  let schedule = new Float32Array(0);
  const sprout = (mother: number, label: number, key: number, generation: number): Tip => {
    const first = tree.count;
    const oldest = Math.min(generations, evolution.length);
    const node = tree.addEdge(mother, Math.max(1, oldest + 2 - label), key);
    schedule = withRoom(schedule, 2 * tree.count);
    const ageAt = (piece: number) => Math.max(0, generation - 1 + (piece - first) / (node + 1 - first)) / generations;
    for (let piece = first; piece <= node; piece++) {
      schedule[2 * piece] = ageAt(piece);
      schedule[2 * piece + 1] = ageAt(piece + 1);
    }
    return { node, label, key };
  };

  let tips = [sprout(0, 1, rootKey, 0)];
  let branchements = 0;
  for (let generation = 1; generation <= generations; generation++) {
    const awake = tips.filter(({ label }) => label <= generation && label <= evolution.length);
    tips = tips.filter(({ label }) => label > generation);
    branchements += awake.length;
    requireFewBranchements(branchements);
    for (const { node, label, key } of awake) {
      const drawn = 1 + pick(evolution[label - 1], random(key, SALT.draw));
      const forks = drawn === label;
      tips.push(
        sprout(node, forks ? label + 1 : label, hash(key, SALT.main), generation),
        sprout(node, forks ? label + 1 : drawn, hash(key, SALT.side), generation),
      );
    }
  }
  tree.schedule = schedule;
}
