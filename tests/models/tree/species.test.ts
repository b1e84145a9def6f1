import { expect, test } from 'vitest';
import { placeFoliage } from '../../../src/models/leaf/foliage.ts';
import { analyseTree } from '../../../src/models/tree/analyse.ts';
import { growTree } from '../../../src/models/tree/grow.ts';
import { presets } from '../../../src/scene/presets.ts';
import { resolveScene } from '../../../src/scene/resolve.ts';

const treeOf = (name: string) => resolveScene({ extends: name }).tree;
const species = presets.filter(({ kind }) => kind === 'species').map(({ name }) => name);
const SEEDS = [...Array(12).keys()];

test.each(species)('%s is balanced over its foot and above the ground, at every seed', (name) => {
  const tree = treeOf(name);
  for (const seed of SEEDS) {
    const { position } = growTree(tree, seed);
    const [x, y, z] = [0, 1, 2].map((axis) => position.filter((_, n) => n % 3 === axis));
    const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value) / values.length;
    const spread = Math.sqrt(mean(x.map((value, n) => value ** 2 + z[n] ** 2)));
    expect(Math.hypot(mean(x), mean(z)) / spread).toBeLessThan(0.3);
    expect(y.every((height) => height >= 0)).toBe(true);
  }
});

test.each(species)('%s grows by adding branches', (name) => {
  const counts = [0, 0.3, 1].map((age) => growTree({ ...treeOf(name), age }, 1).parent.length);
  expect(counts[1]).toBeGreaterThan(counts[0]);
  expect(counts[2]).toBeGreaterThan(counts[1]);
});

test('a fir has one top, over its trunk', () => {
  const fir = treeOf('fir');
  for (const seed of SEEDS) {
    const { position } = growTree(fir, seed);
    for (let at = 0; at < position.length; at += 3) {
      if (position[at + 1] > 0.96 * fir.height) expect(Math.hypot(position[at], position[at + 2])).toBeLessThan(0.7);
    }
  }
});

test('the oak always has 5,000 branchements and 15,000 leaves', () => {
  const oak = treeOf('oak');
  for (let seed = 0; seed < 40; seed++) {
    const skeleton = growTree(oak, seed);
    expect(analyseTree(skeleton).branchements).toBeGreaterThanOrEqual(5000);
    expect(placeFoliage(skeleton, oak.foliage, seed).count).toBeGreaterThanOrEqual(15_000);
  }
});

test("photograph 7B's tree has more than 5,000 nodes, as in the thesis", () => {
  const { tree, seed } = resolveScene({ extends: '7b' });
  expect(analyseTree(growTree(tree, seed)).branchements).toBeGreaterThan(5000);
});
