import { hash } from '../../core/random.ts';
import { cutBack } from './age.ts';
import { assemble } from './assemble.ts';
import { embed } from './embed.ts';
import { evolve } from './evolution.ts';
import { bolePieces, measureThicknesses, traceLineage } from './laws.ts';
import type { TreeParams } from './params.ts';
import { ramify } from './ramification.ts';
import type { Skeleton } from './skeleton.ts';
import { Topology } from './topology.ts';

/**
 * Grows a tree: its topology from a matrix, then the adult's geometry, then the part that exists at `params.age`.
 * The foot is at the origin, and the adult is exactly `params.height` high.
 */
export function growTree(params: TreeParams, seed: number): Skeleton {
  const tree = new Topology(params.geometry.bends, bolePieces(params.geometry));
  const sample = params.topology.model === 'evolution' ? evolve : ramify;
  sample(tree, params.topology, hash(seed, 0));

  const lineage = traceLineage(tree);
  const adult = {
    count: tree.count,
    parent: tree.parent,
    key: tree.key,
    position: embed(tree, lineage, params),
    thickness: measureThicknesses(tree, lineage, params),
  };
  return assemble(params.age < 1 ? cutBack(adult, tree, lineage, params) : adult);
}
