import { expect, it } from 'vitest';
import { jitter } from '../../../src/core/random.ts';
import { generateRelief } from '../../../src/models/relief/generate.ts';
import { rasterise } from '../../../src/models/relief/heightmap.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { groundByBruteForce, point, reliefParams, vertices } from './measures.ts';

const relief = generateRelief(reliefParams({ facets: 3000, edge: 'cut', rivers: 1 }), 2);
const probe = new Probe(relief);

it('finds the facet, altitude and slope that a search of every facet finds', () => {
  for (let i = 0; i < 400; i++) {
    const [x, z] = [1500 * jitter(i, 0), 1500 * jitter(i, 1)];
    const { altitude, slope, facet } = groundByBruteForce(relief, x, z);
    expect(probe.moveTo(x, z).facet).toBe(facet);
    expect(probe.altitude).toBeCloseTo(altitude, 6);
    expect(probe.slope).toBeCloseTo(slope, 6);
  }
});

it('meets every vertex, those of the border included, and the sea beyond', () => {
  for (const [x, y, z] of vertices(relief).map((v) => point(relief, v))) {
    expect(probe.altitudeAt(x, z)).toBeCloseTo(Math.max(y, 0), 6);
  }
  expect(probe.altitudeAt(1501, 0)).toBe(0);
});

it('rasterises to a square of 2ⁿ + 1 samples that use all 16 bits', () => {
  const { side, samples, lowest, highest } = rasterise(relief);
  expect(side).toBe(65);
  expect([Math.min(...samples), Math.max(...samples)]).toEqual([0, 65535]);
  const { altitude } = groundByBruteForce(relief, -750, -375);
  expect(lowest + (samples[24 * side + 16] / 65535) * (highest - lowest)).toBeCloseTo(altitude, 1);
});
