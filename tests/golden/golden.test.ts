// One small frame per feature, compared by index. A frame that differs is written to tests/output/. If the change is
// meant, look at it there, then run `npm run goldens` to keep it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/formats/png.ts';
import { merge } from '../../src/scene/merge.ts';
import { draw } from '../support/draw.ts';

const forest = { imageSize: 32, directAbove: 40 };

/** A landscape preset under its own camera and sun, with a lighter map and forest. */
const landscape = (name) => ({
  extends: name,
  relief: { facets: 40_000 },
  forest: { imageSize: 16, variants: 1 },
  shadows: { size: 512 },
});

const FEATURES = {
  'wireframe-2d': { extends: '7a' },
  'filled-2d': { extends: '7a-bis' },
  'unfilled-2d': { extends: '7b' },
  'dashed-2d': { extends: '7c' },
  'strahler-colours': { extends: 'dead-tree', tree: { drawing: { colouring: 'order' } } },
  'straight-cones': {
    extends: 'junction',
    tree: { drawing: { style: 'cones', outlines: true }, bark: { density: 0 } },
  },
  'facet-outlines': { extends: '7e' },
  bark: { extends: 'junction' },
  'thesis-shadows': { extends: '7f', shadows: { size: 256, softness: 0 } },
  'leaf-shapes': { extends: '7h' },
  'leaf-gradient': { extends: '7i' },
  'leaf-smoothing': { extends: '7j' },
  'leaf-teeth': { extends: '7k' },
  'leaves-close-up': { extends: '7l' },
  seasons: { extends: '7m' },
  wind: { extends: 'willow', tree: { foliage: { wind: { strength: 0.8 } } } },
  growth: { extends: 'maple', lineup: [{ age: 0.3 }, { age: 0.6 }, {}] },
  evolution: { extends: 'evolution' },
  'winter-oak': { extends: 'oak', tree: { foliage: { season: 0 } } },
  needles: { extends: 'fir', visibility: 'depth' },
  fruit: { extends: 'apple', camera: { zoom: 3 } },
  fronds: { extends: 'palm' },
  'ground-cover': { ...landscape('glade'), forest: { ...forest, count: 200 } },
  'roots-and-moss': { extends: 'oak', camera: { eye: [-3, 1.7, -4], target: [0, 1.2, 0], fieldOfView: 55 } },
  outcrops: {
    ...landscape('canyon'),
    forest: { count: 0 },
    camera: { eye: [300, 0, 900], target: [900, 250, -500], fieldOfView: 60 },
  },
  'own-palette': { extends: 'oak', palette: { colours: ['#0f380f', '#306230', '#8bac0f', '#e0f8d0'] } },
  sunset: { extends: 'pine', sun: { azimuth: 190, elevation: 3 } },
  mist: { extends: 'oak', sun: { azimuth: 205, elevation: 14 }, weather: { mist: 0.6 } },
  rain: { extends: 'birch', weather: { rain: 0.8 } },
  snow: { extends: 'spruce', weather: { snow: 0.8, snowfall: 0.5 } },
  'house-wireframe': { extends: 'house-wireframe' },
  'house-back-faces': { extends: 'house-back-faces' },
  house: { extends: 'house' },
  'mean-depth': { extends: 'mean-depth' },
  'flat-relief': { extends: '8a' },
  gouraud: { extends: '8b' },
  ridges: { extends: '8c' },
  rivers: { extends: '8d' },
  'oriented-strata': {
    extends: 'autumn-hills',
    relief: { facets: 20000 },
    forest: { count: 0 },
    camera: { elevation: 30 },
  },
  forest: { extends: '8e', forest },
  'single-tree-image': { extends: '8e', forest: { ...forest, images: 'single' }, camera: { elevation: 40 } },
  ...Object.fromEntries(
    ['valley', 'alps', 'canyon', 'island', 'autumn-hills', 'lake', 'winter-night'].map((name) => [
      name,
      landscape(name),
    ]),
  ),
};

const folder = new URL('./', import.meta.url);
const output = new URL('../output/', import.meta.url);

test.each(Object.keys(FEATURES))('%s', (name) => {
  const { frame } = draw(merge(FEATURES[name], { display: { width: 200, height: 150 } }));
  const file = new URL(`${name}.png`, folder);
  if (process.env.npm_lifecycle_event === 'goldens') writeFileSync(file, encodePng(frame));
  const golden = decode(readFileSync(file));
  const differing = frame.indices.filter((index, pixel) => index !== golden.data[pixel]).length;
  const samePalette = golden.palette.flat().join() === frame.palette.join();
  if (differing > 0 || !samePalette) {
    mkdirSync(output, { recursive: true });
    writeFileSync(new URL(`${name}.png`, output), encodePng(frame));
  }
  expect({ differing, samePalette }).toEqual({ differing: 0, samePalette: true });
});

test('every golden frame has its scene', () => {
  const kept = readdirSync(folder).filter((name) => name.endsWith('.png'));
  expect(kept.sort()).toEqual(
    Object.keys(FEATURES)
      .map((name) => `${name}.png`)
      .sort(),
  );
});
