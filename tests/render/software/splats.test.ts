import { expect, test } from 'vitest';
import { SoftwareRenderer } from '../../../src/render/software/renderer.ts';
import { draw, geometryOf } from '../../support/draw.ts';

const TREE = { backdrop: 'none', visibility: 'depth', shadows: { cast: false }, display: { width: 640, height: 480 } };
const covered = ({ indices, transparentIndex }) => indices.filter((index) => index !== transparentIndex).length;

test.each(['oak', 'birch', 'fir'])('a crown of splats covers as much as its leaves do: %s', (name) => {
  const { world, view, frame, renderer } = draw({ extends: name, seed: 21, ...TREE });
  expect(renderer.counts.splats).toBeGreaterThan(3000);
  const { organs } = geometryOf(world);
  Object.assign(organs, { splats: undefined, levelsFrom: organs.levelsFrom.map(() => 0) });
  expect(Math.abs(covered(frame) / covered(new SoftwareRenderer().draw(world, view)) - 1)).toBeLessThan(0.1);
});

test('splats that the picture cuts do not wrap round to its other side', () => {
  const camera = { projection: 'orthographic', elevation: 0, azimuth: 0, target: [-11, 10, 0], zoom: 2 };
  const { frame } = draw({ extends: 'oak', ...TREE, camera });
  const column = (x) => frame.indices.filter((index, at) => at % 640 === x && index !== frame.transparentIndex);
  expect(column(639).length).toBeGreaterThan(100);
  expect(column(0).length).toBe(0);
});
