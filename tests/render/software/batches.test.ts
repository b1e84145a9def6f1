import { expect, test } from 'vitest';
import { SoftwareRenderer } from '../../../src/render/software/renderer.ts';
import { standingAt } from '../../../src/world/scenery.ts';
import { draw } from '../../support/draw.ts';

test('too many shapes to scan give the same frame and shadows, in less memory', () => {
  const input = {
    extends: 'oak',
    ground: { cover: 0 },
    tree: { topology: { order: 5 }, foliage: { spray: 1, size: 0.8, density: [1, 1, 0] } },
    visibility: 'depth',
    shadows: { size: 512 },
    display: { width: 400, height: 300 },
  };
  const { world, view: small, renderer } = draw(input);
  // The larger a picture, the more shapes are scanned.
  const view = { ...small, width: 2560, height: 1920 };
  // The tree stands on the left once, before all the batches, and on the right once, after them.
  const drawWith = (copies) => {
    const offsets = [[-6, 0, 0], ...Array(copies).fill([0, 0, 0]), [6, 0, 0]];
    const row = { prototypes: offsets.map(() => world.scenery.prototypes[0]), instances: standingAt(offsets) };
    const software = new SoftwareRenderer();
    return { software, indices: software.draw({ ...world, scenery: row, casters: row }, view).indices };
  };
  const few = drawWith(1);
  const many = drawWith(Math.ceil(300_000 / renderer.counts.drawn));
  expect(many.software.counts.drawn).toBeGreaterThan(300_000);
  expect(many.software.zBuffer.shapes.ints.length).toBeLessThan(few.software.zBuffer.shapes.ints.length / 10);
  expect(many.indices.filter((index, pixel) => index !== few.indices[pixel]).length).toBe(0);
});
