import { describe, expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { reliefOf } from '../../src/build/landscape.ts';
import { countTriangles } from '../../src/geometry/geometry.ts';
import { scatterCover } from '../../src/models/relief/cover.ts';
import { Probe } from '../../src/models/relief/probe.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

const scatter = (eye, soil = 'meadow', changes = {}) =>
  scatterCover(eye, () => ({ altitude: 0, normal: [0, 1, 0], soil, ramp: 1 }), {
    cover: 1,
    season: 0.4,
    seed: 1,
    ...changes,
  });
const count = (items, kind) => items.filter((item) => item.kind === kind).length;
const EYE = [0, 1.7, 0];

describe('scattering', () => {
  test('a step leaves everything where it stood, and what comes or goes is still small', () => {
    const byPlace = (items) => new Map(items.map((item) => [`${item.x} ${item.z} ${item.kind}`, item.presence]));
    const [before, after] = [byPlace(scatter(EYE)), byPlace(scatter([0.5, 1.7, 0]))];
    const places = new Set([...before.keys(), ...after.keys()]);
    expect(places.size).toBeLessThan(1.05 * before.size);
    const changed = [...places].filter((place) => before.has(place) !== after.has(place));
    expect(changed.length).toBeGreaterThan(100);
    expect(Math.max(...changed.map((place) => before.get(place) ?? after.get(place)))).toBeLessThan(0.2);
  });

  test('there is as much far from the origin as at it, and half as much at half the cover', () => {
    const { length } = scatter(EYE);
    expect(scatter([90_000, 1.7, -40_000]).length / length).toBeCloseTo(1, 1);
    expect(scatter(EYE, 'meadow', { cover: 0.5 }).length / length).toBeCloseTo(0.5, 1);
  });

  test('each soil and season has its own', () => {
    const kinds = (...args) => [...new Set(scatter(EYE, ...args).map(({ kind }) => kind))].sort();
    expect(kinds('meadow')).toEqual(['flower', 'grass', 'stone']);
    expect(kinds('meadow', { season: 0.95 })).toEqual(['grass', 'stone']);
    expect(kinds('wood')).toEqual(['fern', 'grass', 'leaf', 'log', 'stone']);
    expect(kinds('stony')).toEqual(['stone']);
    const fallen = (season) => count(scatter(EYE, 'wood', { season }), 'leaf');
    expect(fallen(0.85)).toBeGreaterThan(1.5 * fallen(0.4));
  });
});

describe('in a landscape', () => {
  const LAND = {
    relief: { facets: 4000, size: 300, height: 20, rivers: 0, strata: [{ name: 'lawn', colour: '#70a040' }] },
    camera: { eye: [20, 0, 10] },
    ground: { cover: 0.3 },
  };
  const sceneOf = (changes) => resolveScene(merge(LAND, changes));
  const coverOf = (changes) => buildWorld(sceneOf(changes)).scenery.cover;

  test('every tuft stands on dry ground', () => {
    const changes = { relief: { seaLevel: 0.2 } };
    const probe = new Probe(reliefOf(sceneOf(changes)));
    const { frames, templateOf } = coverOf(changes).organs;
    const feet = [...templateOf.keys()]
      .filter((copy) => templateOf[copy] === 0)
      .map((copy) => frames.origin.subarray(3 * copy));
    expect(feet.length).toBeGreaterThan(500);
    expect(feet.filter(([x, y, z]) => y <= 0 || Math.abs(y - probe.altitudeAt(x, z)) > 1e-3)).toHaveLength(0);
  });

  test('snow is bare, and rock has only stones', () => {
    const on = (colour) => coverOf({ relief: { strata: [{ name: 'only', colour }] } });
    expect(countTriangles(on('#dde4f0'))).toBe(0);
    expect(on('#807c7e').organs.frameOf).toHaveLength(0);
    expect(countTriangles(on('#807c7e'))).toBeGreaterThan(100);
  });

  test('there is none unless it is asked for, and none from high above, where the palette is the same', () => {
    expect(coverOf({ ground: null })).toBeUndefined();
    const [low, high] = [{}, { camera: { eye: [20, 900, 10] } }].map((changes) => buildWorld(sceneOf(changes)));
    expect(high.scenery.cover).toBeUndefined();
    expect(high.shading.palette).toEqual(low.shading.palette);
  });
});
