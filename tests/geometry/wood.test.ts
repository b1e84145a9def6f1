import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { MaterialList } from '../../src/build/material-list.ts';
import { materialsOfTree, treeOf } from '../../src/build/tree.ts';
import { COMMON, GROUPS, startOf } from '../../src/geometry/branch-order.ts';
import { Cone } from '../../src/geometry/cone.ts';
import { evenDetail } from '../../src/geometry/detail.ts';
import { FACES, VERTICES } from '../../src/geometry/lists.ts';
import { meshTree } from '../../src/geometry/tree.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { draw, geometryOf } from '../support/draw.ts';
import { firstMet, trianglesOf } from '../support/rays.ts';
import { skeletonAssets } from '../support/skeleton.ts';

const together = ({ mesh, order }) => ({ ...mesh, ...order });

/** Rows of parent, x, y, z and thickness. */
function meshOf(rows, scale, changes = {}) {
  const { tree } = resolveScene({
    tree: { file: 'a.swc', foliage: { density: [0] }, bark: { density: 0 }, ...changes },
  });
  const built = treeOf(tree, 1, skeletonAssets(rows));
  return together(meshTree(built, materialsOfTree(tree, new MaterialList()), evenDetail(scale)));
}

const groupTriangles = (mesh, group) =>
  trianglesOf(mesh.positions, mesh.faces.subarray(startOf(mesh, group, FACES), startOf(mesh, group + 1, FACES)));

const CHAINS = {
  winding: [
    [-1, 0, 0, 0, 1],
    [0, 0, 2, 0, 0.8],
    [1, 1, 3, 0.5, 0.55],
    [2, 0.5, 4, 2, 0.3],
    [3, -1, 5, 2, 0.5],
    [4, -1, 7, 1, 0.1],
  ],
  collinear: [
    [-1, 0, 0, 0, 1],
    [0, 0, 1, 0, 0.9],
    [1, 0, 2, 0, 0.4],
    [2, 0, 3, 0, 0.7],
    [3, 0, 4, 0, 0.2],
  ],
  'doubling back': [
    [-1, 0, 0, 0, 0.5],
    [0, 0, 2, 0, 0.5],
    [1, 0, 1, 0, 0.3],
    [2, 1, 1, 0, 0.3],
  ],
  'single edge': [
    [-1, 0, 0, 0, 0.5],
    [0, 1, 2, 0, 0.5],
  ],
};

test.each(Object.keys(CHAINS))('a %s chain is watertight to the bit, although m changes along it', (name) => {
  const mesh = meshOf(CHAINS[name], 60);
  const unmatched = new Map();
  for (const corners of trianglesOf(mesh.positions, mesh.faces)) {
    for (const [i, from] of corners.entries()) {
      const to = corners[(i + 1) % 3];
      unmatched.set(`${from} ${to}`, (unmatched.get(`${from} ${to}`) ?? 0) + 1);
      unmatched.set(`${to} ${from}`, (unmatched.get(`${to} ${from}`) ?? 0) - 1);
    }
  }
  expect(unmatched.size).toBeGreaterThan(100);
  expect([...unmatched].filter(([, count]) => count !== 0)).toEqual([]);
});

test('no cone twists: along a helix of even thickness, each line of facets runs with the axis', () => {
  const helix = Array.from({ length: 12 }, (_, i) => [i - 1, 2 * Math.cos(i / 2), i, 2 * Math.sin(i / 2), 0.3]);
  const mesh = meshOf(helix, 100);
  for (let branchement = 1; branchement < 10; branchement++) {
    // A facet's first triangle goes from a corner to the next one round, then to the corner along from the first.
    const triangles = groupTriangles(mesh, GROUPS * branchement)
      .filter((_, i) => i % 2 === 0)
      .slice(0, 60);
    for (const [a, b, d] of triangles) {
      const [round, along] = [b, d].map((corner) => vec3.normalize([], vec3.subtract([], corner, a)));
      expect(Math.abs(vec3.dot(round, along))).toBeLessThan(0.15);
    }
  }
});

test.each([1, 2, 3, 4])("a cone's axis is the Bézier curve whose middle point is repeated %i times", (weight) => {
  const points = [
    [0, 0, 0],
    [0, 2, 0],
    [3, 3, 1],
  ];
  const cone = new Cone();
  for (const [i, point] of points.entries()) cone.setSection(i, point, [0, 1, 0], [1, 0, 0], 0.1);
  cone.rows = 7;
  cone.bend(weight);
  for (let ring = 0; ring <= 7; ring++) {
    // De Casteljau's construction.
    let controls = [points[0], ...Array(weight).fill(points[1]), points[2]];
    while (controls.length > 1)
      controls = controls.slice(1).map((next, i) => vec3.lerp([], controls[i], next, ring / 7));
    expect(vec3.distance(cone.centreOf([0, 0, 0], ring), controls[0])).toBeLessThan(1e-12);
  }
});

const FORK = [
  [-1, 0, 0, 0, 0.6],
  [0, 0, 2, 0, 0.6],
  [1, -1, 4, 0, 0.4],
  [1, 1, 4, 0, 0.4],
];
const SIDE_BRANCH = [
  [-1, 0, 0, 0, 0.8],
  [0, 0, 2, 0, 0.8],
  [1, 0.2, 4, 0, 0.8],
  [1, -2, 3, 0, 0.25],
  [2, 0, 5, 1, 0.5],
  [2, 1, 5, 0, 0.5],
];

test("a side branch's facets are left out only where they are inside the main cone", () => {
  const mesh = meshOf(SIDE_BRANCH, 100);
  const [first, last] = [GROUPS + 1, GROUPS + 2].map((group) => startOf(mesh, group, VERTICES));
  const used = new Set(mesh.faces);
  const dropped = Array.from({ length: last - first }, (_, i) => first + i).filter((vertex) => !used.has(vertex));
  expect(mesh.included).toBeGreaterThan(20);
  expect(dropped.length).toBeGreaterThan(10);
  const main = groupTriangles(mesh, GROUPS);
  for (const vertex of dropped) {
    const origin = [...mesh.positions.subarray(3 * vertex, 3 * vertex + 3)];
    origin[1] += 1e-4;
    for (const direction of [
      [1, 0.01, 0.1],
      [-1, 0.01, 0.1],
      [0.1, 0.01, 1],
    ]) {
      const ray = { origin, direction };
      expect(firstMet(ray, main, 0).index).not.toBe(-1);
      expect(firstMet(ray, main, 0, true).index).toBe(-1);
    }
  }
});

test("a fork's common facets are within half a pixel of the sister cone's, and go from one cone only", () => {
  const mesh = meshOf(FORK, 100);
  const [first, second] = [GROUPS, GROUPS + 1].map((group) => startOf(mesh, group, VERTICES));
  const common = Array.from({ length: second - first }, (_, i) => i).filter((i) => mesh.anchors[first + i] & COMMON);
  expect(common.length).toBeGreaterThan(10);
  for (const i of common) {
    const [x, y, z] = mesh.positions.subarray(3 * (first + i), 3 * (first + i) + 3);
    const outward = { origin: [0, y, 0], direction: [x + 1e-6, 0, z + 1e-6] };
    const { distance } = firstMet(outward, groupTriangles(mesh, GROUPS + 1), 0);
    expect(100 * Math.hypot(x, z) * Math.abs(distance - 1)).toBeLessThan(0.5);
  }
  const { world, renderer } = draw({
    tree: { topology: { matrix: [[1], [0, 1]] }, foliage: { density: [0] }, bark: { density: 0 } },
  });
  const { faces, anchors } = together(geometryOf(world));
  const marked = faces.filter((vertex, at) => at % 3 === 2 && anchors[vertex] & COMMON).length;
  expect(marked).toBeGreaterThan(0);
  expect(renderer.counts.common).toBe(marked / 2);
});

test('facets are in proportion to size: 30 or more a cone close up, and lines for twigs under a pixel', () => {
  const facets = (scale) => groupTriangles(meshOf(FORK, scale), GROUPS).length / 2;
  expect(facets(40)).toBeGreaterThanOrEqual(30);
  expect(facets(80)).toBeGreaterThan(2 * facets(40));
  expect(meshOf(FORK, 1).faces.length).toBe(0);
  expect(meshOf(FORK, 1).lines.length).toBe(2 * 3);
});

test("under the thesis's rule, a tree has the same facets at any distance, and no lines", () => {
  const meshAt = (zoom) =>
    geometryOf(
      draw({
        tree: { topology: { order: 3 }, foliage: { density: [0] }, bark: { density: 0 } },
        detail: 'thesis',
        camera: { zoom },
        display: { width: 32, height: 32 },
      }).world,
    ).mesh;
  expect(meshAt(0.1).positions).toEqual(meshAt(10).positions);
  expect(meshAt(0.1).lines.length).toBe(0);
});

test('bark dashes stay where they are when the facets change', () => {
  const bark = { density: 0.2, length: 0.2, thickness: 0.01 };
  const [coarse, fine] = [100, 141].map((scale) => meshOf(CHAINS['single edge'], scale, { bark }));
  const ends = ({ lines, positions }) => [...lines].map((vertex) => positions.subarray(3 * vertex, 3 * vertex + 3));
  expect(ends(coarse).length).toBeGreaterThan(100);
  const fineEnds = ends(fine);
  for (const end of ends(coarse)) expect(fineEnds.some((other) => vec3.distance(end, other) < 0.004)).toBe(true);
});
