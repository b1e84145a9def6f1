import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/core/input-error.ts';
import { analyseTree } from '../../../src/models/tree/analyse.ts';
import { growTree } from '../../../src/models/tree/grow.ts';
import { daughtersOf, identity, tree, treeSchema } from './support.ts';

/** Uniform random binary trees: P(k, i) = 2^−i, and forks take the rest. */
const UNIFORM = Array.from({ length: 5 }, (_, k) => Array.from({ length: k + 1 }, (_, i) => 2 ** -Math.min(i + 1, k)));

const analyses = (topology: object, count: number) => {
  const params = tree({ topology, crown: { fit: 'none' } });
  return Array.from({ length: count }, (_, seed) => analyseTree(growTree(params, seed)));
};

describe.each(['steady', 'sorted', 'independent'])('%s sampling', (sampling) => {
  test('the identity matrix gives the perfect tree', () => {
    const [analysis] = analyses({ matrix: identity(7), sampling }, 1);
    expect(analysis).toMatchObject({ strahler: 7, terminals: 64, branchements: 63, matrix: identity(7) });
    expect(analysis.bifurcationRatio).toBeCloseTo(2, 9);
  });

  test('pooled trees give back their matrix and their mean size', () => {
    const trees = analyses({ matrix: UNIFORM, sampling }, 800);
    const meanTerminals = trees.reduce((sum, { terminals }) => sum + terminals, 0) / trees.length;
    expect(meanTerminals / ((2 * 4 ** 4 + 1) / 3)).toBeCloseTo(1, 1);
    for (const [k, row] of UNIFORM.entries()) {
      const counts = row.map((_, i) => trees.reduce((sum, { biorders }) => sum + biorders[k][i], 0));
      const total = counts.reduce((sum, count) => sum + count);
      for (const [i, share] of row.entries()) expect(Math.abs(counts[i] / total - share)).toBeLessThan(0.012);
    }
  });
});

test('steady sampling varies less in size than independent sampling', () => {
  const spread = (sampling: string) => {
    const sizes = analyses({ sampling }, 100).map(({ terminals }) => terminals);
    sizes.sort((a, b) => a - b);
    return sizes[95] / sizes[5];
  };
  expect(spread('steady')).toBeLessThan(spread('independent') / 2);
});

test('sorted sampling sets the side branches of a segment from large to small', () => {
  const skeleton = growTree(tree({ topology: { matrix: UNIFORM, sampling: 'sorted' } }), 3);
  const { order } = skeleton;
  const sides = daughtersOf(skeleton).flatMap(([first, second], node) =>
    second && order[node] === 5 && order[first] === 5 ? [order[second]] : [],
  );
  expect(sides).toEqual([4, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1]);
});

test('`order` cuts the matrix short or carries its last row on', () => {
  expect(analyses({ matrix: identity(6), order: 3 }, 1)[0].terminals).toBe(4);
  const [extended] = analyses({ matrix: [[1], [0.5, 0.5]], order: 4 }, 1);
  expect(extended.matrix[3]).toEqual([0, 0, 0.5, 0.5]);
  expect(extended.segments).toEqual([27, 9, 3, 1]);
});

test('a measured matrix can be pasted back', () => {
  const [{ matrix, strahler }] = analyses({}, 1);
  expect(analyses({ matrix }, 1)[0].strahler).toBe(strahler);
});

test('an oversized tree is refused, with its expected size', () => {
  expect(() => analyses({ order: 20 }, 1)).toThrow(InputError);
  expect(() => analyses({ matrix: [[1], [1, 1e-7]], sampling: 'independent' }, 1)).toThrow(
    /Too many branchements: 10,000,001/,
  );
  expect(() => analyses({ matrix: [[1], [1, 5e-324]], order: 5 }, 1)).toThrow(/endless/);
});

test.each([
  [{ matrix: [[0.5, 0.5]] }, 'row 1 must have 1 entry'],
  [{ matrix: [[1], [1]] }, 'row 2 must have 2 entries, not 1'],
  [{ matrix: [[1], [1, 0]] }, 'row 2 must end with a share of forks above 0'],
  [{ matrix: [[1], [0.3, 0.4]] }, 'row 2 must sum to 1, not 0.7'],
  [{ evolution: [[1], [0, 1]] }, 'row 1 must have 2 entries, as the matrix is square'],
  [{ evolution: identity(2).map(() => [0.5, 0.5]) }, 'row 2 must hold only zeros before the diagonal'],
])('%j is explained', (topology, message) => {
  expect(treeSchema.safeParse({ topology }).error?.issues[0].message).toContain(message);
});
