// `npm run test:drivers` runs this file again on Mesa, in Chromium, Firefox and WebKit.
import { createHash } from 'node:crypto';
import type { Page } from 'puppeteer';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { random } from '../../src/core/random.ts';
import { merge } from '../../src/scene/merge.ts';
import { presets } from '../../src/scene/presets.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { call, useBrowser } from '../support/browser.ts';
import { draw } from '../support/draw.ts';
import { DRIVER } from '../support/drivers.ts';

const site = useBrowser();
let page: Page;
beforeAll(async () => {
  page = await site.open();
});
const run = (name, input) => call(page, '/tests/browser/renderers.page.ts', name, input);

/** Set RAMURE_TRIAL to another number to try other seeds and cameras. */
const TRIAL = Number(process.env.RAMURE_TRIAL ?? 0);
const display = { width: 640, height: 480 };

const results = [];
afterAll(() => {
  const sum = (key) => results.reduce((total, result) => total + result[key], 0);
  const percent = (share) => `${(100 * share).toFixed(3)}%`;
  const lowest = Math.min(...results.map(({ share }) => share));
  console.log(
    `${DRIVER}: ${results.length} views agree on ${percent(1 - sum('differing') / sum('counted'))}, and the worst on ${percent(lowest)}`,
  );
});

async function expectAgreement(input) {
  const result = await run('agreement', { display, ...input });
  const { share, counted } = result;
  results.push(result);
  expect(counted, JSON.stringify(input)).toBeGreaterThanOrEqual(1000);
  expect(share, JSON.stringify(input)).toBeGreaterThanOrEqual(0.999);
}

test.each(presets.map(({ name }, place) => [name, place]))(
  '%s agrees at a random seed and camera',
  async (name, place) => {
    const chance = (salt) => random(1000 * TRIAL + place, salt);
    const { camera, subject, tree } = resolveScene({ extends: name });
    const isFlat = subject === 'leaf' || tree.geometry.planar;
    const azimuth = isFlat ? 60 * chance(1) - 30 : 360 * chance(1);
    await expectAgreement({
      extends: name,
      seed: Math.floor(1e6 * chance(0)),
      camera: { azimuth, elevation: camera.elevation + 30 * chance(2), zoom: camera.zoom * (0.8 + chance(3)) },
    });
  },
);

const GALE = { foliage: { wind: { strength: 1, direction: 200, phase: 0.37 } } };

const OAK_VIEWS = {
  'in a gale': { tree: GALE },
  'in a gale, by depth, near enough to see veins and bark': {
    tree: GALE,
    visibility: 'depth',
    camera: { zoom: 14, target: [2, 8, 3] },
  },
  'bare, in winter': { tree: { foliage: { season: 0 } } },
  'from inside the crown': { camera: { zoom: 12, azimuth: 200, fieldOfView: 70 } },
  'from straight above': { camera: { elevation: 90 } },
  'without perspective, under a low sun': {
    camera: { projection: 'orthographic', elevation: 25 },
    sun: { elevation: 4 },
  },
  'at an odd size, with no backdrop': { display: { width: 333, height: 257 }, backdrop: 'none' },
  "in four colours of the user's, undithered": {
    palette: { colours: ['#0f380f', '#306230', '#8bac0f', '#e0f8d0'], dither: false },
  },
  "the thesis's way": {
    detail: 'thesis',
    shadows: { size: 256, softness: 0 },
    sun: { skylight: 0 },
    tree: { topology: { order: 5 } },
  },
};

test.each(Object.keys(OAK_VIEWS))('the oak agrees in both modes %s', async (name) => {
  for (const visibility of ['painter', 'depth'])
    await expectAgreement({ extends: 'oak', seed: 11 + TRIAL, visibility, ...OAK_VIEWS[name] });
});

test('fruit agrees close up, in a gale', async () => {
  const camera = { zoom: 5, target: [1.5, 2.5, 1.5] };
  await expectAgreement({ extends: 'apple', seed: 5 + TRIAL, tree: GALE, camera });
});

test('a valley agrees from the ground, among trees drawn directly, and without perspective', async () => {
  await expectAgreement({ extends: 'valley', camera: { zoom: 30, elevation: 3, azimuth: 70 + TRIAL } });
  await expectAgreement({ extends: 'valley', camera: { projection: 'orthographic', elevation: 35 } });
});

test('they agree without perspective from low down, where grass and land reach farthest in depth', async () => {
  const low = { projection: 'orthographic', elevation: 10 };
  await expectAgreement({ extends: 'valley', forest: { count: 0 }, camera: { ...low, zoom: 0.5 } });
  await expectAgreement({ extends: 'birch', camera: { ...low, elevation: 3, zoom: 0.6 } });
});

const ON_FOOT = {
  'in a windy glade': { extends: 'glade', forest: { imageSize: 64, directAbove: 300 }, wind: GALE.foliage.wind },
  'under the cliffs of a canyon': {
    extends: 'canyon',
    relief: { facets: 40_000 },
    forest: { imageSize: 32, variants: 1 },
    camera: { eye: [430 + 90 * TRIAL, 0, 300], target: [900, 200, -500], fieldOfView: 60 },
  },
  'close to a steep slope, in grass and far from the origin': {
    extends: 'autumn-hills',
    seed: 44 + TRIAL,
    forest: { count: 0 },
    wind: GALE.foliage.wind,
    camera: { eye: [693, 0, 96], target: [0, 150, 0], fieldOfView: 60 },
  },
  'under a painted oak, in grass and wind': {
    extends: 'oak',
    wind: GALE.foliage.wind,
    camera: { eye: [3, 1.2, 4], target: [0, 2, 0], fieldOfView: 70 },
  },
};

test.each(Object.keys(ON_FOOT))('they agree on foot, %s', (name) =>
  expectAgreement({ seed: 5 + TRIAL, ...ON_FOOT[name] }),
);

const SMALL_LAKE = { extends: 'lake', relief: { facets: 30_000 }, forest: { count: 4000, imageSize: 32, variants: 1 } };
const WEATHERS = {
  'in mist and rain, with reflections': { ...SMALL_LAKE, weather: { mist: 0.4, rain: 0.3 }, wind: GALE.foliage.wind },
  'in the afterglow, without perspective': {
    ...SMALL_LAKE,
    sun: { elevation: -1 },
    sky: { shadows: 0.7 },
    weather: { mist: 0.3 },
    camera: { eye: null, projection: 'orthographic', elevation: 20, zoom: 4, target: [0, 80, -150] },
  },
  'under a crescent, in snow, at an odd size': {
    extends: 'fir',
    sun: { elevation: -16 },
    moon: { azimuth: 195, elevation: 20, fullness: 0.3 },
    weather: { snow: 0.5, snowfall: 0.5, mist: 0.3 },
    display: { width: 333, height: 257 },
  },
};

test.each(Object.keys(WEATHERS))('they agree %s', (name) => expectAgreement({ seed: 3 + TRIAL, ...WEATHERS[name] }));

test.each(['flat', 'ridges'])('strata that mind orientation agree on bare ground with %s shading', async (shading) => {
  const relief = { facets: 20_000, shading, edge: 'cut' };
  const camera = { azimuth: 50 + 70 * TRIAL, elevation: 30, zoom: 1.3 };
  await expectAgreement({ extends: 'autumn-hills', seed: 6 + TRIAL, relief, forest: { count: 0 }, camera });
});

test('land agrees where its tiles are at many levels', async () => {
  const camera = { azimuth: 200 + 70 * TRIAL, elevation: 20, zoom: 1.1 };
  await expectAgreement({ subject: 'landscape', seed: 3 + TRIAL, relief: { facets: 600_000, edge: 'cut' }, camera });
});

test('a wood agrees past its budget of meshes', async () => {
  const forest = { count: 4000, variants: 1, directAbove: 8 };
  await expectAgreement({
    extends: '8e',
    seed: 2 + TRIAL,
    relief: { size: 600, height: 60 },
    forest: { ...forest, trees: [] },
    camera: { target: null, elevation: 20, zoom: 1.5 },
  });
});

test('the two shadow maps hold the same depths', async () => {
  const { covered, differing } = await run('shadowMaps', { extends: 'oak', display });
  expect(covered).toBeGreaterThan(100_000);
  expect(differing / covered).toBeLessThan(0.001);
});

test.each(['oak', 'willow', 'island', '7e'])(
  'the software frame of %s hashes the same here and in Node',
  async (name) => {
    const input = merge({ extends: name, seed: 4 + TRIAL }, { display: { width: 320, height: 240 } });
    const { palette, indices } = draw(input).frame;
    expect(await run('softwareHash', input)).toBe(createHash('sha256').update(palette).update(indices).digest('hex'));
  },
);
