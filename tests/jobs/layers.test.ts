import { expect, test } from 'vitest';
import { layers, render } from '../../src/index.ts';

const SCENE = {
  extends: 'valley',
  seed: 6,
  relief: { facets: 8000 },
  forest: { count: 1500, imageSize: 16, variants: 1 },
  shadows: { size: 256 },
  display: { width: 160, height: 100 },
};
const drawn = layers(SCENE, { count: 4 });
const clear = drawn[0].transparentIndex;

test('layers stack up to the picture, but for the one colour that makes room for transparency', () => {
  const { indices, palette } = render(SCENE);
  const stacked = indices.map((_, at) => drawn.findLast((layer) => layer.indices[at] !== clear).indices[at]);
  expect(indices.filter((index, at) => index !== stacked[at] && index !== clear).length).toBeLessThan(
    0.002 * indices.length,
  );
  for (const layer of drawn) expect(layer.palette.subarray(0, palette.length)).toEqual(palette);
});

test('they run from the sky to the foreground, and each goes on behind the next', () => {
  const distances = drawn.map(({ distance }) => distance);
  expect(distances).toEqual([...new Set(distances)].sort((a, b) => b - a));
  expect(drawn[0].indices).not.toContain(clear);
  for (const [at, { indices }] of drawn.slice(1, -1).entries()) {
    const front = drawn[at + 2].indices;
    expect(indices.subarray(0, 160)).toContain(clear);
    expect(indices.subarray(-160)).not.toContain(clear);
    expect(indices.filter((index, pixel) => index !== clear && front[pixel] !== clear).length).toBeGreaterThan(1000);
  }
});

test('only a landscape has them', () => {
  expect(() => layers('oak')).toThrow('need a landscape');
  expect(() => layers({ ...SCENE, camera: { projection: 'orthographic' } })).toThrow('perspective');
  expect(() => layers(SCENE, { count: 1 })).toThrow('at least 2');
});
