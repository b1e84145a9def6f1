// A forest tree as an image, beside the same tree as geometry.
import { describe, expect, test } from 'vitest';
import { WorldBuilder } from '../../src/build/build.ts';
import { FOG_STEPS, LEVELS } from '../../src/models/palette/shading.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { idsToKeep } from '../../src/world/world.ts';

const SIDE = 200;
/** Level ground, 10 m high. */
const level = { width: 9, height: 9, altitudes: Float32Array.from({ length: 81 }, (_, at) => Math.min(at, 1)) };
/** Dark on its left and pale on its right. */
const picture = {
  width: 2,
  height: 2,
  rgba: Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 40, 40, 40, 255, 220, 220, 220, 255),
};
const assets = { elevations: new Map([['level.png', level]]), images: new Map([['tree.png', picture]]) };

/** One tree that looks about as large as the default `directAbove`. */
const FIELD = {
  subject: 'landscape',
  relief: {
    file: 'level.png',
    facets: 2000,
    size: 200,
    height: 10,
    rivers: 0,
    surround: 'plain',
    strata: [{ name: 'earth' }],
  },
  forest: { trees: [{ at: [0, 0], preset: 'birch', height: 15 }] },
  shadows: { size: 256 },
  display: { width: SIDE, height: SIDE },
  camera: { azimuth: 20, elevation: 10, target: [0, 17.5, 0], zoom: 15, fieldOfView: 11 },
};
const AS_IMAGE = { forest: { directAbove: 8192 } };
const AS_GEOMETRY = { forest: { directAbove: 8 } };

const builder = new WorldBuilder();
const renderer = new SoftwareRenderer();
const sceneOf = (...changes) => resolveScene(changes.reduce((scene, change) => merge(scene, change), FIELD));
const build = (scene) => builder.build(scene, { assets });

/** The tree's pixels: how many, their mean place and tone, their spread, and how much paler the right half is. */
function look(scene, world = build(scene)) {
  const tones = new Uint16Array(SIDE * SIDE);
  renderer.draw(world, viewOf(scene), { tones });
  const isTree = world.shading.ramps.map((name) => !['sky', 'cloud', 'sun', 'ground', 'earth'].includes(name));
  const pixels = [...tones.keys()].filter((at) => isTree[Math.floor(tones[at] / (FOG_STEPS * LEVELS))]);
  const mean = (of, among = pixels) => among.reduce((sum, at) => sum + of(at), 0) / among.length;
  const [columnOf, rowOf, toneOf] = [(at) => at % SIDE, (at) => Math.floor(at / SIDE), (at) => tones[at] % LEVELS];
  const [x, y] = [mean(columnOf), mean(rowOf)];
  const half = (isRight) =>
    mean(
      toneOf,
      pixels.filter((at) => columnOf(at) > x === isRight),
    );
  return {
    tones,
    cards: renderer.counts.cards,
    area: pixels.length,
    x,
    y,
    width: Math.sqrt(mean((at) => (columnOf(at) - x) ** 2)),
    height: Math.sqrt(mean((at) => (rowOf(at) - y) ** 2)),
    tone: mean(toneOf),
    rightPaler: half(true) - half(false),
  };
}

/** Tones run from 0 to 63, and the tree is about 150 pixels high. */
function expectAlike(image, geometry) {
  expect([image.cards, geometry.cards]).toEqual([1, 0]);
  expect(geometry.area).toBeGreaterThan(2000);
  expect(Math.abs(image.tone - geometry.tone)).toBeLessThan(2);
  expect(Math.abs(image.rightPaler - geometry.rightPaler)).toBeLessThan(3);
  expect(Math.hypot(image.x - geometry.x, image.y - geometry.y)).toBeLessThan(4);
  for (const measure of ['area', 'width', 'height'])
    expect(Math.abs(image[measure] / geometry[measure] - 1), measure).toBeLessThan(0.12);
}

/** Each sun's azimuth counts from the camera's. */
const SUNS = { front: [0, 40], side: [90, 35], back: [180, 30], low: [-70, 6] };

describe.each(['oak', 'fir', 'birch'])('%s keeps its tone, size and place from image to geometry', (preset) => {
  const forest = { trees: [{ at: [0, 0], preset, height: 15 }] };
  test.each([
    ['front', 10, 6],
    ['side', 47, 12],
    ['back', 200, 30],
    ['low', 285, 55],
  ])('under a %s sun, from azimuth %d and elevation %d', (name, azimuth, elevation) => {
    const light = { sun: { azimuth: azimuth + SUNS[name][0], elevation: SUNS[name][1] } };
    const [image, geometry] = [AS_IMAGE, AS_GEOMETRY].map((way) =>
      look(sceneOf({ forest, camera: { azimuth, elevation } }, light, way)),
    );
    expectAlike(image, geometry);
  });
});

test('a turned and leaning image matches its geometry', () => {
  const [image, geometry, upright] = [
    [AS_IMAGE, 0.4],
    [AS_GEOMETRY, 0.4],
    [AS_IMAGE, 0],
  ].map(([way, lean]) => {
    const scene = sceneOf(way, { sun: { azimuth: 110 }, camera: { zoom: 12 } });
    const world = build(scene);
    const instances = { ...world.scenery.instances, id: `lean ${lean}`, rotations: Float32Array.of(2, lean) };
    const [scenery, casters] = [world.scenery, world.casters].map((one) => ({ ...one, id: instances.id, instances }));
    return look(scene, { ...world, scenery, casters });
  });
  expectAlike(image, geometry);
  expect(image.x - upright.x).toBeGreaterThan(15);
});

test('a near tree is the same however low directAbove is', () => {
  const [usual, ...lower] = [160, 40, 8].map((directAbove) =>
    look(sceneOf({ forest: { directAbove }, camera: { zoom: 40 } })),
  );
  expect(usual.cards).toBe(0);
  for (const { tones } of lower) expect(tones.every((tone, at) => tone === usual.tones[at])).toBe(true);
});

test('meshes are built when a view needs them and kept for its return, and no frame depends on that', () => {
  const [far, near, nearer] = [4, 25, 60].map((zoom) => sceneOf({ camera: { zoom } }));
  const idsIn = ({ scenery }) => scenery.prototypes[0].levels.map(({ geometry }) => geometry.id);
  const [farIds, nearIds, nearerIds] = [far, near, nearer].map((scene) => idsIn(build(scene)));
  expect(nearIds.length).toBeGreaterThan(farIds.length);
  expect(nearerIds.length).toBeGreaterThan(nearIds.length);
  expect([...idsToKeep(build(far))]).toEqual(expect.arrayContaining(nearerIds));
  expect(idsIn(build(nearer))).toEqual(nearerIds);

  const fresh = look(near, new WorldBuilder().build(near, { assets }));
  expect(look(near).tones.every((tone, at) => tone === fresh.tones[at])).toBe(true);
  // A world that was built for another view still shows the tree.
  for (const other of [far, nearer]) expect(Math.abs(look(near, build(other)).area / fresh.area - 1)).toBeLessThan(0.1);
});

test.each(['several', 'single'])('with %s images the sunny side follows the sun, even with no shadows', (images) => {
  const [right, left] = [110, -70].map((azimuth) =>
    look(sceneOf(AS_IMAGE, { forest: { images }, shadows: { cast: false }, sun: { azimuth, elevation: 35 } })),
  );
  expect(right.rightPaler).toBeGreaterThan(5);
  expect(left.rightPaler).toBeLessThan(-5);
});

test('a picture keeps its own light and shade wherever the sun is', () => {
  const forest = { trees: [{ at: [0, 0], file: 'tree.png' }] };
  const [front, ...others] = Object.values(SUNS).map(([azimuth, elevation]) =>
    look(sceneOf({ forest, sun: { azimuth: 20 + azimuth, elevation } })),
  );
  expect(front.rightPaler).toBeGreaterThan(50);
  for (const { tone } of others) expect(tone).toBeCloseTo(front.tone, 0);
});
