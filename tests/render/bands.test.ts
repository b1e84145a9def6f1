import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { Bands } from '../../src/viewer/drawing/bands.ts';

const [WIDTH, HEIGHT] = [240, 181];
const LAND = { relief: { facets: 12_000 }, forest: { count: 2500, imageSize: 32, variants: 1 } };

test.each([
  ['a painted tree in the wind', { extends: 'maple', wind: { strength: 0.6 }, camera: { zoom: 2 } }],
  ['a tree by depth', { extends: 'birch', visibility: 'depth', weather: { rain: 0.5, mist: 0.4 } }],
  ['polyhedra', { extends: 'house' }],
  ['a lake and its mirror', { extends: 'lake', ...LAND }],
  ['a night', { extends: 'winter-night', ...LAND }],
  ['a wood on foot', { extends: 'glade', ...LAND }],
])('%s has the same pixels in bands', (_, input) => {
  const scene = resolveScene({ ...input, seed: 23, display: { width: WIDTH, height: HEIGHT }, shadows: { size: 256 } });
  const [world, view, renderer] = [buildWorld(scene), viewOf(scene), new SoftwareRenderer()];
  const whole = renderer.draw(world, view).indices;
  const indices = new Uint8Array(WIDTH * HEIGHT);
  for (const band of [
    [131, HEIGHT],
    [0, 47],
    [102, 131],
    [47, 101],
    [101, 102],
  ])
    renderer.draw(world, view, { indices, band });
  expect(whole.filter((index, at) => index !== indices[at]).length).toBe(0);
});

test('bands cover every row, and come to take the same time', () => {
  const bands = new Bands();
  const timesOf = () => bands.of(600, 3).map(([top, bottom]) => (bottom * bottom - top * top) / 1000);
  for (let frame = 0; frame < 20; frame++) bands.balance(timesOf());
  const rows = bands.of(600, 3).flat();
  expect([rows[0], rows[1], rows[3], rows[5]]).toEqual([0, rows[2], rows[4], 600]);
  expect(Math.max(...timesOf()) / Math.min(...timesOf())).toBeLessThan(1.1);
});
