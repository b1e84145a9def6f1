import { vec3 } from 'gl-matrix';
import { expect, test, vi } from 'vitest';
import { treeOf } from '../../src/build/tree.ts';
import { Cone } from '../../src/geometry/cone.ts';
import { evenDetail } from '../../src/geometry/detail.ts';
import { packedZ } from '../../src/geometry/mesh.ts';
import { MATERIAL_MASK } from '../../src/geometry/paint.ts';
import { meshTree } from '../../src/geometry/tree.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

const PLAIN = { topology: { order: 5 }, foliage: { density: [0] }, bark: { density: 0, roots: 0, relief: 0, moss: 0 } };
const MOSS = 9;

function meshOf(changes, detail = {}, seed = 1) {
  const tree = treeOf(resolveScene({ extends: 'oak', tree: merge(PLAIN, changes) }).tree, seed);
  return meshTree(
    tree,
    { wood: [2], twigs: [2], leaves: [], moss: changes.bark?.moss && MOSS },
    { ...evenDetail(60), ...detail },
  ).mesh;
}
const pointsOf = ({ positions }) =>
  Array.from({ length: positions.length / 3 }, (_, v) => positions.subarray(3 * v, 3 * v + 3));
const radiiAtFoot = (mesh) =>
  pointsOf(mesh)
    .slice(0, 32)
    .map(([x, , z]) => Math.hypot(x, z));

test('roots spread unevenly from the foot, and leave the crown alone', () => {
  const [plain, rooted] = [0, 1].map((roots) => meshOf({ bark: { roots } }));
  const [radius] = radiiAtFoot(plain);
  expect(Math.max(...radiiAtFoot(rooted))).toBeGreaterThan(1.6 * radius);
  expect(Math.min(...radiiAtFoot(rooted))).toBeLessThan(radius);
  const high = (mesh) => pointsOf(mesh).filter(([, y]) => y > 6);
  expect(high(rooted)).toEqual(high(plain));
});

test('relief opens no crack between cones', () => {
  const distinct = (relief) => new Set(pointsOf(meshOf({ bark: { relief } })).map(String));
  const [plain, sculpted] = [distinct(0), distinct(1)];
  expect([...sculpted].filter((point) => !plain.has(point)).length).toBeGreaterThan(1000);
  expect(sculpted.size).toBe(plain.size);
});

test('moss keeps to the north side', () => {
  const { paints, normals } = meshOf({ bark: { moss: 0.4 } });
  const mossy = normals.filter((_, v) => (paints[v] & MATERIAL_MASK) === MOSS);
  expect(mossy.length).toBeGreaterThan(100);
  expect(mossy.filter((normal) => packedZ(normal) < 0).length).toBeGreaterThan(0.9 * mossy.length);
});

test('a footing goes deep enough for a slope of 45°', () => {
  const mesh = meshOf({ bark: { roots: 1 } }, { footing: true });
  expect(Math.min(...pointsOf(mesh).map(([, y]) => y))).toBeLessThan(-Math.max(...radiiAtFoot(mesh)));
});

test('a trunk of 6 m hardly folds through itself', () => {
  let [folded, all] = [0, 0];
  // A facet is folded if it runs against the way that its cone does.
  const spy = vi.spyOn(Cone.prototype, 'addFacets').mockImplementation(function ({ positions }) {
    for (let row = 0; row < this.rows; row++) {
      const onward = vec3.subtract([], this.centreOf([], row + 1), this.centreOf([], row));
      for (let side = 0; side < this.sides; side++) {
        if (this.isIncluded(row, side)) continue;
        const [far, near] = [row, row - 1].map((own) => positions.subarray(3 * this.ownerOf(own, side)));
        folded += Number(vec3.dot(vec3.subtract([], far, near), onward) < 0);
        all++;
      }
    }
  });
  for (const seed of [1, 2, 3]) meshOf({ diameter: 6 }, {}, seed);
  spy.mockRestore();
  expect(all).toBeGreaterThan(10_000);
  expect(folded / all).toBeLessThan(0.002);
});
