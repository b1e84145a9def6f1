import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyseTree } from '../../../src/models/tree/analyse.ts';
import { growTree } from '../../../src/models/tree/grow.ts';
import type { Skeleton } from '../../../src/models/tree/skeleton.ts';
import {
  angleBetween,
  anyValues,
  daughtersOf,
  edgeOf,
  expectSound,
  identity,
  PAPER,
  pointOf,
  tree,
  treeSchema,
} from './support.ts';

const paper = (geometry: object, topology = {}) =>
  growTree(tree({ ...PAPER, topology, geometry: { ...PAPER.geometry, ...geometry } }), 5);
const heights = ({ position }: Skeleton) => position.filter((_, n) => n % 3 === 1);

describe("the paper's laws", () => {
  test.each([true, false])('set each angle from its biorder (planar: %s)', (planar) => {
    const skeleton = paper({ planar, forkAngle: 12, mainAngle: 4, sideAngle: 14 }, { order: 4 });
    const { order } = skeleton;
    const nodes = [...daughtersOf(skeleton).entries()].filter(([, daughters]) => daughters.length === 2);
    expect(nodes.length).toBeGreaterThan(20);
    for (const [node, [main, side]] of nodes) {
      const [k, i] = [order[node], order[side]];
      const expected = order[main] < k ? [12, 12] : [(4 * i) / (k - 1), (14 * (k - i)) / (k - 1)];
      const [mother, first, second] = [node, main, side].map((edge) => edgeOf(skeleton, edge));
      expect(angleBetween(mother, first)).toBeCloseTo(expected[0], 1);
      expect(angleBetween(mother, second)).toBeCloseTo(expected[1], 1);
      expect(angleBetween(first, second)).toBeCloseTo(expected[0] + expected[1], 1);
    }
  });

  test.each([
    ['linear', (k: number) => k],
    ['quadratic', (k: number) => k * k],
    ['power', (k: number) => k ** 1.5],
    ['exponential', (k: number) => 1.5 ** k],
  ])('set %s lengths and thicknesses from the order', (law, at) => {
    const laws = { lengthLaw: law, thicknessLaw: law, lengthGrowth: 1.5, thicknessGrowth: 1.5, forkAngle: 15 };
    const skeleton = paper(laws, { matrix: identity(5) });
    for (let node = 1; node < skeleton.order.length; node++) {
      const ratio = at(skeleton.order[node]) / at(5);
      expect(Math.hypot(...edgeOf(skeleton, node)) / Math.hypot(...edgeOf(skeleton, 1))).toBeCloseTo(ratio, 4);
      expect(skeleton.thickness[node] / skeleton.thickness[1]).toBeCloseTo(ratio, 4);
    }
  });
});

test("Leonardo's rule keeps the area of the wood at each branchement", () => {
  const skeleton = growTree(tree({ geometry: { thicknessGrowth: 2, slenderness: 0 } }), 1);
  const area = (node: number) => skeleton.thickness[node] ** 2;
  for (const [node, [first, second]] of daughtersOf(skeleton).entries()) {
    if (second) expect((area(first) + area(second)) / area(node)).toBeCloseTo(1, 4);
  }
});

test('a planar tree has no depth', () => {
  const { position } = growTree(tree({ geometry: { planar: true, outward: 0.3, flatness: 0.5 } }), 2);
  expect(position.filter((_, n) => n % 3 === 2).every((z) => z === 0)).toBe(true);
});

test('the trunk starts upright from a flared foot', () => {
  const skeleton = growTree(tree({ diameter: 0.5, geometry: { flare: 2 } }), 4);
  expect(pointOf(skeleton, 0)).toEqual([0, 0, 0]);
  expect(angleBetween(edgeOf(skeleton, 1), [0, 1, 0])).toBe(0);
  expect([skeleton.thickness[0], skeleton.thickness[3]]).toEqual([1, 0.5]);
});

test('bends add nodes but no branchements', () => {
  const [straight, bent] = [[0], [3]].map((bends) => growTree(tree({ geometry: { bends } }), 6));
  expect(bent.parent.length).toBeGreaterThan(3 * straight.parent.length);
  expect(analyseTree(bent).biorders).toEqual(analyseTree(straight).biorders);
});

test('a shaped crown is better balanced than the laws alone make it', () => {
  const meanLean = (fit: string) => {
    let sum = 0;
    for (let seed = 0; seed < 30; seed++) {
      const { position } = growTree(tree({ crown: { fit } }), seed);
      const mean = (axis: number) => position.reduce((x, value, n) => (n % 3 === axis ? x + value : x), 0);
      sum += Math.hypot(mean(0), mean(2)) / (position.length / 3);
    }
    return sum / 30;
  };
  expect(meanLean('fill')).toBeLessThan(0.6 * meanLean('none'));
});

test('a comb 100,000 nodes deep grows, at any age', () => {
  const topology = { matrix: [[1], [0.99999, 0.00001]] };
  const adult = growTree(tree({ topology }), 1);
  expectSound(adult);
  expect(Math.abs(analyseTree(adult).branchements - 100_000)).toBeLessThanOrEqual(1);
  expectSound(growTree(tree({ topology, age: 0.5 }), 1));
});

test('any settings give a sound tree of the right height, above the ground', () => {
  const check = (values, seed: number) => {
    const { order = 0, generations = 0 } = values.topology ?? {};
    const params = tree({
      ...values,
      topology: { ...values.topology, order: order % 6, generations: 1 + (generations % 8) },
    });
    const skeleton = growTree(params, seed);
    expectSound(skeleton);
    expect(Math.min(...heights(skeleton))).toBe(0);
    if (params.age === 1) expect(Math.max(...heights(skeleton)) / params.height).toBeCloseTo(1, 5);
  };
  fc.assert(fc.property(anyValues(treeSchema), fc.nat(), check), { numRuns: 1000, seed: 1 });
});
