import { expect, test } from 'vitest';
import { random } from '../../../src/core/random.ts';
import { analyseTree } from '../../../src/models/tree/analyse.ts';
import { arrangeSkeleton } from '../../../src/models/tree/arrange.ts';
import { expectSound } from './support.ts';

/** Node n stands at height n. */
const arranged = (parent: number[]) =>
  arrangeSkeleton({ parent, position: parent.flatMap((_, n) => [0, n, 0]), thickness: parent.map(() => 1) });

test('a tree worked by hand', () => {
  // 0 ─ 1 ┬ 2 ─ 3 ┬ 4
  //       └ 6     └ 5
  expect(analyseTree(arranged([-1, 0, 1, 2, 3, 3, 1]))).toEqual({
    strahler: 2,
    branchements: 2,
    terminals: 3,
    matrix: [[1], [0.5, 0.5]],
    biorders: [[3], [1, 1]],
    segments: [3, 1],
    meanSegmentLength: [8 / 3, 3],
    bifurcationRatio: expect.closeTo(3, 9),
    lengthRatio: expect.closeTo(9 / 8, 9),
    totalLength: 11,
    height: 6,
  });
});

test('random increasing trees have their known matrix', () => {
  const pooled = [[0], [0, 0], [0, 0, 0], [0, 0, 0, 0]];
  for (let seed = 0; seed < 4; seed++) {
    const parent = [-1, 0];
    const tips = [1];
    while (tips.length < 8000) {
      const tip = Math.floor(random(seed, tips.length) * tips.length);
      parent.push(tips[tip], tips[tip]);
      tips[tip] = parent.length - 2;
      tips.push(parent.length - 1);
    }
    const { biorders } = analyseTree(arranged(parent));
    for (const [k, row] of pooled.entries()) for (const i of row.keys()) row[i] += biorders[k][i];
  }
  const known = [[1], [0.442, 0.558], [0.229, 0.347, 0.424], [0.095, 0.216, 0.311, 0.379]];
  for (const [k, row] of pooled.entries()) {
    const total = row.reduce((sum, count) => sum + count);
    for (const [i, count] of row.entries()) expect(Math.abs(count / total - known[k][i])).toBeLessThan(0.02);
  }
});

test('a node of any degree keeps its Strahler order, its tips and its length', () => {
  const star = arranged([-1, 0, 0, 0, 0, 0]);
  expectSound(star);
  expect(analyseTree(star)).toMatchObject({ strahler: 2, terminals: 5, totalLength: 15 });
  // One daughter of order 2 beside three of order 1: the node is of order 2.
  const mixed = arranged([-1, 0, 0, 0, 0, 4, 4]);
  expectSound(mixed);
  expect(analyseTree(mixed)).toMatchObject({ strahler: 2, terminals: 5 });
});

test('a lone node is a tree', () => {
  expect(analyseTree(arranged([-1]))).toMatchObject({ strahler: 1, terminals: 1, lengthRatio: null, totalLength: 0 });
});

test('the order of the nodes makes no difference', () => {
  const nodes = [...Array(300).keys()];
  const parent = nodes.map((node) => (node ? Math.floor(random(1, node) * node) : -1));
  const listed = (list: number[]) =>
    arrangeSkeleton({
      parent: list.map((node) => list.indexOf(parent[node])),
      position: list.flatMap((node) => [2, 3, 4].map((axis) => random(axis, node))),
      thickness: list.map((node) => random(5, node)),
    });
  expectSound(listed(nodes));
  expect(listed(nodes.toSorted((a, b) => random(6, a) - random(6, b)))).toEqual(listed(nodes));
});

test('a chain 100,000 nodes deep is arranged', () => {
  expect(arranged(Array.from({ length: 100_000 }, (_, node) => node - 1)).end[99_999]).toBe(100_000);
});

test('forests and loops are refused', () => {
  expect(() => arranged([-1, -1])).toThrow('one root, but this one has 2');
  expect(() => arranged([-1, 2, 1])).toThrow("2 of the tree's 3 nodes are not joined");
});

test('a root of no length is left out of the length ratio', () => {
  // Two limbs of 4 m leave the root, and each bears two twigs of 1 m.
  const { lengthRatio } = analyseTree(
    arrangeSkeleton({
      parent: Int32Array.of(-1, 0, 0, 1, 1, 2, 2),
      position: Float32Array.of(0, 0, 0, 4, 0, 0, -4, 0, 0, 5, 0, 0, 4, 1, 0, -5, 0, 0, -4, 1, 0),
      thickness: new Float32Array(7).fill(0.1),
    }),
  );
  expect(lengthRatio).toBeCloseTo(4);
});
