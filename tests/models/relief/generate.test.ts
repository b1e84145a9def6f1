import { describe, expect, it } from 'vitest';
import { generateRelief } from '../../../src/models/relief/generate.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import {
  bifurcationRatio,
  edgeName,
  edgesOf,
  facetAreas,
  flow,
  hackExponent,
  mean,
  outletOf,
  point,
  reliefParams,
  riverVertices,
  streamVertices,
  uphillFlows,
  vertices,
} from './measures.ts';

const SHAPES = {
  'the fewest facets': { facets: 2000 },
  'a valley': {},
  'an island': { valley: 0, dome: 1, seaLevel: 0.1 },
  'a cut canyon': { edge: 'cut', plateau: 0.6, terraces: 5 },
  'rounded hills': { rounding: 1, height: 100, floors: 1, rivers: 1 },
  'a drowned plateau': { seaLevel: 0.8, plateau: 0.9, ruggedness: 1, size: 200.1, height: 10_000 },
};

describe.each(Object.entries(SHAPES))('%s', (_, shape) => {
  const params = reliefParams({ facets: 12_000, ...shape });
  const relief = generateRelief(params, 3);
  const { triangles, halfedges, downstream, drained, order } = relief;
  const border = Array.from(triangles.filter((_, e) => halfedges[e] < 0));

  it('is a planar map that tiles its square', () => {
    expect(vertices(relief).length - edgesOf(relief).size + triangles.length / 3).toBe(1);
    const areas = facetAreas(relief);
    expect(areas.filter((area) => !(area > 0))).toEqual([]);
    expect((mean(areas) * areas.length) / params.size ** 2).toBeCloseTo(1, 5);
    expect(areas.length).toBeGreaterThanOrEqual(params.facets);
    expect(areas.length).toBeLessThan(1.05 * params.facets);
  });

  it('pairs each inner half-edge with its reverse', () => {
    const end = (e) => triangles[e % 3 === 2 ? e - 2 : e + 1];
    const wrong = halfedges.filter(
      (twin, e) => twin >= 0 && (halfedges[twin] !== e || triangles[twin] !== end(e) || end(twin) !== triangles[e]),
    );
    expect(wrong).toHaveLength(0);
    expect(border).toHaveLength(2 * edgesOf(relief).size - triangles.length);
  });

  it('runs all water down edges, so that no rivers cross, to the sea or over the border', () => {
    expect(uphillFlows(relief)).toEqual([]);
    const outlets = vertices(relief).filter((v) => downstream[v] < 0);
    expect(outlets.filter((v) => point(relief, v)[1] > 0 && !border.includes(v))).toEqual([]);
    expect((mean(outlets.map((v) => drained[v])) * outlets.length) / params.size ** 2).toBeCloseTo(1, 3);
  });

  it('numbers its rivers by Strahler’s rule', () => {
    const inflows = vertices(relief).map(() => []);
    for (const v of riverVertices(relief)) inflows[downstream[v]].push(order[v]);
    const expected = inflows.map((orders, v) => {
      if (downstream[v] < 0 || orders.length === 0) return Math.min(order[v], 1);
      const [first, second] = orders.sort((a, b) => b - a);
      return first === second ? first + 1 : first;
    });
    expect(Array.from(order)).toEqual(expected);
  });

  it('reaches the height asked for, and sinks its border unless it is cut', () => {
    expect(relief.summit / params.height).toBeCloseTo(1, 5);
    expect(border.some((v) => point(relief, v)[1] > 0)).toBe(params.edge === 'cut');
  });
});

describe('over many seeds', () => {
  const reliefs = Array.from({ length: 12 }, (_, seed) => generateRelief(reliefParams(), seed));

  it('branches and lengthens as real rivers do', () => {
    const ratio = mean(reliefs.map(bifurcationRatio));
    expect(ratio).toBeGreaterThan(3);
    expect(ratio).toBeLessThan(5);
    for (const sample of [riverVertices, streamVertices]) {
      const exponent = mean(reliefs.map((relief) => hackExponent(relief, sample(relief))));
      expect(exponent).toBeGreaterThan(0.5);
      expect(exponent).toBeLessThan(0.65);
    }
  });

  it('keeps the summit well inside the map', () => {
    for (const relief of reliefs) {
      const [x, , z] = point(
        relief,
        vertices(relief).find((v) => relief.position[3 * v + 1] === relief.summit),
      );
      expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(0.4 * relief.width);
    }
  });

  it('opens the main valley to the south', () => {
    for (const relief of reliefs) {
      const largest = riverVertices(relief).reduce((a, b) => (relief.drained[b] > relief.drained[a] ? b : a));
      expect(point(relief, outletOf(relief, largest))[2]).toBeGreaterThan(0.1 * relief.depth);
    }
  });

  it('shows no grid: stretches of river lie along the axes as often as along the diagonals', () => {
    const alongAxes = reliefs.flatMap((relief) =>
      riverVertices(relief).map((start) => {
        let [x, z] = [0, 0];
        for (let v = start, step = 0; step < 6 && relief.downstream[v] >= 0; v = relief.downstream[v], step++) {
          const [east, south] = flow(relief, v);
          [x, z] = [x + east, z + south];
        }
        return Math.cos(4 * Math.atan2(z, x)) > 0 ? 1 : 0;
      }),
    );
    expect(Math.abs(mean(alongAxes) - 0.5)).toBeLessThan(0.1);
  });

  it('draws ridge lines as chains of convex edges that carry no river', () => {
    // Ridges are found before any bed is dug.
    const relief = generateRelief(reliefParams({ waters: 'thesis' }), 0);
    const { triangles, halfedges, ridge, order, downstream } = relief;
    const rivers = new Set(riverVertices(relief).map((v) => edgeName(v, downstream[v])));
    const degree = new Uint8Array(order.length);
    const ridges = Array.from(ridge.keys()).filter((e) => ridge[e]);
    for (const e of ridges) degree[triangles[e]]++;
    const apex = (e) => point(relief, triangles[e % 3 === 0 ? e + 2 : e - 1]);
    const faulty = ridges.filter((e) => {
      const [from, to] = [triangles[e], triangles[halfedges[e]]];
      const origin = point(relief, from);
      const [u, v, w] = [point(relief, to), apex(e), apex(halfedges[e])].map((p) =>
        p.map((value, i) => value - origin[i]),
      );
      const above =
        w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) + w[2] * (u[0] * v[1] - u[1] * v[0]);
      return above > 0 || !ridge[halfedges[e]] || rivers.has(edgeName(from, to));
    });
    expect(faulty).toEqual([]);
    expect(ridges.length).toBeGreaterThan(2000);
    expect(mean(ridges.map((e) => (degree[triangles[e]] > 1 ? 1 : 0)))).toBeGreaterThan(0.8);
  });
});

it('lays flat floors beside big rivers', () => {
  const bankHeight = (floors) => {
    const relief = generateRelief(reliefParams({ facets: 40_000, floors }), 1);
    const probe = new Probe(relief);
    const big = riverVertices(relief).filter((v) => relief.drained[v] > 0.08 * relief.width ** 2);
    return mean(
      big.flatMap((v) => {
        const [x, y, z] = point(relief, v);
        return [-50, 50].map((aside) => probe.altitudeAt(x + aside, z) - y);
      }),
    );
  };
  expect(bankHeight(0.7)).toBeLessThan(bankHeight(0) / 2);
});

it('gives the same map for a seed, and the same mountains at more facets', () => {
  const make = (facets, seed) => generateRelief(reliefParams({ facets }), seed);
  const coarse = make(33_000, 5);
  const gap = (other) => {
    const probe = new Probe(other);
    return mean(
      vertices(coarse)
        .map((v) => point(coarse, v))
        .map(([x, y, z]) => Math.abs(probe.moveTo(x, z).altitude - y)),
    );
  };
  expect(gap(make(33_000, 5))).toBeLessThan(1e-6);
  expect(gap(make(130_000, 5))).toBeLessThan(gap(make(33_000, 6)) / 2);
});
