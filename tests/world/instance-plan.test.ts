import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { PACKED_ONE, pack, packedX, packedY, packedZ } from '../../src/geometry/mesh.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { primitivesIn } from '../../src/world/draws.ts';
import { CARD_U, CARD_V, CARD_WORDS } from '../../src/world/images.ts';
import { InstancePlanner, MESH_BUDGET } from '../../src/world/instance-plan.ts';
import { prototypeOf } from '../../src/world/scenery.ts';
import { draw, geometryOf } from '../support/draw.ts';

const WOOD = {
  subject: 'landscape',
  relief: { facets: 2000, size: 400, height: 20 },
  forest: { count: 4000, spacing: 3, maxAltitude: 1, variants: 1, images: 'single', imageSize: 16 },
  shadows: { cast: false },
  camera: { elevation: 20, zoom: 2 },
};

test.each([
  ['instances', 8, 512],
  ['primitives', 128, 4096],
])('past the budget of %s, the trees that look smallest are cards, and none is lost', (limit, directAbove, side) => {
  const scene = resolveScene(merge(WOOD, { forest: { directAbove }, display: { width: side, height: side } }));
  const { moment, framing, ...world } = buildWorld(scene);
  const scenery = { ...world.scenery, occluder: undefined };
  const projection = cameraProjection(framing, viewOf(scene));
  const planner = new InstancePlanner();
  // A card is known by where it samples its image.
  const keysOf = ({ list = [] } = {}) =>
    Array.from(
      { length: list.length / CARD_WORDS },
      (_, card) => `${list[CARD_WORDS * card + CARD_U]} ${list[CARD_WORDS * card + CARD_V]}`,
    );
  const { prototypeOf, placements } = scenery.instances;
  const prototypes = scenery.prototypes.map((one) => ({ ...one, imageUpTo: Infinity }));
  const keys = Array.from(prototypeOf, (prototype, tree) => {
    const instances = { prototypeOf: [prototype], placements: placements.subarray(4 * tree), rotations: [0, 0] };
    return keysOf(planner.plan({ ...scenery, prototypes, instances }, moment, projection).cards)[0];
  });
  const { draws, cards: planned } = planner.plan(scenery, moment, projection);
  const plannedKeys = new Set(keysOf(planned));
  const inView = [...keys.keys()].filter((tree) => keys[tree]);
  const cards = inView.filter((tree) => plannedKeys.has(keys[tree]));
  expect(cards.length).toBe(plannedKeys.size);
  const isDrawn = (tree) =>
    draws.some(
      ({ projection: { eye } }) =>
        vec3.distance(
          vec3.scaleAndAdd([], placements.subarray(4 * tree), eye, placements[4 * tree + 3]),
          projection.eye,
        ) < 0.01,
    );
  expect(inView.filter((tree) => isDrawn(tree) === plannedKeys.has(keys[tree]))).toEqual([]);

  const spent = {
    instances: draws.length,
    primitives: draws.reduce((sum, one) => sum + primitivesIn(one), 0),
  };
  expect(spent.instances).toBeLessThanOrEqual(MESH_BUDGET.instances);
  expect(spent.primitives).toBeLessThanOrEqual(MESH_BUDGET.primitives);
  expect(spent[limit]).toBeGreaterThan(0.99 * MESH_BUDGET[limit]);

  const [{ middle: height, size }] = scenery.prototypes;
  const pixelsOf = (tree) => {
    const [x, y, z, scale] = scenery.instances.placements.subarray(4 * tree);
    const middle = [x, y + scale * height, z];
    const ahead = middle.reduce((sum, value, i) => sum + (value - projection.eye[i]) * projection.forward[i], 0);
    return (scale * size * projection.focal[0]) / ahead;
  };
  const largestCard = Math.max(...cards.map(pixelsOf));
  expect(largestCard).toBeGreaterThan(directAbove);
  expect(inView.filter((tree) => pixelsOf(tree) > largestCard)).toEqual(inView.filter(isDrawn));
});

test('a turned and leaning instance looks as its prototype would, were its own mesh turned', () => {
  const [turn, lean, scale, foot] = [1.1, 0.3, 0.7, [1, 0.5, -2]];
  const { world, view } = draw({
    extends: 'house',
    visibility: 'depth',
    camera: { zoom: 0.7 },
    display: { width: 240, height: 180 },
  });
  const turned = (vector) => vec3.rotateY([], vec3.rotateX([], vector, [0, 0, 0], lean), [0, 0, 0], turn);
  const { mesh } = geometryOf(world);
  const positions = mesh.positions.slice();
  for (let at = 0; at < positions.length; at += 3)
    positions.set(vec3.scaleAndAdd([], foot, turned(positions.subarray(at, at + 3)), scale), at);
  const normals = mesh.normals.map((normal) =>
    pack(...turned([packedX(normal), packedY(normal), packedZ(normal)].map((part) => part / PACKED_ONE))),
  );
  const baked = {
    ...world.scenery,
    id: 'baked',
    prototypes: [prototypeOf({ id: 'mesh', mesh: { ...mesh, positions, normals } })],
  };
  const instances = {
    ...world.scenery.instances,
    placements: Float32Array.of(...foot, scale),
    rotations: Float32Array.of(turn, lean),
  };
  const [expected, actual, upright] = [baked, { ...world.scenery, id: 'placed', instances }, world.scenery].map(
    (scenery) => {
      const tones = new Uint16Array(view.width * view.height);
      new SoftwareRenderer().draw({ ...world, scenery, casters: scenery }, view, { tones });
      return tones;
    },
  );
  const unlike = (tones) => tones.filter((tone, pixel) => Math.abs(tone - expected[pixel]) > 1).length;
  expect(unlike(upright)).toBeGreaterThan(3000);
  expect(unlike(actual)).toBeLessThan(30);
});
