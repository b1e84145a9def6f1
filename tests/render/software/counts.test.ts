import { expect, test } from 'vitest';
import { buildWorld } from '../../../src/build/build.ts';
import { SoftwareRenderer } from '../../../src/render/software/renderer.ts';
import { resolveScene } from '../../../src/scene/resolve.ts';
import { viewOf } from '../../../src/scene/view.ts';

function drawing(input: object) {
  const scene = resolveScene({ display: { width: 320, height: 240 }, shadows: { cast: false }, ...input });
  const [renderer, world] = [new SoftwareRenderer(), buildWorld(scene)];
  return { renderer, draw: (share?: number) => renderer.draw(world, viewOf(scene), { share }).indices.join() };
}

test.each(['house', 'house-back-faces', 'house-wireframe'])('every step of painting %s shows', (name) => {
  const { renderer, draw } = drawing({ extends: name });
  expect(draw(1)).toBe(drawing({ extends: name }).draw());
  const { steps } = renderer;
  expect(steps).toBeGreaterThan(4);
  expect(new Set(Array.from({ length: steps + 1 }, (_, step) => draw(step / steps))).size).toBe(steps + 1);
});

test.each(['painter', 'depth'])('each triangle of a house in full view is counted once, by %s', (visibility) => {
  const { renderer, draw } = drawing({ extends: 'house', visibility, camera: { zoom: 0.6 } });
  draw();
  const { built, backFacing, drawn, lines } = renderer.counts;
  // Eleven rectangles and two gables of five corners.
  expect(built).toBe(11 * 2 + 2 * 3);
  expect(backFacing + drawn).toBe(built);
  expect(lines).toBeGreaterThan(20);
});

test.each(['painter', 'depth'])('lines do not count as triangles in a tree, by %s', (visibility) => {
  const { renderer, draw } = drawing({
    tree: { drawing: { style: 'wireframe' }, foliage: { density: [0] } },
    visibility,
  });
  draw();
  expect(renderer.counts).toMatchObject({ built: 0, common: 0, drawn: 0 });
  expect(renderer.counts.lines).toBeGreaterThan(100);
});
