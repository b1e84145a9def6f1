import { expect, test } from 'vitest';
import { countPrimitives } from '../../src/mesh/mesh.ts';
import { buildWorld } from '../../src/scene/build.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { CARD_WORDS } from '../../src/world/forest.ts';
import { ForestPlan, MESH_BUDGET } from '../../src/world/forest-plan.ts';

const WOOD = {
  subject: 'landscape',
  relief: { facets: 2000, size: 400, height: 20 },
  forest: { count: 4000, spacing: 3, maxAltitude: 1, variants: 1, images: 'single', imageSize: 16 },
  shadows: { cast: false },
  camera: { elevation: 20, zoom: 2 },
  display: { width: 4096, height: 4096 },
};

test.each([
  ['trees', 8],
  ['primitives', 128],
])('past the budget of %s, the trees that look smallest are cards, and none is lost', (limit, directAbove) => {
  const scene = resolveScene(merge(WOOD, { forest: { directAbove } }));
  const { forest, treeImages, framing } = buildWorld(scene);
  const projection = cameraProjection(framing, viewOf(scene));
  const planOf = (forest) => {
    const plan = new ForestPlan();
    plan.choose(forest, treeImages, projection, 'eye');
    return { draws: plan.draws, cards: [...plan.chosenCards().filter((_, at) => at % CARD_WORDS === 0)] };
  };
  const { draws, cards } = planOf(forest);
  const inView = planOf({ ...forest, directAbove: Infinity }).cards;
  expect(draws.length + cards.length).toBe(inView.length);

  const spent = { trees: draws.length, primitives: draws.reduce((sum, { mesh }) => sum + countPrimitives(mesh), 0) };
  expect(spent.trees).toBeLessThanOrEqual(MESH_BUDGET.trees);
  expect(spent.primitives).toBeLessThanOrEqual(MESH_BUDGET.primitives);
  expect(spent[limit]).toBeGreaterThan(0.99 * MESH_BUDGET[limit]);

  const [{ height, size }] = forest.models;
  const pixelsOf = (tree) => {
    const [x, y, z, scale] = forest.trees.subarray(4 * tree);
    const middle = [x, y + (scale * height) / 2, z];
    const ahead = middle.reduce((sum, value, i) => sum + (value - projection.eye[i]) * projection.forward[i], 0);
    return (scale * size * projection.focal[0]) / ahead;
  };
  const largestCard = Math.max(...cards.map(pixelsOf));
  expect(largestCard).toBeGreaterThan(directAbove);
  expect(inView.filter((tree) => pixelsOf(tree) > largestCard).length).toBe(draws.length);
});
