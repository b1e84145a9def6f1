import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { treeOf } from '../../src/build/tree.ts';
import { evenDetail } from '../../src/geometry/detail.ts';
import { ORGANS } from '../../src/geometry/lists.ts';
import { expandedLength } from '../../src/geometry/organs.ts';
import { sprayLevels } from '../../src/geometry/sprays.ts';
import { meshTree } from '../../src/geometry/tree.ts';
import { buildBlade } from '../../src/models/leaf/blade.ts';
import { leafLength } from '../../src/models/leaf/foliage.ts';
import { layOutSpray } from '../../src/models/leaf/spray.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { Planner } from '../../src/world/plan.ts';

/** The triangles of each leaf in the mesh, at one pixel a metre, and those of the blades with few corners and with all. */
function trianglesPerLeaf(preset, changes = {}) {
  const tree = treeOf(resolveScene({ extends: preset, tree: { foliage: { spray: 1 } } }).tree, 1);
  const { organs } = meshTree(
    tree,
    { wood: [2], twigs: [2], leaves: Array(8).fill(3) },
    { ...evenDetail(1), thesis: true, ...changes },
  );
  const [sketch, margin] = [2, 3].map((detail) => buildBlade(tree.spray.leaf, 1, detail).triangles.length / 3);
  return { drawn: expandedLength(organs, 'triangles') / 3 / tree.foliage.count, sketch, margin };
}

test.each(['oak', 'maple'])("under the thesis's rule, every leaf of the %s has its margin, however far", (preset) => {
  const { drawn, margin } = trianglesPerLeaf(preset);
  expect(margin).toBeGreaterThan(30);
  expect(drawn).toBe(margin);
});

test('where the mesh has no room for every margin, they get fewer corners', () => {
  const { drawn, sketch } = trianglesPerLeaf('oak', { vertices: 1_200_000 });
  expect(drawn).toBe(sketch);
});

const areaOf = ({ vertices, triangles }) => {
  let sum = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) =>
      vertices.subarray(3 * triangles[at + corner], 3 * triangles[at + corner] + 3),
    );
    sum += vec3.length(vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a))) / 2;
  }
  return sum;
};

test.each(['oak', 'birch', 'willow', 'cherry'])(
  'a spray of the %s has the same area at every level, and depth',
  (preset) => {
    const levels = sprayLevels(
      treeOf(resolveScene({ extends: preset, tree: { topology: { order: 2 } } }).tree, 1).spray,
    );
    const templates = levels.map(({ make }) => make());
    const finest = templates.at(-1);
    for (const template of templates) expect(Math.abs(areaOf(template) / areaOf(finest) - 1)).toBeLessThan(0.3);
    expect(levels.map(({ from }) => from)).toEqual(levels.map(({ from }) => from).toSorted((a, b) => a - b));
    const depths = finest.vertices.filter((_, at) => at % 3 === 2);
    expect(Math.max(...depths) - Math.min(...depths)).toBeGreaterThan(0.15);
  },
);

test.each([
  ['oak', 0.16],
  ['birch', 0.1],
])('no leaf of the %s is longer than %f m', (preset, most) => {
  const { foliage, spray } = treeOf(resolveScene({ extends: preset }).tree, 1);
  const longest = Math.max(...Array.from({ length: foliage.count }, (_, leaf) => leafLength(foliage, leaf)));
  const [{ along }] = layOutSpray(spray.leaves, 0.3, 1, 1);
  expect(longest * vec3.length(along)).toBeLessThanOrEqual(most);
  expect(longest * vec3.length(along)).toBeGreaterThan(0.8 * most);
});

test('from under a crown the nearer sprays take finer levels, and from afar all take one', () => {
  const rangesOf = (camera) => {
    const scene = resolveScene({ extends: 'oak', tree: { topology: { order: 6 } }, ground: { cover: 0 }, camera });
    const [{ ranges, geometry }] = new Planner().planFrame(buildWorld(scene), viewOf(scene)).eye.draws;
    const { frames, frameOf } = geometry.organs;
    const distanceOf = (copy) => vec3.distance(frames.origin.subarray(3 * frameOf[copy]), camera.eye);
    return ranges
      .filter(({ from, to }) => to[ORGANS] > from[ORGANS])
      .map(({ from, level }) => ({ level, distance: distanceOf(from[ORGANS]) }));
  };
  expect(new Set(rangesOf({ eye: [0, 2, 50] }).map(({ level }) => level)).size).toBe(1);
  const near = rangesOf({ eye: [0, 3, 6], target: [0, 6, 0], fieldOfView: 70 }).sort((a, b) => a.distance - b.distance);
  expect(near[0].level).toBeGreaterThan(near.at(-1).level + 2);
});
