import { describe, expect, test } from 'vitest';
import { buildWorld, WorldBuilder } from '../../src/build/build.ts';
import { reliefOf } from '../../src/build/landscape.ts';
import { bytesIn } from '../../src/core/parts.ts';
import { countTriangles } from '../../src/geometry/geometry.ts';
import { FALLEN_LEAF } from '../../src/geometry/plants.ts';
import { COVER_GRIDS, scatterCover } from '../../src/models/relief/cover.ts';
import { outcropsAround } from '../../src/models/relief/outcrops.ts';
import { Probe } from '../../src/models/relief/probe.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { draw } from '../support/draw.ts';

const scatter = (eye, soil = 'meadow', changes = {}) => {
  const spotAt = () => ({ altitude: 0, normal: [0, 1, 0], soil, ramp: 1 });
  const params = { cover: 1, season: 0.4, seed: 1, scale: 1, ...changes };
  return Array.from({ length: COVER_GRIDS }, (_, grid) => scatterCover(grid, eye, spotAt, params)).flat(2);
};
const count = (items, kind) => items.filter((item) => item.kind === kind).length;
const EYE = [0, 1.7, 0];

describe('scattering', () => {
  test('a step leaves everything where it stood, and what comes or goes is still small', () => {
    const byPlace = (items) => new Map(items.map((item) => [`${item.x} ${item.z} ${item.kind}`, item.size]));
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
    expect(kinds('meadow', { season: 0.95 })).toEqual(['grass', 'stone', 'straw']);
    expect(kinds('wood')).toEqual(['fern', 'grass', 'leaf', 'log', 'stone']);
    expect(kinds('stony')).toEqual(['stone', 'straw']);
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

  test('every plant stands on dry ground', () => {
    const changes = { relief: { seaLevel: 0.2 } };
    const probe = new Probe(reliefOf(sceneOf(changes)));
    const feet = coverOf(changes).flatMap(({ organs }) =>
      Array.from(organs?.frameOf ?? [], (frame) => organs.frames.origin.subarray(3 * frame)),
    );
    expect(feet.length).toBeGreaterThan(500);
    expect(feet.filter(([x, y, z]) => y <= 0 || Math.abs(y - probe.altitudeAt(x, z)) > 1e-3)).toHaveLength(0);
  });

  test('snow is bare, and rock has stones', () => {
    const on = (colour) => coverOf({ relief: { strata: [{ name: 'only', colour }] } });
    expect(Math.max(...on('#dde4f0').map(countTriangles))).toBe(0);
    expect(on('#807c7e')[0].mesh.faces.length).toBeGreaterThan(300);
  });

  test('leaves lie under a listed tree in autumn, and not in the open', () => {
    const forest = { trees: [{ at: [20, 10], preset: 'apple', height: 12 }], imageSize: 16, images: 'single' };
    const [{ organs }] = coverOf({ relief: { facets: 40_000 }, forest, season: 0.85 });
    const distances = [...organs.kindOf.keys()]
      .filter((copy) => organs.kindOf[copy] === FALLEN_LEAF)
      .map((copy) => Math.hypot(organs.frames.origin[3 * copy] - 20, organs.frames.origin[3 * copy + 2] - 10));
    expect(distances.length).toBeGreaterThan(100);
    expect(Math.max(...distances)).toBeLessThan(8.5);
  });

  test('rock stands out of cliffs near the eye, by no more than two metres, and not out of gentle ground', () => {
    const rockOn = (height) => {
      const relief = reliefOf(sceneOf({ relief: { height } }));
      const probe = new Probe(relief);
      const eye = [20, probe.altitudeAt(20, 10), 10];
      return outcropsAround(relief, 3, eye, 1).flatMap(({ heights }) => heights);
    };
    expect(rockOn(5)).toEqual([]);
    const heights = rockOn(150);
    expect(heights.filter((height) => height > 0.3).length).toBeGreaterThan(1000);
    expect(heights.filter((height) => height > 2)).toEqual([]);
  });

  test('a long walk holds the same memory as its first step', () => {
    const builder = new WorldBuilder();
    const bytesAt = (x) => {
      builder.build(sceneOf({ camera: { eye: [x, 0, 10] } }));
      return [...builder.cache.kept.values()].reduce((sum, { result }) => sum + bytesIn(result), 0);
    };
    const [first, ...others] = Array.from({ length: 20 }, (_, step) => bytesAt(3 * step - 30));
    expect(Math.max(...others)).toBeLessThan(1.2 * first);
  });

  test('there is none unless it is asked for, and none from high above, where the palette is the same', () => {
    expect(coverOf({ ground: null })).toBeUndefined();
    const [low, high] = [{}, { camera: { eye: [20, 900, 10] } }].map((changes) => buildWorld(sceneOf(changes)));
    expect(high.scenery.cover).toBeUndefined();
    expect(high.shading.palette).toEqual(low.shading.palette);
  });
});

describe('under a lone tree', () => {
  const TREE = { extends: 'oak', tree: { topology: { order: 4 } }, display: { width: 320, height: 240 } };

  test('it stays as it is while the eye orbits, and is left out with the ground', () => {
    const builder = new WorldBuilder();
    const [first, second] = [0, 130].map((azimuth) =>
      builder.build(resolveScene(merge(TREE, { camera: { azimuth } }))),
    );
    expect(first.scenery.cover.length).toBeGreaterThan(1);
    expect(second).toBe(first);
    expect(buildWorld(resolveScene({ ...TREE, backdrop: 'none' })).scenery.cover).toBeUndefined();
  });

  test('the painter leaves it in front of the trunk and behind it, as the Z-buffer does', () => {
    const camera = { eye: [0, 0.3, 4], target: [0, 0.3, 0] };
    const changes = {
      tree: { foliage: { density: [0] }, bark: { density: 0, roots: 0 } },
      ground: { cover: 1 },
      camera,
    };
    const [painted, byDepth] = ['painter', 'depth'].map(
      (visibility) => draw(merge(TREE, { ...changes, visibility })).tones,
    );
    const bare = draw(merge(TREE, { ...changes, ground: { cover: 1e-9 } })).tones;
    const differing = (a, b) => a.filter((tone, pixel) => tone >> 9 !== b[pixel] >> 9).length;
    expect(differing(painted, bare)).toBeGreaterThan(1000);
    expect(differing(painted, byDepth)).toBeLessThan(20);
  });
});
