import { expect, it } from 'vitest';
import { plantForest } from '../../../src/models/relief/forest.ts';
import { generateRelief } from '../../../src/models/relief/generate.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { flow, forestRules, groundByBruteForce, mean, point, reliefParams, riverVertices } from './measures.ts';

const relief = generateRelief(reliefParams({ facets: 6000, riverWidth: 60 }), 4);
const plant = (rules) => plantForest(relief, forestRules(rules), 1);
const feet = (forest) => Array.from(forest.kind, (_, tree) => point(forest, tree));
const rivers = riverVertices(relief).map((v) => [point(relief, v), flow(relief, v), relief.channels.width[v]]);

function bankDistance([x, , z]) {
  let least = Infinity;
  for (const [[fromX, , fromZ], [alongX, alongZ], width] of rivers) {
    const share = Math.min(Math.max(((x - fromX) * alongX + (z - fromZ) * alongZ) / (alongX ** 2 + alongZ ** 2), 0), 1);
    least = Math.min(least, Math.hypot(x - fromX - share * alongX, z - fromZ - share * alongZ) - width / 2);
  }
  return least;
}

it.each([0, 1, 10_000, 100_000])('plants exactly %i trees', (count) => {
  expect(plant({ count }).position).toHaveLength(3 * count);
});

it('plants none where the rules leave no room', () => {
  expect(plant({ count: 500, minAltitude: 0.8, maxAltitude: 0.2 }).kind).toHaveLength(0);
});

it('stands every tree on the ground, within the rules', () => {
  for (const [x, y, z] of feet(plant({ count: 300, minAltitude: 0.1, maxAltitude: 0.3, maxSlope: 25, scatter: 1 }))) {
    const { altitude, slope } = groundByBruteForce(relief, x, z);
    expect(y).toBeCloseTo(altitude, 3);
    expect(Math.abs(y / relief.summit - 0.2)).toBeLessThanOrEqual(0.1);
    expect(slope).toBeLessThanOrEqual(Math.tan((25 * Math.PI) / 180));
  }
});

it('keeps trees out of the rivers and the sea, even when they crowd the banks', () => {
  const trees = feet(plant({ count: 8000, maxWaterDistance: 40, minWaterDistance: 5 }));
  const nearest = Math.min(...trees.map(bankDistance));
  expect(nearest).toBeGreaterThanOrEqual(5);
  expect(nearest).toBeLessThan(6);
  expect(Math.min(...trees.map(([, y]) => y))).toBeGreaterThan(0);
});

it('deals out species by their shares, from the valley floor upward', () => {
  const forest = plant({
    count: 4000,
    species: [{ preset: 'oak', share: 3 }, { preset: 'birch', share: 0 }, { preset: 'fir' }],
  });
  const altitudes = [0, 1, 2].map((kind) =>
    feet(forest)
      .filter((_, tree) => forest.kind[tree] === kind)
      .map(([, y]) => y),
  );
  expect(altitudes.map(({ length }) => length)).toEqual([3000, 0, 1000]);
  expect(mean(altitudes[2])).toBeGreaterThan(mean(altitudes[0]));
});

it('only adds trees when the count grows', () => {
  const more = new Set(feet(plant({ count: 3000 })).map(String));
  const fewer = feet(plant({ count: 1000 }));
  expect([fewer.length, more.size]).toEqual([1000, 3000]);
  expect(fewer.filter((foot) => !more.has(String(foot)))).toEqual([]);
});

it('gathers trees into stands, on ground that it marks as wooded', () => {
  const probe = new Probe(relief);
  const woodedUnderTrees = (scatter) => {
    const forest = plant({ count: 5000, scatter });
    return mean(feet(forest).map(([x, , z]) => probe.moveTo(x, z).read(forest.wooded)));
  };
  expect(woodedUnderTrees(0)).toBeGreaterThan(0.4);
  expect(woodedUnderTrees(1)).toBeLessThan(0.2);
});
