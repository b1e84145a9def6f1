import { expect, test } from 'vitest';
import { GROUPS } from '../../src/geometry/branch-order.ts';
import { LISTS } from '../../src/geometry/lists.ts';
import { pack } from '../../src/geometry/mesh.ts';
import { skeletonOfTracing } from '../../src/models/tree/tracing.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { ORDER_BITS, PaintersOrder } from '../../src/world/order.ts';
import { draw, geometryOf } from '../support/draw.ts';
import { tracingOf } from '../support/skeleton.ts';

//   a1  a2   b1  b2     Seen from +Z, A is behind B, a1 behind a2, and b2 behind b1.
//     ╲╱       ╲╱
//      A       B
//       ╲     ╱
//          R
//          │
const NODES = {
  foot: [null, 0, 0, 0],
  R: ['foot', 0, 2, 0],
  A: ['R', -2, 4, -1],
  B: ['R', 2, 4, 1],
  a1: ['A', -3, 6, -2],
  a2: ['A', -1, 6, 3],
  b1: ['B', 1, 6, 2],
  b2: ['B', 3, 6, -3],
};
const names = Object.keys(NODES);
const tracing = tracingOf(Object.values(NODES).map(([mother, ...place]) => [names.indexOf(mother), ...place, 0.4]));
const skeleton = skeletonOfTracing(tracing, { up: 'y', unit: 'm' });

const drawn = (camera, share = 1) =>
  draw(
    {
      tree: { file: 'small.swc', foliage: { density: [0] }, bark: { density: 0 } },
      camera,
      backdrop: 'none',
      display: { width: 200, height: 200 },
    },
    { assets: { skeletons: new Map([['small.swc', tracing]]) } },
    share,
  );

/** Each cone in the order painted, named after the node that it leads to. */
function conesPainted(camera) {
  const { world, view } = drawn(camera);
  const order = new PaintersOrder();
  order.walk(geometryOf(world).order, cameraProjection(world.framing, view));
  const branchements = [...skeleton.end.keys()].filter((node) => skeleton.end[node] > node + 1);
  return [...order.steps.subarray(0, order.length)].map((step) => {
    const node = branchements[Math.floor((step >> 1) / GROUPS)];
    const daughter = (step >> 1) % GROUPS === 0 ? node + 1 : skeleton.end[node + 1];
    const position = [...skeleton.position.subarray(3 * daughter, 3 * daughter + 3)].join();
    return `${step & 1 ? 'back' : 'front'} ${names.find((name) => NODES[name].slice(1).join() === position)}`;
  });
}

test('a branchement comes before its subtrees, the deeper subtree whole before the other, and back cones first', () => {
  expect(conesPainted({ azimuth: 0, elevation: 0 })).toEqual([
    'back A',
    'front B',
    'back a1',
    'front a2',
    'back b2',
    'front b1',
  ]);
  expect(conesPainted({ azimuth: 180, elevation: 0 })).toEqual([
    'back B',
    'front A',
    'back b1',
    'front b2',
    'back a2',
    'front a1',
  ]);
});

test('subtrees outside the view are skipped', () => {
  const cones = conesPainted({ azimuth: 0, elevation: 0, zoom: 12, target: [-5.5, 6, 0], projection: 'orthographic' });
  expect(cones).toEqual(['back A', 'front B', 'back a1', 'front a2']);
});

test('painting can stop after any branchement, and only ever adds pixels', () => {
  const areas = [0, 1 / 3, 2 / 3, 1].map((share) => {
    const { frame, renderer } = drawn({ azimuth: 0 }, share);
    expect(renderer.steps).toBe(3);
    return frame.indices.filter((index) => index !== frame.transparentIndex).length;
  });
  expect(areas[0]).toBe(0);
  expect(new Set(areas).size).toBe(4);
  expect(areas).toEqual(areas.toSorted((a, b) => a - b));
});

test('sorting by mean depth paints the table over the far block, and depth does not', () => {
  const redPixels = (visibility) => {
    const { tones } = draw({ extends: 'mean-depth', visibility, display: { width: 200, height: 150 } });
    return tones.filter((tone) => tone >> 9 === 3).length;
  };
  expect(redPixels('depth')).toBeGreaterThan(1.3 * redPixels('painter'));
});

test.each([0, 1000, 4_000_000])('atop a stem of %i branchements, the order is the same and fits its bits', (stem) => {
  const { world, view } = drawn({ azimuth: 150 });
  const projection = cameraProjection(world.framing, view);
  const crown = geometryOf(world).order;
  /** The stem's own entries are zeros: it has no facets, and stands at the origin. */
  const atop = (array, perBranchement) => {
    const longer = new array.constructor(stem * perBranchement + array.length);
    longer.set(array, stem * perBranchement);
    return longer;
  };
  const tall = {
    ...crown,
    end: atop(
      crown.end.map((end) => end + stem),
      1,
    ).fill(stem + crown.end.length, 0, stem),
    starts: atop(crown.starts, GROUPS * LISTS),
    separations: atop(crown.separations, 3),
    spheres: atop(crown.spheres, 4),
  };
  const [alone, order] = [crown, tall].map((each) => new PaintersOrder().walk(each, projection));
  const stepsOf = ({ steps, length }) => [...steps.subarray(0, length)];
  expect(alone.length).toBe(6);
  expect(stepsOf(order)).toEqual(stepsOf(alone).map((step) => step + 2 * GROUPS * stem));

  // Any group may have a rank. Past the count that fits, ranks take every bit, and facets none.
  const ranks = Math.min(GROUPS * tall.end.length, 2 ** ORDER_BITS);
  expect(ranks * 2 ** order.depthBits).toBeLessThanOrEqual(2 ** ORDER_BITS);
  const nearness = [1, 0.5, 0, -0.5, -1].map((ahead) =>
    order.nearness(pack(...projection.forward.map((x) => x * ahead))),
  );
  expect(nearness).toEqual(nearness.toSorted((a, b) => a - b));
  expect(new Set(nearness).size).toBe(Math.min(5, 2 ** order.depthBits));
  expect(nearness.every((value) => value >= 0 && value < 2 ** order.depthBits)).toBe(true);
});

test('polyhedra are painted face by face', () => {
  const painted = (share) =>
    draw({ extends: 'house', backdrop: 'none', display: { width: 80, height: 60 } }, {}, share);
  const { steps } = painted(1).renderer;
  const frames = Array.from({ length: steps + 1 }, (_, step) => painted(step / steps).frame.indices.join());
  // The empty frame; then a wall, the gable, a slope of the roof, and three sides of the chimney.
  expect(new Set(frames).size).toBeGreaterThanOrEqual(1 + 6);
});
