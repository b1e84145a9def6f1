import { expect, test } from 'vitest';
import { buildWorld, WorldBuilder } from '../../src/build/build.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { draw, geometriesIn, geometryOf } from '../support/draw.ts';

const display = { width: 120, height: 90 };
const TREE = { extends: 'oak', tree: { topology: { order: 5 } }, shadows: { size: 128 }, display };
const LANDSCAPE = {
  extends: 'valley',
  relief: { facets: 2000 },
  forest: { count: 60, imageSize: 24, species: [{ preset: 'bush' }] },
  shadows: { size: 128 },
  display,
};

const changedParts = (base, changes) => {
  const builder = new WorldBuilder();
  const [before, after] = [base, merge(base, changes)].map((input) => builder.build(resolveScene(input)));
  const idsOf = ({ scenery, casters, moment, shading, noise }) => ({
    levels: geometriesIn({ prototypes: scenery.prototypes })
      .map(({ id }) => id)
      .join(),
    casters: casters.id,
    land: scenery.land?.id,
    instances: scenery.instances.id,
    images: scenery.images?.id,
    sunFrame: moment.sunFrame.id,
    shading: shading.id,
    noise: noise.id,
  });
  return Object.keys(idsOf(before)).filter((part) => idsOf(before)[part] !== idsOf(after)[part]);
};

test('a change rebuilds only the parts that it touches', () => {
  expect(changedParts(TREE, { camera: { azimuth: 123, elevation: 40 }, visibility: 'depth' })).toEqual([]);
  expect(changedParts(TREE, { camera: { zoom: 3 } })).toEqual(['levels']);
  expect(changedParts(TREE, { sun: { azimuth: 123 } })).toEqual(['casters', 'sunFrame']);
  expect(changedParts(LANDSCAPE, { camera: { azimuth: 123, zoom: 5 } })).toEqual([]);
  expect(changedParts(LANDSCAPE, { sun: { azimuth: 123 } })).toEqual(['sunFrame']);
});

test('a level of detail that the camera comes back to is not built again, and no id serves twice', () => {
  const [builder, other] = [new WorldBuilder(), new WorldBuilder()];
  const levelAt = (zoom, by = builder) => geometryOf(by.build(resolveScene(merge(TREE, { camera: { zoom } }))));
  const [far, near] = [levelAt(1), levelAt(4)];
  expect(levelAt(1)).toBe(far);
  expect(builder.build(resolveScene(TREE)).spareIds).toEqual([near.id]);
  expect(builder.build(resolveScene({ ...TREE, seed: 9 })).spareIds).toEqual([]);
  expect(new Set([far, near, levelAt(1, other), levelAt(4, other)].map(({ id }) => id)).size).toBe(4);
});

test('a frame depends only on its scene, whatever was built and drawn before', () => {
  const steps = [
    TREE,
    ...[
      { seed: 5 },
      { sun: { elevation: 12 } },
      { sun: { ambient: 0.5 } },
      { tree: { age: 0.6 } },
      { tree: { foliage: { season: 0.7, wind: { strength: 0.5 } } } },
      { tree: { bark: { colour: '#ffffff' } } },
      { tree: { drawing: { colouring: 'order' } } },
      { display: { width: 33, height: 71 }, visibility: 'depth' },
      { shadows: { cast: false } },
      { backdrop: 'shadow' },
      { lineup: [{}, { age: 0.5 }] },
    ].flatMap((changes) => [merge(TREE, changes), TREE]),
    LANDSCAPE,
    ...[{ seed: 2 }, { sun: { elevation: 12 } }, { forest: { images: 'single' } }, { relief: { shading: 'flat' } }].map(
      (changes) => merge(LANDSCAPE, changes),
    ),
    TREE,
  ];
  const builder = new WorldBuilder();
  const renderer = new SoftwareRenderer();
  for (const input of steps) {
    const scene = resolveScene(input);
    expect(renderer.draw(builder.build(scene), viewOf(scene)), JSON.stringify(input)).toEqual(draw(input).frame);
  }
});

test.each([TREE, LANDSCAPE])('the world of $extends draws the same after being sent to another thread', (input) => {
  const scene = resolveScene(input);
  expect(new SoftwareRenderer().draw(structuredClone(buildWorld(scene)), viewOf(scene))).toEqual(draw(input).frame);
});

test('without a backdrop all but the tree is transparent, and "shadow" adds only the shadow', () => {
  const opaque = (backdrop) => {
    const { frame, rampAt } = draw(merge(TREE, { backdrop, camera: { elevation: 30 } }));
    const pixels = [...frame.indices.keys()].filter((pixel) => frame.indices[pixel] !== frame.transparentIndex);
    return pixels.map((pixel) => rampAt(pixel % frame.width, Math.floor(pixel / frame.width)));
  };
  expect(Math.min(...opaque('none'))).toBe(2);
  expect(opaque('shadow').filter((ramp) => ramp === 1).length).toBeGreaterThan(100);
  expect(opaque('shadow')).not.toContain(0);
});

test('a crown keeps its density at a distance, with far fewer leaves', () => {
  const [near, far] = [512, 64].map((side) => {
    const { frame, world } = draw({
      extends: 'oak',
      backdrop: 'none',
      shadows: { cast: false },
      display: { width: side, height: side },
    });
    return {
      cover: frame.indices.filter((index) => index !== frame.transparentIndex).length / side ** 2,
      leaves: geometryOf(world).organs.frameOf.length,
    };
  });
  expect(far.leaves).toBeLessThan(near.leaves / 5);
  expect(far.cover / near.cover).toBeGreaterThan(0.9);
  expect(far.cover / near.cover).toBeLessThan(1.25);
});
