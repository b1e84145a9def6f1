// Culling and the painter's sort both trust these bounds.
import { expect, test } from 'vitest';
import { GROUPS, startOf } from '../../src/mesh/branch-order.ts';
import { VERTICES } from '../../src/mesh/lists.ts';
import { PACKED_ONE, packedX, packedY, packedZ } from '../../src/mesh/mesh.ts';
import { buildWorld } from '../../src/scene/build.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { geometryOf } from '../support/draw.ts';

test.each([
  { extends: 'junction' },
  { extends: '7c' },
  { extends: 'house' },
  { extends: 'willow', tree: { foliage: { wind: { strength: 1 } } }, camera: { zoom: 4 } },
  { extends: 'fern', tree: { age: 0.5, drawing: { style: 'cones' } } },
])("each sphere of $extends holds its whole subtree, and each anchor is within its group's", (input) => {
  const {
    mesh: { positions },
    order,
  } = geometryOf(buildWorld(resolveScene({ ...input, display: { width: 200, height: 150 } })));
  const { end, spheres, anchors } = order;
  let farthest = -Infinity;
  for (let branchement = 0; branchement < end.length; branchement++) {
    const [x, y, z, radius] = spheres.subarray(4 * branchement, 4 * branchement + 4);
    const [first, last] = [branchement, end[branchement]].map((one) => startOf(order, GROUPS * one, VERTICES));
    for (let at = 3 * first; at < 3 * last; at += 3) {
      farthest = Math.max(
        farthest,
        Math.hypot(positions[at] - x, positions[at + 1] - y, positions[at + 2] - z) - radius,
      );
    }
  }
  expect(anchors.length).toBeGreaterThan(50);
  expect(farthest).toBeLessThan(1e-4);
  expect(anchors.every((at) => Math.hypot(packedX(at), packedY(at), packedZ(at)) <= PACKED_ONE + 1)).toBe(true);
});
