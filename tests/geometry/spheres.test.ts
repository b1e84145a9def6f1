// Culling and the painter's sort both trust these bounds.
import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { GROUPS, startOf } from '../../src/geometry/branch-order.ts';
import { expand } from '../../src/geometry/expand.ts';
import { ORGANS, VERTICES } from '../../src/geometry/lists.ts';
import { PACKED_ONE, packedX, packedY, packedZ } from '../../src/geometry/mesh.ts';
import { templateAt } from '../../src/geometry/organs.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { geometryOf } from '../support/draw.ts';

test.each([
  { extends: 'junction' },
  { extends: '7c' },
  { extends: 'house' },
  { extends: 'willow', camera: { zoom: 4 } },
  { extends: 'fern', tree: { age: 0.5, drawing: { style: 'cones' } } },
])("each sphere of $extends holds its whole subtree, and each anchor is within its group's", (input) => {
  const geometry = geometryOf(buildWorld(resolveScene({ ...input, display: { width: 200, height: 150 } })));
  const { mesh, order, organs } = geometry;
  const { end, spheres } = order;
  const anchors = [...order.anchors, ...order.organAnchors];
  const { positions } = expand(geometry);
  // Where each copy of an organ begins among the expanded vertices.
  const organStarts = [mesh.paints.length];
  for (const kind of organs?.kindOf ?? []) {
    organStarts.push(organStarts.at(-1) + templateAt(organs, kind, organs.usualLevel).shades.length);
  }
  let farthest = -Infinity;
  for (let branchement = 0; branchement < end.length; branchement++) {
    const [x, y, z, radius] = spheres.subarray(4 * branchement, 4 * branchement + 4);
    const within = (list) => [branchement, end[branchement]].map((one) => startOf(order, GROUPS * one, list));
    for (const [first, last] of [within(VERTICES), within(ORGANS).map((copy) => organStarts[copy])]) {
      for (let at = 3 * first; at < 3 * last; at += 3) {
        farthest = Math.max(
          farthest,
          Math.hypot(positions[at] - x, positions[at + 1] - y, positions[at + 2] - z) - radius,
        );
      }
    }
  }
  expect(anchors.length).toBeGreaterThan(50);
  expect(farthest).toBeLessThan(1e-4);
  expect(anchors.every((at) => Math.hypot(packedX(at), packedY(at), packedZ(at)) <= PACKED_ONE + 1)).toBe(true);
});
