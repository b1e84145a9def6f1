import { InputError } from '../../core/input-error.ts';
import { hash } from '../../core/random.ts';
import { assemble } from './assemble.ts';
import type { Skeleton } from './skeleton.ts';

/** Any rooted tree in space: its nodes in any order, each with any number of daughters. */
export interface RootedTree {
  /** Each node's mother, and −1 for the one root. */
  parent: ArrayLike<number>;
  /** x, y, z per node. */
  position: ArrayLike<number>;
  /** The diameter of the edge that ends at each node; at the root, the foot's. */
  thickness: ArrayLike<number>;
}

/**
 * Makes a skeleton of any rooted tree, the same whatever the order of its nodes. A node with more than two daughters
 * becomes a chain of edges of no length, which the daughters leave from the least to the greatest. The node's order
 * is then Strahler's for any degree: that of its greatest daughter, plus 1 if two or more have it.
 */
export function arrangeSkeleton(tree: RootedTree): Skeleton {
  const { root, daughters } = rankDaughters(tree);
  const source = [root];
  const parent = [-1];
  const key = [0];
  const thickness = [tree.thickness[root]];
  const add = (node: number, mother: number, salt: number, diameter: number): number => {
    source.push(node);
    key.push(hash(key[mother], salt));
    thickness.push(diameter);
    return parent.push(mother) - 1;
  };

  // The foot bears a single edge, so any other root hangs from it by an edge of no length.
  const pending = [daughters[root].length === 1 ? 0 : add(root, 0, 0, tree.thickness[root])];
  for (const start of pending) {
    const node = source[start];
    const ranked = daughters[node];
    let mother = start;
    for (let rank = ranked.length - 1; rank > 1; rank--) {
      const link = add(node, mother, 0, tree.thickness[node]);
      pending.push(add(ranked[rank], mother, 1, tree.thickness[ranked[rank]]));
      mother = link;
    }
    for (const [rank, daughter] of ranked.slice(0, 2).entries()) {
      pending.push(add(daughter, mother, rank, tree.thickness[daughter]));
    }
  }

  const position = new Float32Array(3 * source.length);
  for (let n = 0; n < position.length; n++) position[n] = tree.position[3 * source[Math.floor(n / 3)] + (n % 3)];
  return assemble({
    count: source.length,
    parent: Int32Array.from(parent),
    key: Int32Array.from(key),
    thickness: Float32Array.from(thickness),
    position,
  });
}

/** Each node's daughters, greatest first: by order, then by size, then by a digest of their whole subtree. */
function rankDaughters({ parent, position, thickness }: RootedTree) {
  const count = parent.length;
  const daughters = Array.from({ length: count }, (): number[] => []);
  const downward: number[] = [];
  for (let node = 0; node < count; node++) (parent[node] < 0 ? downward : daughters[parent[node]])?.push(node);
  if (downward.length !== 1) throw new InputError(`A tree has one root, but this one has ${downward.length}.`);
  for (const node of downward) for (const daughter of daughters[node]) downward.push(daughter);
  if (downward.length < count) {
    throw new InputError(`${count - downward.length} of the tree's ${count} nodes are not joined to its root.`);
  }

  const order = new Uint8Array(count);
  const size = new Int32Array(count);
  const digest = new Int32Array(count);
  const measures = new Float32Array(4);
  const bits = new Int32Array(measures.buffer);
  for (const node of downward.toReversed()) {
    const ranked = daughters[node].sort((a, b) => order[b] - order[a] || size[b] - size[a] || digest[b] - digest[a]);
    order[node] = ranked.length === 0 ? 1 : order[ranked[0]] + (order[ranked[1]] === order[ranked[0]] ? 1 : 0);
    size[node] = ranked.reduce((nodes, daughter) => nodes + size[daughter], 1);
    measures.set([position[3 * node], position[3 * node + 1], position[3 * node + 2], thickness[node]]);
    digest[node] = ranked.reduce((key, daughter) => hash(key, digest[daughter]), bits.reduce(hash, 0));
  }
  return { root: downward[0], daughters };
}
