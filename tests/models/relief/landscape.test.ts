import { describe, expect, it } from 'vitest';
import { buildWorld, WorldBuilder } from '../../../src/build/build.ts';
import { reliefOf } from '../../../src/build/landscape.ts';
import { jitter } from '../../../src/core/random.ts';
import { heading } from '../../../src/core/vector.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { SoftwareRenderer } from '../../../src/render/software/renderer.ts';
import { resolveScene } from '../../../src/scene/resolve.ts';
import { viewOf } from '../../../src/scene/view.ts';
import { cameraProjection, floorAt } from '../../../src/world/camera.ts';
import { draw } from '../../support/draw.ts';
import { flow, groundByBruteForce, point, riverVertices } from './measures.ts';

const landscape = ({ relief = {}, ...rest } = {}) =>
  resolveScene({
    subject: 'landscape',
    relief: { facets: 5000, ...relief },
    display: { width: 96, height: 96 },
    ...rest,
  });
const picture = { width: 2, height: 2, rgba: Uint8Array.of(0, 0, 0, 0, 0, 90, 0, 255, 0, 90, 0, 255, 0, 90, 0, 255) };
const assets = { images: new Map([['tree.png', picture]]) };

it.each([{}, { edge: 'cut', plateau: 0.5, terraces: 3 }])('keeps the eye above the ground of %o', (shape) => {
  const scene = landscape({ relief: { facets: 30_000, ...shape } });
  const { framing } = buildWorld(scene);
  const probe = new Probe(reliefOf(scene));
  let least = Infinity;
  for (let i = 0; i < 100_000; i++) {
    const [x, z] = [1600 * jitter(i, 0), 1600 * jitter(i, 1)];
    least = Math.min(least, floorAt(framing, x, z) - probe.altitudeAt(x, z));
  }
  expect(least).toBeGreaterThan(1.69);
  expect(floorAt(framing, 9000, 0)).toBeLessThan(2);
});

it('colours each pixel of the ground by its altitude', () => {
  const scene = landscape({
    relief: { edge: 'cut', rivers: 0, ragged: 0, strata: [{ name: 'low' }, { name: 'high', from: 0.25 }] },
    camera: { azimuth: 0, elevation: 90, projection: 'orthographic', target: [0, 0, 0], zoom: 1.6 },
  });
  const world = buildWorld(scene);
  const tones = new Uint16Array(96 * 96);
  new SoftwareRenderer().draw(world, viewOf(scene), { tones });
  const relief = reliefOf(scene);
  const metresPerPixel = (2 * 1.06 * world.framing.radius) / 1.6 / 96;
  const seen = new Set();
  for (let at = 0; at < tones.length; at += 13) {
    const [x, z] = [at % 96, Math.floor(at / 96)].map((pixel) => (pixel - 47.5) * metresPerPixel);
    const share = groundByBruteForce(relief, x, z).altitude / relief.summit;
    if (Math.abs(share - 0.25) < 0.005) continue;
    const name = world.shading.ramps[tones[at] >> 9];
    expect(name).toBe(share > 0.25 ? 'high' : 'low');
    seen.add(name);
  }
  expect(seen.size).toBe(2);
});

it('keeps a wooded stratum to the ground where trees stand', () => {
  const { world, view, rampAt, tones } = draw({
    subject: 'landscape',
    relief: {
      facets: 20_000,
      edge: 'cut',
      rivers: 0,
      ragged: 0,
      strata: [{ name: 'open' }, { name: 'wood', wooded: true }],
    },
    forest: { count: 6000, scatter: 0, variants: 1, imageSize: 16, species: [{ preset: 'tiny', scale: 0.05 }] },
    species: { tiny: { topology: { order: 2 } } },
    camera: { azimuth: 0, elevation: 90, projection: 'orthographic', target: [0, 0, 0], zoom: 1.4 },
    shadows: { cast: false },
    display: { width: 256, height: 256 },
  });
  const [scale] = cameraProjection(world.framing, view).focal;
  const { placements, prototypeOf } = world.scenery.instances;
  const wood = world.shading.ramps.indexOf('wood');
  const pixelOf = (metres) => Math.floor(128 + metres * scale);
  const inWood = prototypeOf.filter(
    (_, i) => rampAt(pixelOf(placements[4 * i]), pixelOf(placements[4 * i + 2])) === wood,
  );
  expect(inWood.length / prototypeOf.length).toBeGreaterThan(0.7);
  expect(tones.filter((tone) => tone >> 9 === wood).length / tones.length).toBeLessThan(0.15);
});

describe('a stratum that minds orientation', () => {
  const SIDE = 65;
  /** A cone with slopes of 45°, 90 m high, on level ground at 10 m. */
  const altitudes = Float32Array.from({ length: SIDE * SIDE }, (_, at) =>
    Math.max(0.1, 1 - (300 * Math.hypot((at % SIDE) - 32, Math.floor(at / SIDE) - 32)) / 64 / 100),
  );
  const elevations = new Map([['cone.png', { width: SIDE, height: SIDE, altitudes }]]);

  /** Whether the stratum covers the ground at an azimuth and a distance from the summit. */
  function coverOf(stratum) {
    const strata = [{ name: 'bare' }, { name: 'cover', ...stratum }];
    const scene = landscape({
      relief: { file: 'cone.png', size: 300, height: 100, rivers: 0, ragged: 0, shading: 'gouraud', strata },
      camera: { azimuth: 0, elevation: 90, projection: 'orthographic', target: [0, 0, 0], zoom: 1.6 },
      display: { width: 256, height: 256 },
    });
    const { world, view, rampAt } = draw(scene, { assets: { elevations } });
    const [scale] = cameraProjection(world.framing, view).focal;
    return (azimuth, metres) => {
      const [x, , z] = heading(azimuth, 0).map((value) => Math.floor(128 + value * metres * scale));
      return world.shading.ramps[rampAt(x, z)] === 'cover';
    };
  }

  it.each([180, 70, -20])('keeps to the flank that faces %i°, and off level ground', (facing) => {
    const covers = coverOf({ facing, spread: 50 });
    const turns = [-180, -100, -58, -42, 0, 42, 58, 100];
    expect(turns.filter((turn) => covers(facing + turn, 60))).toEqual([-42, 0, 42]);
    expect(turns.filter((turn) => covers(facing + turn, 120))).toEqual([]);
  });

  it('comes lower on north faces by its drop, times the sine of the slope', () => {
    const covers = coverOf({ from: 0.5, drop: 0.2 });
    const reach = (azimuth) => Array.from({ length: 90 }, (_, metres) => covers(azimuth, metres)).lastIndexOf(true);
    const [north, east, south] = [180, 90, 0].map(reach);
    const expected = 0.2 * Math.SQRT1_2 * 90;
    expect(Math.abs(north - east - expected)).toBeLessThan(2.5);
    expect(Math.abs(east - south - expected)).toBeLessThan(2.5);
  });
});

it('leaves a plain’s first stratum opaque when the backdrop is transparent', () => {
  const scene = landscape({
    relief: { edge: 'cut', surround: 'plain' },
    backdrop: 'none',
    camera: { elevation: 90, zoom: 2.5 },
  });
  const { indices, transparentIndex } = new SoftwareRenderer().draw(buildWorld(scene), viewOf(scene));
  expect(indices).not.toContain(transparentIndex);
});

describe('a listed tree', () => {
  const relief = reliefOf(landscape({ relief: { riverWidth: 40 } }));
  const place = (at, height) =>
    buildWorld(landscape({ relief: { riverWidth: 40 }, forest: { trees: [{ at, height, file: 'tree.png' }] } }), {
      assets,
    }).scenery;

  it('takes its altitude from the map, and the height asked for', () => {
    const { instances, prototypes } = place([700, -400], 30);
    const trees = instances.placements;
    expect([trees[0], trees[2]]).toEqual([700, -400]);
    expect(trees[1]).toBeCloseTo(groundByBruteForce(relief, 700, -400).altitude, 3);
    expect(trees[3] * 2 * prototypes[0].middle).toBeCloseTo(30);
  });

  it('steps out of a river', () => {
    const v = riverVertices(relief).find((vertex) => relief.channels.width[vertex] > 39);
    const [x, , z] = point(relief, v).map(
      (value, axis) => value + [flow(relief, v)[0], 0, flow(relief, v)[1]][axis] / 2,
    );
    const trees = place([x, z]).instances.placements;
    expect(Math.hypot(trees[0] - x, trees[2] - z)).toBeGreaterThan(20);
    expect(Math.hypot(trees[0] - x, trees[2] - z)).toBeLessThan(60);
  });

  it('is refused far out at sea', () => {
    expect(() => place([90_000, 0])).toThrow('forest.trees[0] is at [90000, 0], with no dry ground near it.');
  });
});

it('keeps the land when only the sun moves, and its tiles and rivers when only the strata change', () => {
  const builder = new WorldBuilder();
  const first = builder.build(landscape());
  expect(builder.build(landscape({ sun: { azimuth: 80 } })).scenery.land).toBe(first.scenery.land);
  const repainted = builder.build(landscape({ relief: { strata: [{ name: 'ash' }] } }));
  expect(repainted.scenery.water).toBe(first.scenery.water);
  expect(repainted.scenery.land.terrain).toBe(first.scenery.land.terrain);
  expect(repainted.scenery.land).not.toBe(first.scenery.land);
});
