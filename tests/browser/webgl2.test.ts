// `npm run test:drivers` runs this file again on the other drivers.
import type { Page } from 'puppeteer';
import { beforeAll, expect, test } from 'vitest';
import { MOST_RANGES } from '../../src/render/webgl2/visibility-pass.ts';
import { merge } from '../../src/scene/merge.ts';
import { call, useBrowser } from '../support/browser.ts';

const site = useBrowser();
let page: Page;
beforeAll(async () => {
  page = await site.open();
});
const run = (name, input) => call(page, '/tests/browser/renderers.page.ts', name, input);
const onGpu = (name, ...args) => call(page, '/tests/browser/gpus.page.ts', name, ...args);

const TREE = {
  extends: 'oak',
  tree: { topology: { order: 4 } },
  shadows: { size: 64 },
  display: { width: 80, height: 60 },
};

/** More trees are large enough for a mesh than a frame draws so. */
const WOOD = {
  subject: 'landscape',
  relief: { facets: 2000, size: 400, height: 40 },
  forest: { count: 3000, spacing: 4, maxAltitude: 1, variants: 1, images: 'single', imageSize: 16, directAbove: 8 },
  shadows: { size: 64 },
  camera: { zoom: 1.5 },
  display: { width: 320, height: 240 },
};
const CLOSE_OAK = { extends: 'oak', camera: { zoom: 4 }, shadows: { size: 256 }, display: { width: 320, height: 240 } };

test.each(['sky', 'none'])(
  "the canvas shows the frame's palette colours, the right way up, with backdrop %s",
  async (backdrop) => {
    const [quantised, unquantised] = await run('presented', { ...TREE, backdrop });
    expect(quantised).toBe(0);
    expect(unquantised).toBeGreaterThan(50);
  },
);

test('orbiting uploads no mesh, and the shadow map is redrawn only for a new sun or tree', async () => {
  const orbited = merge(TREE, { camera: { azimuth: 200, elevation: 30 } });
  const { reports } = await run('glWork', [
    TREE,
    orbited,
    merge(TREE, { camera: { zoom: 3 } }),
    merge(TREE, { sun: { azimuth: 9 } }),
  ]);
  expect(reports.map(({ passes }) => passes)).toEqual([2, 1, 1, 2]);
  expect(reports[1].bufferUploads).toBe(0);
  expect(reports.map(({ error }) => error)).toEqual([0, 0, 0, 0]);
});

test("the land's tiles change level with no upload, in one draw each", async () => {
  const land = { subject: 'landscape', relief: { facets: 32_768 }, shadows: { size: 64 }, display: TREE.display };
  const cameras = [{ zoom: 0.5 }, { zoom: 2, azimuth: 140 }, { zoom: 20, elevation: 3 }];
  const { reports } = await run(
    'glWork',
    cameras.map((camera) => ({ ...land, camera })),
  );
  expect(reports.map(({ bufferUploads }) => bufferUploads > 0)).toEqual([true, false, false]);
  // Sixteen tiles, for the sun and for the eye.
  const whole = { ...land, camera: cameras[0] };
  const { tallies } = await onGpu('draws', [merge(whole, { relief: { waters: 'thesis', surround: 'plain' } }), whole]);
  expect(tallies[0].draws).toBeLessThanOrEqual(2 * 16 + 10);
  // Natural waters have tiles of their own, and a mirror.
  expect(tallies[1].draws).toBeLessThanOrEqual(3 * 2 * 16 + 10);
});

test('200 new trees leave the number of GL objects flat, and disposing frees them all', async () => {
  const { reports, aliveAtEnd } = await run(
    'glWork',
    Array.from({ length: 200 }, (_, seed) => ({ ...TREE, seed })),
  );
  expect(new Set(reports.map(({ alive }) => alive)).size).toBe(1);
  expect(aliveAtEnd).toBe(0);
});

test('after a lost context, the same frame is drawn again', async () => {
  expect(await run('survivesContextLoss', TREE)).toBe(true);
});

test('a 1×1 display agrees', async () => {
  expect((await run('agreement', { ...TREE, display: { width: 1, height: 1 } })).differing).toBe(0);
});

test('the first vertex provokes where the driver offers it, also after a lost context, to the same pixels', async () => {
  const unshadowed = [CLOSE_OAK, { extends: 'house' }].map((input) => ({
    ...input,
    backdrop: 'plain',
    shadows: { cast: false },
  }));
  const others = [{ ...CLOSE_OAK, visibility: 'depth' }, WOOD, { extends: 'house' }, TREE];
  const { differing, timesChosen } = await onGpu('conventions', [...unshadowed, ...others]);
  expect(timesChosen).toBe(2);
  expect(differing.slice(0, 2)).toEqual([0, 0]);
  // Where depth counts, its last bit depends on the vertex that the driver interpolates from.
  expect(Math.max(...differing)).toBeLessThan(1e-5);
});

test("GL's own depth is used where the driver has clip control, to the same pixels as one that is written", async () => {
  const { differing, sides } = await onGpu('depthRanges', [
    merge(WOOD, { forest: { count: 20 }, camera: { zoom: 4 } }),
  ]);
  expect(sides.map(({ flagged }) => flagged > 0)).toEqual([sides[0].isOffered, false]);
  expect(Math.max(...differing)).toBeLessThan(2e-4);
});

test('a frame takes a bounded number of draws, and all of them read attribute 0', async () => {
  // Over a hundred separate parts of this tree are in view.
  const large = { ...CLOSE_OAK, tree: { topology: { order: 8 } } };
  const { tallies, programs } = await onGpu('draws', [large, merge(WOOD, { relief: { waters: 'thesis' } })]);
  const [oak, wood] = tallies;
  // The shadow map, the land, the cards and the passes over the whole screen take the other twelve: shading takes two.
  expect(oak.draws).toBeLessThanOrEqual(3 * MOST_RANGES.mesh + 12);
  expect(wood.draws).toBeLessThanOrEqual(3 * MOST_RANGES.pass + 12);
  expect(wood.draws).toBeGreaterThan(MOST_RANGES.pass);
  expect([oak.emulated, wood.emulated]).toEqual([0, 0]);
  expect(programs).toBe(20);
});

test.each([
  ['a painted tree', TREE],
  ['a tree by depth', { ...TREE, visibility: 'depth' }],
  ['a wood', merge(WOOD, { forest: { count: 20 } })],
  ['oriented strata', merge(WOOD, { forest: { count: 0 }, relief: { strata: [{ name: 'moss', spread: 90 }] } })],
])('once prepared, %s is drawn without waiting for the compiler', async (_, input) => {
  const { blocked, prepared, late } = await onGpu('slowCompiler', input);
  expect(prepared).toBeGreaterThan(4);
  expect({ blocked, late }).toEqual({ blocked: 0, late: 0 });
});

test.each([
  ['shader', /refuses the facet PAINTER shaders\.\n.*v_other/],
  ['framebuffer', /cannot draw into 80×60/],
])('a %s that the driver refuses is an error that says so, at every frame', async (fault, message) => {
  expect(await onGpu('errorsWith', fault, TREE)).toEqual(Array(2).fill(expect.stringMatching(message)));
});

test('a drawing buffer smaller than the canvas still shows the whole frame, and the viewer every pixel', async () => {
  const report = await onGpu('smallDrawingBuffer', { ...TREE, display: { width: 90, height: 60 } });
  expect(report).toEqual({ bufferWidth: 30, onCanvas: 0, inViewer: 0 });
});
