import type { Page } from 'puppeteer';
import { beforeAll, expect, test } from 'vitest';
import { merge } from '../../src/scene/merge.ts';
import { call, useBrowser } from '../support/browser.ts';

const site = useBrowser();
let page: Page;
beforeAll(async () => {
  page = await site.open();
});
const run = (name, input) => call(page, '/tests/browser/renderers.page.ts', name, input);

const TREE = {
  extends: 'oak',
  tree: { topology: { order: 4 } },
  shadows: { size: 64 },
  display: { width: 80, height: 60 },
};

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
