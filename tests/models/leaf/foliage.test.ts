import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Foliage, foliageTints, placeFoliage } from '../../../src/models/leaf/foliage.ts';
import { foliageSchema, leafSchema } from '../../../src/models/leaf/params.ts';
import { leafInSeason } from '../../../src/models/leaf/season.ts';
import { growTree } from '../../../src/models/tree/grow.ts';
import { edgeOf as edgeOfBone } from '../../../src/models/tree/rig.ts';
import { anyValues, dot, edgeOf, pointOf, tree } from '../tree/support.ts';

const skeleton = growTree(tree({ topology: { order: 5 } }), 1);
const settings = (overrides = {}) => foliageSchema.parse(overrides);
const leaves = (overrides = {}, on = skeleton) => placeFoliage(on, settings(overrides), 1);
const triple = (values: Float32Array, leaf: number) => [...values.subarray(3 * leaf, 3 * leaf + 3)];
const mean = ({ count }: Foliage, measure: (leaf: number) => number) =>
  Array.from({ length: count }, (_, leaf) => measure(leaf)).reduce((sum, value) => sum + value, 0) / count;
const totalLength = (foliage: Foliage) =>
  foliage.count && foliage.count * mean(foliage, (leaf) => Math.hypot(...triple(foliage.along, leaf)));

test('each order bears its own number of leaves, and high orders none', () => {
  const node = leaves({ density: [4, 2, 0] }).bone.map(edgeOfBone);
  const borne = new Uint8Array(skeleton.order.length);
  for (const edge of node) borne[edge]++;
  expect([...borne]).toEqual([...skeleton.order].map((order) => [4, 2][order - 1] ?? 0));
  expect(node).toEqual(node.toSorted());
});

test('leaves stand on their edge, at their angle, undistorted', () => {
  const foliage = leaves({ tumble: 0, gravity: 0, angle: 60, size: 0.2, sizeJitter: 0, massing: 0 });
  for (let leaf = 0; leaf < foliage.count; leaf += 7) {
    const edge = edgeOf(skeleton, edgeOfBone(foliage.bone[leaf]));
    const back = pointOf(skeleton, edgeOfBone(foliage.bone[leaf])).map(
      (value, axis) => value - foliage.origin[3 * leaf + axis],
    );
    expect(dot(back, edge)).toBeCloseTo(Math.hypot(...back) * Math.hypot(...edge), 5);
    const [along, across, normal] = [foliage.along, foliage.across, foliage.normal].map((all) => triple(all, leaf));
    expect(dot(along, edge) / Math.hypot(...edge)).toBeCloseTo(0.2 * 0.5, 4);
    expect([dot(across, across), dot(along, across), dot(along, normal), dot(across, normal)]).toEqual(
      [0.04, 0, 0, 0].map((value) => expect.closeTo(value, 5)),
    );
  }
});

test('gravity hangs leaves down', () => {
  const hanging = leaves({ gravity: 3, size: 1 });
  expect(mean(hanging, (leaf) => hanging.along[3 * leaf + 1])).toBeLessThan(-0.85);
});

test('the top of the crown sees more sky and faces upward', () => {
  const foliage = leaves({ size: 0.6, massing: 1 });
  const high = (leaf: number) => Math.sign(foliage.origin[3 * leaf + 1] - middle);
  const middle = mean(foliage, (leaf) => foliage.origin[3 * leaf + 1]);
  const usual = mean(foliage, (leaf) => foliage.exposure[leaf]);
  expect(mean(foliage, (leaf) => high(leaf) * (foliage.exposure[leaf] - usual))).toBeGreaterThan(0.02);
  expect(mean(foliage, (leaf) => high(leaf) * foliage.normal[3 * leaf + 1])).toBeGreaterThan(0.2);
});

describe('the year', () => {
  test('starts and ends bare, under open sky', () => {
    for (const season of [0, 0.9, 1]) {
      const { count, woodExposure } = leaves({ season });
      expect(count).toBe(0);
      expect(Math.min(...woodExposure)).toBeCloseTo(1, 5);
    }
  });

  test.each([
    ['spring', 0.15],
    ['summer', 0.4],
    ['autumn', 0.7],
  ])('shows every tint of %s, and no other', (name, season) => {
    const tints = foliageTints(settings());
    expect(new Set([...leaves({ season }).tint].map((tint) => tints[tint]))).toEqual(new Set(settings()[name]));
  });

  test('leaves an evergreen as it is', () => {
    expect(leaves({ evergreen: true, season: 0.95 })).toEqual(leaves({ evergreen: true, season: 0.1 }));
    expect(leaves({ evergreen: true, season: 0.95 }).count).toBe(leaves().count);
  });

  test('lets every flower fall before a leaf opens', () => {
    const lobesAt = (season: number) => leafInSeason(leafSchema.parse({}), settings({ blossom: true, season })).lobes;
    expect([0.15, 0.249, 0.25, 0.4].map(lobesAt)).toEqual([5, 5, 1, 1]);
    expect([0.15, 0.25, 0.4].map((season) => leaves({ blossom: true, season }).count > 0)).toEqual([true, false, true]);
  });

  test('moves no leaf', () => {
    expect(leaves({ season: 0.1 }).origin).toEqual(leaves({ season: 0.7 }).origin);
  });
});

test('foliage grows with its tree without a jump', () => {
  const lengths = Array.from({ length: 301 }, (_, step) =>
    totalLength(leaves({}, growTree(tree({ age: step / 300, topology: { order: 4 } }), 1))),
  );
  const steps = lengths.slice(1).map((length, step) => Math.abs(length - lengths[step]));
  expect(Math.max(...steps)).toBeLessThan(0.03 * lengths[300]);
});

test('too many leaves are refused', () => {
  const large = growTree(tree({ topology: { order: 8 } }), 1);
  expect(() => leaves({ density: [64] }, large)).toThrow(/Too many leaves/);
});

test('any settings give finite leaves whose tips are above the ground', () => {
  const check = (values, planar: boolean, order: number) => {
    const foliage = leaves(values, growTree(tree({ topology: { order }, geometry: { planar } }), 2));
    const { origin, along, across, normal, exposure, tint } = foliage;
    expect([origin, along, across, normal].every((all) => all.every(Number.isFinite))).toBe(true);
    expect(exposure.every((light) => light >= 0 && light <= 1)).toBe(true);
    expect(tint.every((index) => index < foliageTints(settings(values)).length)).toBe(true);
    expect(origin.every((value, n) => n % 3 !== 1 || value + along[n] > -1e-5)).toBe(true);
  };
  const property = fc.property(anyValues(foliageSchema), fc.boolean(), fc.integer({ min: 1, max: 3 }), check);
  fc.assert(property, { numRuns: 200, seed: 1 });
});

describe('fruit', () => {
  const bearing = (season: number, evergreen = false) => {
    const foliage = leaves({ season, evergreen, fruit: { share: 0.25, size: 0.1 } });
    const discs = [...foliage.tint.keys()].filter((leaf) => foliage.tint[leaf] === foliage.fruitTint);
    return { foliage, discs, edges: new Set(discs.map((disc) => edgeOfBone(foliage.bone[disc]))) };
  };

  test('hangs, at its size, from the end of its share of the leafy edges, and displaces no leaf', () => {
    const { foliage, discs, edges } = bearing(0.6);
    const plain = leaves({ season: 0.6 });
    expect(foliage.count - discs.length).toBe(plain.count);
    expect(edges.size / new Set(plain.bone.map(edgeOfBone)).size).toBeCloseTo(0.25, 1);
    for (const disc of discs) {
      const [x, y, z] = triple(skeleton.position, edgeOfBone(foliage.bone[disc]));
      const middle = triple(foliage.origin, disc).map((value, axis) => value + foliage.along[3 * disc + axis] / 2);
      expect(Math.hypot(middle[0] - x, middle[1] - (y - 0.05), middle[2] - z)).toBeLessThan(1e-5);
      expect(Math.hypot(...triple(foliage.across, disc))).toBeCloseTo(0.1, 5);
    }
  });

  test('is absent in spring and in winter, except on an evergreen', () => {
    expect([0.15, 0.85].map((season) => bearing(season).discs.length)).toEqual([0, 0]);
    expect(bearing(0.15, true).edges).toEqual(bearing(0.6).edges);
  });

  test('takes a colour of the palette only on a tree that bears it', () => {
    expect(foliageTints(settings({ fruit: { share: 0.1, colour: '#102030' } }))).toEqual([
      ...foliageTints(settings()),
      '#102030',
    ]);
  });
});
