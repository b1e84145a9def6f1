// Run by `npm run test:drivers`, where the site's own browser is Firefox.
import puppeteer, { type Browser } from 'puppeteer';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../support/drivers.ts';
import {
  drag,
  eventually,
  field,
  linked,
  linkTo,
  press,
  ready,
  SMALL,
  SMALL_VALLEY,
  shownDigest,
  type,
  useViewer,
} from './support.ts';

const viewer = useViewer();
let chromium: Browser;

beforeAll(async () => {
  chromium = await puppeteer.launch(await launchOptions('swiftshader'));
});
afterAll(() => chromium.close());

const WOODED = { ...SMALL_VALLEY, forest: { count: 300, variants: 1, imageSize: 16, species: [{ preset: 'bush' }] } };

test.each([
  ['a tree, painter against Z-buffer', SMALL, '8'],
  ['a wooded landscape', WOODED, '1'],
])('a link made in Chromium opens on the same pixels in Firefox: %s', async (_, scene, view) => {
  expect(await viewer.site.browser.version()).toMatch(/firefox/i);
  const made = await chromium.newPage();
  await made.setViewport({ width: 920, height: 560 });
  await made.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await made.goto(viewer.url() + linkTo(scene));
  await ready(made);
  await made.select('#resolution select', 'fit-2');
  await press(made, view);
  await drag(made, '#stage', [0.2, 0.5], [0.27, 0.53]);
  await type(made, field('seed'), '4321');
  await eventually(async () => (await linked(made)).scene.seed).toBe(4321);

  const opened = await viewer.site.open(await made.evaluate(() => location.href));
  await ready(opened);
  expect(await shownDigest(opened)).toBe(await shownDigest(made));

  // Firefox keeps the work too.
  await type(opened, field('seed'), '5');
  await opened.reload();
  await ready(opened);
  await press(opened, 'Control', 'z');
  expect(await shownDigest(opened)).toBe(await shownDigest(made));
  await Promise.all([made.close(), opened.close()]);
});
