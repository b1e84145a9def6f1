import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { WorldBuilder } from '../../src/build/build.ts';
import { animate, open } from '../../src/index.ts';
import { FLUTTERS, POSE_WORDS } from '../../src/models/tree/rig.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { cameraProjection, floorAt } from '../../src/world/camera.ts';
import { Ground } from '../../src/world/ground.ts';
import { Planner } from '../../src/world/plan.ts';
import { inOwnAxes } from '../../src/world/scenery.ts';
import { draw } from '../support/draw.ts';

const small = { topology: { order: 3 } };
const WOOD = {
  relief: { facets: 4000, size: 600, height: 40 },
  forest: {
    count: 800,
    maxAltitude: 1,
    zoning: 0,
    variants: 1,
    imageSize: 16,
    species: [{ preset: 'birch' }, { preset: 'oak' }],
  },
  species: { birch: small, oak: small },
  shadows: { size: 128 },
  display: { width: 80, height: 60 },
};
const builder = new WorldBuilder();
const worldOf = (changes) => builder.build(resolveScene(merge(WOOD, changes)));

function treesOf(changes) {
  const { instances, prototypes } = worldOf(changes).scenery;
  return Array.from(instances.prototypeOf, (model, tree) => {
    const [x, , z, scale] = instances.placements.subarray(4 * tree);
    return { x, z, model, height: 2 * scale * prototypes[model].middle };
  });
}
const placeOf = ({ x, z }) => `${x} ${z}`;

describe('patches', () => {
  const before = treesOf({});
  const at = [before[300].x, before[300].z];
  const isInside = ({ x, z }) => Math.hypot(x - at[0], z - at[1]) <= 90;
  const patched = (...densities) =>
    treesOf({ forest: { patches: densities.map((density) => ({ at, radius: 90, density })) } });

  test('clearing takes the trees of the disc, and changes no other', () => {
    expect(before.filter(isInside).length).toBeGreaterThan(20);
    expect(patched(0)).toEqual(before.filter((tree) => !isInside(tree)));
  });

  test('thickening keeps every tree, and adds others only in the disc, each in a place of its own', () => {
    const after = patched(1);
    expect(after.slice(0, before.length)).toEqual(before);
    expect(after.length).toBeGreaterThan(before.length + 50);
    expect(after.slice(before.length).every(isInside)).toBe(true);
    expect(new Set(after.map(placeOf)).size).toBe(after.length);
  });

  test('the last covers those before it, and one plants where the rules plant nothing', () => {
    expect(patched(1, 0)).toEqual(patched(0));
    expect(patched(0, 1)).toEqual(patched(1));
    expect(treesOf({ forest: { count: 0, patches: [{ at, radius: 40, density: 1 }] } }).length).toBeGreaterThan(20);
  });

  test('too many sites are refused', () => {
    const patches = Array(5000).fill({ at, radius: 5000 });
    expect(() => worldOf({ forest: { patches } })).toThrow(/sites under forest\.patches/);
  });
});

describe('the years', () => {
  const after = (years) => treesOf({ forest: { years } });

  test('trees only come and grow, until the forest is the grown one', () => {
    let last = new Map();
    for (const years of [0, 10, 25, 50, 90]) {
      const now = new Map(after(years).map((tree) => [placeOf(tree), tree.height]));
      expect([...last].filter(([place, height]) => !(now.get(place) > 0.97 * height))).toEqual([]);
      expect(now.size).toSatisfy((size) => (years === 0 ? size === 0 : size > 0));
      last = now;
    }
    const plain = ({ model, ...tree }) => tree;
    expect(after(400).map(plain)).toEqual(treesOf({}).map(plain));
  });

  test('the quick birch comes before the oak', () => {
    const isBirch = new Map(treesOf({}).map((tree) => [placeOf(tree), tree.model === 0]));
    const birchShare = (years) =>
      after(years).filter((tree) => isBirch.get(placeOf(tree))).length / after(years).length;
    expect(birchShare(14)).toBe(1);
    expect(birchShare(70)).toBeCloseTo(0.5, 1);
  });

  test('they draw no tree anew, and their film keeps one palette', () => {
    const [young, old] = [5, 60].map((years) => worldOf({ forest: { years } }));
    expect(old.scenery.images).toBe(young.scenery.images);
    expect(old.shading).toBe(young.shading);
    const film = animate(WOOD, { motion: 'years', frames: 10 });
    expect([0, 7].map((frame) => film.sceneAt(frame).forest.years)).toEqual([0, 162.5]);
  });
});

describe('the wind', () => {
  const blown = (phase, changes = {}) => worldOf({ wind: { strength: 1, direction: 90, phase }, ...changes });

  test('a gust travels down the wind, and builds nothing', () => {
    const [first, second] = [blown(0), blown(0.25)];
    expect(second.scenery).toBe(first.scenery);
    const { placements } = first.scenery.instances;
    // The phase of the wave along x, from the tilts' first harmonic.
    const phaseOf = ({ moment: { sway } }) => {
      const sum = [0, 0];
      for (let tree = 0; 2 * tree < sway.tilts.length; tree++) {
        const angle = (2 * Math.PI * placements[4 * tree]) / 140;
        sum[0] += (sway.tilts[2 * tree] - 0.0425) * Math.cos(angle);
        sum[1] += (sway.tilts[2 * tree] - 0.0425) * Math.sin(angle);
        expect(Math.abs(sway.tilts[2 * tree + 1])).toBeLessThan(1e-6);
      }
      return Math.atan2(sum[1], sum[0]) / (2 * Math.PI);
    };
    expect((phaseOf(second) - phaseOf(first) + 1) % 1).toBeCloseTo(0.25, 1);
  });

  test('a turned tree bends down the wind too', () => {
    const trees = [0, 135].map((turn, i) => ({ at: [12 * i, 0], preset: 'oak', turn }));
    const { scenery, moment } = blown(0, {
      forest: { count: 0, trees, directAbove: 8 },
      camera: { eye: [6, 30, 40], target: [6, 20, 0] },
    });
    for (const tree of [0, 1]) {
      const { rows } = moment.poses[moment.sway.poseOf[tree]];
      const [x, , z] = rows.subarray(POSE_WORDS * (FLUTTERS + 8));
      expect(vec3.dot(vec3.normalize([], [x, 0, z]), inOwnAxes(scenery.instances, tree, [1, 0, 0]))).toBeGreaterThan(
        0.8,
      );
    }
  });

  test('it moves the picture, and leaves the shadow map of the whole land alone', () => {
    const view = viewOf(resolveScene(WOOD));
    const [first, second] = [0, 0.4].map((phase) => new Planner().planFrame(blown(phase), view));
    expect(second.shadows.at(-1).id).toBe(first.shadows.at(-1).id);
    expect(second.eye.cards.list).not.toEqual(first.eye.cards.list);
  });

  test('it moves grass where there is no tree', () => {
    const meadow = merge(WOOD, {
      forest: { count: 0 },
      ground: { cover: 1 },
      camera: { eye: [0, 0, 0], target: [3, 0, 0] },
    });
    const film = animate(meadow, { motion: 'wind', frames: 2 });
    const [first, second] = [0, 1].map((frame) => film.draw(frame).indices);
    expect(first.filter((index, pixel) => index !== second[pixel]).length).toBeGreaterThan(200);
  });
});

test('a scene file and a skeleton are species, and the file takes the scene’s season', async () => {
  const files = {
    'mine.json': JSON.stringify({ extends: 'maple', tree: { ...small, height: 7 } }),
    'fork.swc': '1 1 0 0 0 0.3 -1\n2 1 0 2 0 0.2 1\n3 1 1 4 0 0.1 2\n4 1 -1 4 0 0.1 2\n',
  };
  const species = [{ file: 'mine.json' }, { file: 'fork.swc' }];
  const build = async (changes) => {
    const input = merge(WOOD, {
      forest: { species, variants: 2, directAbove: 8 },
      camera: { zoom: 6 },
      species: null,
      ...changes,
    });
    const { scene, assets } = await open(input, async (name) => new TextEncoder().encode(files[name]), {
      onWarning() {},
    });
    return builder.build(scene, { assets });
  };
  const [summer, winter] = [await build({}), await build({ season: 0.95 })];
  expect(summer.scenery.prototypes.map(({ middle }) => Math.round(2 * middle))).toEqual([7, 7, 4]);
  const leavesOf = ({ scenery }) => scenery.prototypes[0].levels[0].geometry.organs.frameOf.length;
  expect([leavesOf(summer) > 0, leavesOf(winter)]).toEqual([true, 0]);
  expect(() => resolveScene({ forest: { species: [{ share: 1 }] } })).toThrow(/"preset" or a "file"/);
});

describe('the ground', () => {
  const MAP = {
    relief: { facets: 8000, size: 3000, height: 500, hinterland: true },
    display: { width: 80, height: 60 },
  };

  test('an eye stands at eye height on gentle ground, and over a cliff keeps clear of it', () => {
    const scene = resolveScene(MAP);
    const { framing } = builder.build(scene);
    const ground = new Ground(framing.maps);
    const heights = Array.from({ length: 200 }, (_, i) => {
      const [x, z] = [13 * i - 1300, 1000 * Math.sin(i)];
      return cameraProjection(framing, viewOf(scene, { eye: [x, 0, z] })).eye[1] - ground.altitudeAt(x, z);
    }).sort((a, b) => a - b);
    expect([heights[0], heights[60]]).toEqual([expect.closeTo(1.7), expect.closeTo(1.7)]);
    expect(heights.at(-1)).toBeLessThan(8);
    const hit = ground.hit([0, 900, 2000], vec3.normalize([], [0.1, -0.4, -1]), 1e4);
    expect(hit[1]).toBeCloseTo(900 - 0.4 * (2000 - hit[2]), 1);
    expect(ground.hit([0, 900, 0], [0, 1, 0], 1e4)).toBeUndefined();
  });

  test('a hinterland leaves no sea on the horizon, leaves the map as it is, and keeps the eye out of its hills', () => {
    const seaFrom = (hinterland, azimuth) => {
      const camera = { azimuth, elevation: 12, zoom: 1.5 };
      const { tones } = draw(merge(MAP, { relief: { hinterland, rivers: 0, waters: 'thesis' }, camera }));
      // The sea has the ground's ramp, as rivers would, and what is lost in haze does not count.
      return tones.filter((tone) => tone >> 9 === 1 && (tone >> 6) % 8 < 4).length / tones.length;
    };
    expect(seaFrom(false, 180)).toBeGreaterThan(0.15);
    for (const azimuth of [90, 180, 270]) expect(seaFrom(true, azimuth)).toBeLessThan(0.02);
    const { framing } = builder.build(resolveScene(MAP));
    const [own, beyond] = framing.maps.map((map) => new Ground([map]));
    for (let i = 0; i < 400; i++) {
      const [x, z] = [Math.sin(i), Math.cos(1.7 * i)];
      expect(beyond.altitudeAt(900 * x, 900 * z)).toBeLessThanOrEqual(own.altitudeAt(900 * x, 900 * z));
      expect(floorAt(framing, 9000 * x, 9000 * z)).toBeGreaterThan(beyond.altitudeAt(9000 * x, 9000 * z) + 1.6);
    }
  });
});
