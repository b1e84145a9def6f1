import { expect, test } from 'vitest';
import { SoftwareRenderer } from '../../../src/render/software/renderer.ts';
import { BATCH, SHAPE_INTS } from '../../../src/render/software/shapes.ts';
import { standingAt } from '../../../src/world/scenery.ts';
import { draw } from '../../support/draw.ts';

test('more shapes than a batch give the same frame and shadows, in no more memory', () => {
  const input = { extends: 'oak', visibility: 'depth', shadows: { size: 512 }, display: { width: 400, height: 300 } };
  const { world, view, renderer } = draw(input);
  // The tree stands on the left once, before all the batches, and on the right once, after them.
  const drawWith = (copies) => {
    const offsets = [[-6, 0, 0], ...Array(copies).fill([0, 0, 0]), [6, 0, 0]];
    const row = { prototypes: offsets.map(() => world.scenery.prototypes[0]), instances: standingAt(offsets) };
    const software = new SoftwareRenderer();
    return { software, indices: software.draw({ ...world, scenery: row, casters: row }, view).indices };
  };
  const few = drawWith(1);
  const many = drawWith(Math.ceil((1.2 * BATCH) / renderer.counts.drawn));
  expect(many.software.counts.drawn).toBeGreaterThan(1.2 * BATCH);
  expect(many.software.zBuffer.shapes.ints.length).toBe(SHAPE_INTS * BATCH);
  expect(many.indices.filter((index, pixel) => index !== few.indices[pixel]).length).toBe(0);
});
