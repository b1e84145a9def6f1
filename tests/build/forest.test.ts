// Trees in a relief (§8.3), as they reach the picture.
import { describe, expect, test } from 'vitest';
import { merge } from '../../src/scene/merge.ts';
import { presets } from '../../src/scene/presets.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { draw } from '../support/draw.ts';
import { tracingOf } from '../support/skeleton.ts';

/** A wall 60 m high along z = 0, on level ground 10 m high. */
const SIDE = 65;
const wall = {
  width: SIDE,
  height: SIDE,
  altitudes: Float32Array.from({ length: SIDE * SIDE }, (_, at) =>
    Math.abs(Math.floor(at / SIDE) - 32) < 4 ? 1 : 0.2,
  ),
};
const red = [200, 30, 30, 255];
const assets = {
  elevations: new Map([['wall.png', wall]]),
  images: new Map([['red.png', { width: 2, height: 2, rgba: Uint8Array.of(0, 0, 0, 0, ...red, ...red, ...red) }]]),
  trees: new Map([
    ['own.json', { section: resolveScene({ tree: { topology: { order: 4 }, foliage: { size: 1 } } }).tree, seed: 1 }],
    ['pole.json', { section: resolveScene({ tree: { file: 'pole.swc', foliage: { density: [0] } } }).tree, seed: 1 }],
  ]),
  skeletons: new Map([
    [
      'pole.swc',
      tracingOf([
        [-1, 0, 0, 0, 0.2],
        [0, 0, 3, 0, 0.2],
      ]),
    ],
  ]),
};

const LAND = {
  subject: 'landscape',
  relief: { file: 'wall.png', facets: 8000, size: 200, height: 60, rivers: 0, strata: [{ name: 'earth' }] },
  forest: { imageSize: 32 },
  shadows: { cast: false },
  camera: { azimuth: 0, elevation: 5, target: [0, 20, 0] },
  display: { width: 160, height: 120 },
};

function treePixels(changes) {
  const { world, tones } = draw(merge(LAND, changes), { assets });
  return tones.filter((tone) => !['sky', 'cloud', 'sun', 'ground', 'earth'].includes(world.shading.ramps[tone >> 9]))
    .length;
}

test.each([
  ['a picture', 'red.png', 8192],
  ['the image of a tree file', 'own.json', 8192],
  ['a tree drawn directly', 'own.json', 8],
])('%s shows in front of a hill, is hidden behind it, and shows over it if tall', (_, file, directAbove) => {
  const at = (z, height) => treePixels({ forest: { directAbove, trees: [{ at: [0, z], file, height }] } });
  expect(at(50, 30)).toBeGreaterThan(50);
  expect(at(-50, 30)).toBe(0);
  expect(at(-50, 90)).toBeGreaterThan(50);
});

test('a single image is squashed as the view tilts, and still shows from straight above', () => {
  const [level, tilted, above] = [0, 60, 90].map((elevation) =>
    treePixels({
      forest: { images: 'single', trees: [{ at: [0, 80], file: 'red.png', height: 40 }] },
      camera: { projection: 'orthographic', elevation, target: [0, 20, 80], zoom: 2 },
    }),
  );
  expect(tilted / level).toBeCloseTo(0.5, 1);
  expect(above).toBeGreaterThan(0);
});

test('a skeleton from a file is scaled to the height asked for', () => {
  const { scenery } = draw(merge(LAND, { forest: { trees: [{ at: [0, 50], file: 'pole.json', height: 30 }] } }), {
    assets,
  }).world;
  expect(scenery.instances.placements[3]).toBeCloseTo(10, 1);
});

test('tree images that cannot fit are refused before the rest are drawn', () => {
  const shares = [];
  const onProgress = (_, share) => shares.push(share);
  const forest = {
    count: 500,
    variants: 8,
    imageSize: 512,
    maxAltitude: 1,
    species: [{ preset: 'a' }, { preset: 'b' }],
  };
  const tree = { topology: { order: 3 } };
  expect(() => draw(merge(LAND, { forest, species: { a: tree, b: tree } }), { assets, onProgress })).toThrow(
    'Too many texels of tree images',
  );
  expect(Math.max(...shares)).toBeLessThan(0.6);
});

describe.each([
  ['an image', 8192],
  ['geometry', 8],
])('a listed tree drawn as %s', (_, directAbove) => {
  /** The middle of its pixels, from the middle of the frame, and how many they are. */
  function seen(tree) {
    const forest = { directAbove, trees: [{ at: [0, 50], file: 'own.json', height: 40, ...tree }] };
    const { world, tones } = draw(merge(LAND, { forest }), { assets });
    const isTree = (at) => !['sky', 'cloud', 'sun', 'ground', 'earth'].includes(world.shading.ramps[tones[at] >> 9]);
    const own = [...tones.keys()].filter(isTree);
    return { x: own.reduce((sum, at) => sum + (at % 160), 0) / own.length - 80, area: own.length };
  }

  test('leans toward the azimuth of its turn', () => {
    expect(seen({ turn: 90, lean: 30 }).x - seen({ turn: 90 }).x).toBeGreaterThan(4);
    expect(seen({ turn: -90, lean: 30 }).x - seen({ turn: -90 }).x).toBeLessThan(-4);
  });

  test('is smaller when young', () => {
    const young = seen({ age: 0.4 }).area;
    expect(young).toBeGreaterThan(0);
    expect(young).toBeLessThan(seen({}).area / 2);
  });
});

const SPECIES_OF_VERSION_1 = 'acacia birch bush cherry dead-tree fern fir maple oak pine poplar willow'.split(' ');

test("a version 1 scene's own species owes nothing to a later preset of its name", () => {
  const named = (name) =>
    resolveScene({ version: 1, forest: { species: [{ preset: name }] }, species: { [name]: { height: 4 } } }).species[
      name
    ];
  for (const { name } of presets.filter(({ kind }) => kind === 'species')) {
    if (!SPECIES_OF_VERSION_1.includes(name)) expect(named(name)).toEqual(named('my-own'));
  }
  expect(named('oak')).not.toEqual(named('my-own'));
});
