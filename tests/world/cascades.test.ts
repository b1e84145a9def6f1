import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { WorldBuilder } from '../../src/build/build.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { Planner } from '../../src/world/plan.ts';
import { draw } from '../support/draw.ts';

const PLAIN = {
  relief: { facets: 2000, size: 4000, height: 1, rivers: 0, mottle: 0, occlusion: 0, surround: 'plain' },
  forest: { trees: [{ at: [0, 0], preset: 'apple' }], imageSize: 64 },
  species: { apple: { topology: { order: 5 } } },
  sun: { azimuth: 90, elevation: 45 },
  sky: { haze: 0 },
  display: { width: 160, height: 120 },
};
const builder = new WorldBuilder();
/** From the finest to the whole map. */
function shadowsFrom(eye, changes = {}) {
  const scene = resolveScene(merge(PLAIN, { camera: { eye }, ...changes }));
  return new Planner().planFrame(builder.build(scene), viewOf(scene)).shadows.toReversed();
}

test('there are finer maps only near the ground, and none in the thesis’s way', () => {
  const texels = (passes) => passes.map(({ projection }) => Math.round(100 / projection.focal[0]));
  expect(texels(shadowsFrom([0, 0, 20]))).toEqual([8, 31, 391]);
  expect(shadowsFrom([0, 80, 20])).toHaveLength(2);
  expect(shadowsFrom([0, 500, 20])).toHaveLength(1);
  expect(shadowsFrom([0, 0, 20], { shadows: { cascades: 0 } })).toHaveLength(1);
});

test('a map moves by whole texels, and not at every step', () => {
  const passes = Array.from({ length: 30 }, (_, step) => shadowsFrom([0.7 * step, 0, 20 + 1.1 * step])[0]);
  expect(new Set(passes.map(({ id }) => id)).size).toSatisfy((count) => count > 2 && count < 9);
  const offsets = passes.flatMap(({ projection: { eye, right, down, focal } }) =>
    [right, down].map((axis) => vec3.dot(vec3.subtract([], eye, passes[0].projection.eye), axis) * focal[0]),
  );
  for (const texels of offsets) expect(texels).toBeCloseTo(Math.round(texels), 6);
});

test('a small tree on a large map casts a dappled shadow where the sun puts it', () => {
  const edgesAndShade = (cascades) => {
    // Straight down on the crown's shadow, with the tree itself out of sight.
    const camera = { eye: [-5, 8, 0.01], target: [-5, 0, 0], fieldOfView: 12 };
    const { levelAt } = draw(merge(PLAIN, { camera, shadows: { cascades, softness: 0 } }));
    const levels = Array.from({ length: 120 }, (_, y) =>
      Array.from({ length: 60 }, (_, x) => levelAt(x + 50, y)),
    ).flat();
    const isDark = levels.map((level) => level < 28);
    return {
      edges: isDark.filter((dark, at) => at % 60 > 0 && dark !== isDark[at - 1]).length,
      shade: isDark.filter(Boolean).length / levels.length,
    };
  };
  const [near, whole] = [edgesAndShade(2), edgesAndShade(0)];
  expect(near.shade).toSatisfy((share) => share > 0.2 && share < 0.95);
  // One map for the whole has texels wider than the view, so the most that it can show is one edge across each row.
  expect(whole.edges).toBeLessThanOrEqual(120);
  expect(near.edges).toBeGreaterThan(120 + whole.edges);
});
