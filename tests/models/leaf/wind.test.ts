import { expect, test } from 'vitest';
import { WorldBuilder } from '../../../src/build/build.ts';
import { boxInWind, treeOf } from '../../../src/build/tree.ts';
import { evenDetail } from '../../../src/geometry/detail.ts';
import { expand } from '../../../src/geometry/expand.ts';
import { placeOrgan } from '../../../src/geometry/organs.ts';
import { meshTree } from '../../../src/geometry/tree.ts';
import { flexOf, poseInWind } from '../../../src/models/leaf/wind.ts';
import { posedNodes } from '../../../src/models/tree/rig.ts';
import { edgeLength } from '../../../src/models/tree/skeleton.ts';
import { resolveScene } from '../../../src/scene/resolve.ts';

const small = (tree = {}) => resolveScene({ extends: 'oak', tree: { topology: { order: 5 }, ...tree } });
const tree = treeOf(small().tree, 3);
const { skeleton } = tree;
const poseAt = (phase: number, direction = 90) => poseInWind(flexOf(skeleton), { strength: 1, direction, phase });
const gap = (a, b) => a.reduce((most, value, n) => Math.max(most, Math.abs(value - b[n])), 0);
const meshed = (of = tree) => meshTree(of, { wood: [2], twigs: [2], leaves: Array(16).fill(3) }, evenDetail(60));

test('wind bends the branches without stretching them, and loops', () => {
  const [start, middle, end] = [0, 0.5, 1].map((phase) => poseAt(phase));
  expect(gap(start.rows, end.rows)).toBeLessThan(1e-4);
  const position = posedNodes(skeleton.position, middle);
  expect(gap(position, posedNodes(skeleton.position, start))).toBeGreaterThan(0.1);
  expect(gap(position, skeleton.position)).toBeLessThanOrEqual(middle.sway + 1e-5);
  for (let edge = 1; edge < skeleton.parent.length; edge++) {
    expect(edgeLength({ ...skeleton, position }, edge)).toBeCloseTo(edgeLength(skeleton, edge), 4);
  }
});

test('the trunk, the limbs and the twigs each swing at their own pace', () => {
  const { parent, thickness } = skeleton;
  const moments = Array.from({ length: 32 }, (_, step) => posedNodes(skeleton.position, poseAt(step / 32, 0)));
  const slopeOf = (nodes, edge) => (nodes[3 * edge + 2] - nodes[3 * parent[edge] + 2]) / edgeLength(skeleton, edge);
  /** The height of the wave that makes so many cycles, in how far an edge leans, averaged over a range of thicknesses. */
  const swingOf = (thinnest, thickest, cycles) => {
    const edges = [...parent.keys()].filter(
      (edge) => edge > 0 && thickness[edge] / thickness[1] > thinnest && thickness[edge] / thickness[1] <= thickest,
    );
    const along = (edge, wave) =>
      moments.reduce((sum, nodes, step) => sum + slopeOf(nodes, edge) * wave((Math.PI * cycles * step) / 16), 0) / 16;
    return (
      edges.reduce((sum, edge) => sum + Math.hypot(along(edge, Math.sin), along(edge, Math.cos)), 0) / edges.length
    );
  };
  const [trunk, limbs, twigs] = [
    [0.6, 1],
    [0.12, 0.6],
    [0, 0.12],
  ].map((range) => [1, 2, 5].map((cycles) => swingOf(...range, cycles)));
  expect(trunk[0]).toBeGreaterThan(0.005);
  expect(trunk[1]).toBeLessThan(trunk[0] / 20);
  expect(limbs[1]).toBeGreaterThan(0.01);
  expect(limbs[2]).toBeLessThan(limbs[1] / 20);
  expect(twigs[2]).toBeGreaterThan(0.01);
});

test('wind turns leaves its way, and keeps their shape', () => {
  const template = { vertices: Float32Array.of(0, 0, 0, 0, 1, 0, 1, 0, 0) };
  const { organs } = meshed();
  const [pose, out] = [poseAt(0.3, 180), new Float32Array(9)];
  let [downwind, distorted] = [0, 0];
  for (let copy = 0; copy < organs.frameOf.length; copy++) {
    placeOrgan(out, 0, template, organs, copy, pose);
    const [along, across] = [3, 6].map((at) => [0, 1, 2].map((axis) => out[at + axis] - out[axis]));
    const length = Math.hypot(...along);
    const skew = along.reduce((sum, value, axis) => sum + value * across[axis], 0) / length ** 2;
    downwind -= along[2] / length;
    distorted += Number(Math.abs(skew) > 0.02 || Math.abs(Math.hypot(...across) / length - 1) > 0.02);
  }
  expect(downwind / organs.frameOf.length).toBeGreaterThan(0.5);
  expect(distorted).toBeLessThan(0.005 * organs.frameOf.length);
});

test.each(['branchements', 'wireframe'])('wood drawn as %s stays joined in the wind', (style) => {
  const bare = { ...tree, drawing: { ...tree.drawing, style }, bark: { ...tree.bark, density: 0 } };
  const geometry = { ...meshed(bare), organs: undefined };
  const [calm, blown] = [geometry.mesh.positions, expand(geometry, poseAt(0.3)).positions];
  const seen = new Map();
  let [joints, widest] = [0, 0];
  for (let at = 0; at < calm.length; at += 3) {
    const [name, point] = [calm.subarray(at, at + 3).join(), blown.subarray(at, at + 3)];
    if (seen.has(name)) [joints, widest] = [joints + 1, Math.max(widest, gap(point, seen.get(name)))];
    seen.set(name, point);
  }
  expect(joints).toBeGreaterThan(20);
  expect(widest).toBeLessThan(1e-3);
  expect(gap(calm, blown)).toBeGreaterThan(0.3);
});

test("the shadow's box holds the tree at every phase", () => {
  const { min, max } = boxInWind(skeleton, 0, 1, 90);
  for (let phase = 0; phase < 1; phase += 0.017) {
    const nodes = posedNodes(skeleton.position, poseAt(phase));
    expect(nodes.every((value, at) => value >= min[at % 3] - 1e-4 && value <= max[at % 3])).toBe(true);
  }
});

test('a gust builds nothing but a pose', () => {
  const builder = new WorldBuilder();
  const [first, second] = [0.1, 0.6].map((phase) =>
    builder.build(small({ foliage: { wind: { strength: 0.5, phase } } })),
  );
  expect(second.scenery).toBe(first.scenery);
  expect(second.casters).toBe(first.casters);
  expect(second.moment.sunFrame).toBe(first.moment.sunFrame);
  expect(second.moment.poses[0].id).not.toBe(first.moment.poses[0].id);
});
