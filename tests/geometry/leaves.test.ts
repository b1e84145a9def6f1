import { expect, test } from 'vitest';
import { treeOf } from '../../src/build/tree.ts';
import { evenDetail } from '../../src/geometry/detail.ts';
import { expandedLength } from '../../src/geometry/organs.ts';
import { meshTree } from '../../src/geometry/tree.ts';
import { buildBlade } from '../../src/models/leaf/blade.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

/** The triangles of each leaf in the mesh, at one pixel a metre, and those of the blades with few corners and with all. */
function trianglesPerLeaf(preset, changes = {}) {
  const tree = treeOf(resolveScene({ extends: preset }).tree, 1);
  const { organs } = meshTree(
    tree,
    { wood: [2], twigs: [2], leaves: Array(8).fill(3) },
    { ...evenDetail(1), thesis: true, ...changes },
  );
  const [sketch, margin] = [1, 2].map((detail) => buildBlade(tree.leaf, 1, detail).triangles.length / 3);
  return { drawn: expandedLength(organs, 'triangles') / 3 / tree.foliage.count, sketch, margin };
}

test.each(['oak', 'maple'])("under the thesis's rule, every leaf of the %s has its margin, however far", (preset) => {
  const { drawn, margin } = trianglesPerLeaf(preset);
  expect(margin).toBeGreaterThan(30);
  expect(drawn).toBe(margin);
});

test('where the mesh has no room for every margin, they get fewer corners', () => {
  const { drawn, sketch } = trianglesPerLeaf('oak', { vertices: 1_200_000 });
  expect(drawn).toBe(sketch);
});
