import { expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import {
  click,
  coloursIn,
  command,
  countUnequal,
  digestOf,
  drag,
  eventually,
  frameOf,
  idle,
  imageOf,
  isVisible,
  linkTo,
  load,
  press,
  SMALL,
  shown,
  shownDigest,
  textOf,
  type Viewer,
} from './support.ts';

const PAINTED = { ...SMALL, visibility: 'painter' };
const BY_DEPTH = { ...SMALL, visibility: 'depth' };

export function compareTests(viewer: Viewer) {
  test('each renderer shows the frame that Node draws, and both are timed', async () => {
    const page = await viewer.open();
    const wanted = coloursIn(imageOf(frameOf(SMALL)));
    expect(await shownDigest(page)).toBe(digestOf(SMALL));

    await click(page, command('webgl2'));
    expect(countUnequal(coloursIn(await shown(page)), wanted)).toBeLessThan(10);
    await press(page, 'u');
    expect(new Set(coloursIn(await shown(page))).size).toBeGreaterThan(2 * new Set(wanted).size);
    await press(page, 'u');

    await press(page, '3');
    expect(await textOf(page, '#agreement')).toMatch(/^(100|99\.\d+)% agree/);
    expect(await textOf(page, '#captions')).toMatch(/\d ms.*\d ms/s);
    expect((await shown(page)).width).toBe(2 * 160 + 4);
  });

  test('painter against Z-buffer, as a wipe, a blink and a difference', async () => {
    const page = await viewer.open();
    const [painted, byDepth] = [PAINTED, BY_DEPTH].map((scene) => coloursIn(imageOf(frameOf(scene))));
    const differing = countUnequal(frameOf(PAINTED).indices, frameOf(BY_DEPTH).indices);
    expect(differing).toBeGreaterThan(20);

    await click(page, command('algorithms'));
    expect(await textOf(page, '#agreement')).toContain(`${differing.toLocaleString('en')} pixels differ`);
    await drag(page, '#frame', [0.5, 0.5], [0.4, 0.5]);
    expect(coloursIn(await shown(page))).toEqual(painted.map((colour, at) => (at % 160 < 64 ? colour : byDepth[at])));

    await click(page, command('blink'));
    expect(coloursIn(await shown(page))).toEqual(painted);
    await press(page, 'b');
    expect(coloursIn(await shown(page))).toEqual(byDepth);

    await click(page, command('difference'));
    expect(coloursIn(await shown(page)).filter((colour) => colour === 0xff40a0)).toHaveLength(differing);
  });

  test('blinking goes on by itself, unless less motion is asked for', async () => {
    const page = await viewer.open(linkTo(SMALL), { motion: 'no-preference' });
    await press(page, '8');
    await press(page, '5');
    await eventually(() => shownDigest(page)).toBe(digestOf(BY_DEPTH));
    await eventually(() => shownDigest(page)).toBe(digestOf(PAINTED));
  });

  test('no comparison mixes two cameras or two trees, however fast they change', async () => {
    const page = await viewer.open(linkTo(SMALL, 'difference'));
    await page.$eval('#agreement', (element) => {
      window.figures = [];
      const note = () => window.figures.push(Number.parseFloat(element.textContent));
      new MutationObserver(note).observe(element, { childList: true });
    });
    await page.keyboard.press('t');
    while ((await page.evaluate(() => window.figures.length)) < 8) await page.keyboard.press('n', { delay: 40 });
    expect(Math.min(...(await page.evaluate(() => window.figures)))).toBeGreaterThan(99.5);
  });

  test('the benchmark reports both renderers, and that workers in bands draw what WebGL2 does', async () => {
    const page = await viewer.open(linkTo({ ...SMALL, display: { width: 400, height: 260 } }, 'software'));
    await click(page, command('inspect'));
    await (await page.waitForSelector('::-p-text(Time this scene)')).click();
    await page.waitForSelector('::-p-text(Copy the report)', { visible: true });
    const report = await page.$eval('.report', ({ textContent }) => textContent);
    expect(report).toMatch(/400×260\n\d+ cores, .*\n.*\nsoftware: [\d.]+ ms a frame.*\nwebgl2: [\d.]+ ms/);
    expect(Number(/([\d.]+)% of the whole/.exec(report)[1])).toBeGreaterThan(99.9);
  });

  test('the inspector reads pixels, palette, shadow maps and facets', async () => {
    const page = await viewer.open(linkTo(SMALL, 'wipe'));
    const scene = resolveScene(SMALL);
    const [renderer, world] = [new SoftwareRenderer(), buildWorld(scene)];
    const { indices, palette } = renderer.draw(world, viewOf(scene));
    const row = (name: string) =>
      page.$$eval(`::-p-xpath(//tr[th="${name}"]/td)`, (cells) => cells.map((cell) => cell.textContent));

    await click(page, command('inspect'));
    await page.waitForSelector('.readings td');
    const { x, y, width } = await (await page.$('#picture')).boundingBox();
    await page.mouse.move(x + (10.5 * width) / 160, y + (5.5 * width) / 160);
    await idle(page);
    const index = indices[5 * 160 + 10];
    const sixBits = [0, 1, 2].map((channel) => Math.round((palette[3 * index + channel] * 63) / 255)).join(' ');
    expect(await row('Index')).toEqual([`${index}`, `${index}`]);
    expect(await row('6-bit RGB')).toEqual([sixBits, sixBits]);
    expect(await row('Ramp')).toEqual(['sky', 'sky']);
    expect(await row('− Back-facing')).toEqual([renderer.counts.backFacing.toLocaleString('en')]);
    const rows = ['Built', '− Included', '− Common', '− Back-facing', '− Unseen', '= Drawn'];
    const [built, ...parts] = await Promise.all(
      rows.map(async (name) => Number(`${await row(name)}`.replace(',', ''))),
    );
    expect(parts.reduce((sum, part) => sum + part)).toBe(built);
    expect(Math.min(...parts)).toBeGreaterThanOrEqual(0);

    await press(page, 'u');
    await page.mouse.move(x + (150.5 * width) / 160, y + (40.5 * width) / 160);
    await idle(page);
    const wanted = coloursIn(await shown(page))[40 * 160 + 150];
    expect([(await row('Index'))[1], (await row('Colour'))[1]]).toEqual([
      'none',
      `#${wanted.toString(16).padStart(6, '0')}`,
    ]);
    expect(await textOf(page, '#agreement')).toMatch(/^Unquantised/);
    await page.select('#side-1 select', 'software');
    await idle(page);
    expect(await textOf(page, '#agreement')).toMatch(/nothing to compare$/);
    await press(page, '7');

    const covered = renderer.shadowMap(world).depths.filter((depth) => depth > 0).length;
    for (const side of [1, 2]) {
      const map = coloursIn(await shown(page, `.shadow-maps figure:nth-child(${side}) canvas`));
      expect(map.filter((colour) => colour > 0).length / covered).toBeCloseTo(1, 2);
    }

    await press(page, '1');
    await page.hover('.palette');
    const grid = await (await page.$('.palette')).boundingBox();
    await page.mouse.move(grid.x + 16 * (index % 16) + 8, grid.y + 16 * (index >> 4) + 8);
    await idle(page);
    expect(coloursIn(await shown(page)).map((colour) => colour === 0xffec60)).toEqual(
      [...indices].map((at) => at === index),
    );
  });

  test('painting can be watched, paused and scrubbed', async () => {
    const page = await viewer.open(linkTo(BY_DEPTH));
    await page.click(command('paint'));
    await eventually(() => textOf(page, '#moment')).toMatch(/^Scanline [1-9]\d* of 120/);
    await press(page, 'Space');
    await click(page, '#scrubber');
    expect(await textOf(page, '#moment')).toBe('Scanline 60 of 120');
    const [half, whole] = [coloursIn(await shown(page)), coloursIn(imageOf(frameOf(BY_DEPTH)))];
    expect(half.slice(0, 60 * 160)).toEqual(whole.slice(0, 60 * 160));
    expect(countUnequal(half, whole)).toBeGreaterThan(500);

    await press(page, 'v');
    await press(page, 'Home');
    await press(page, 'ArrowRight');
    expect(await textOf(page, '#moment')).toMatch(/^Branchement 1 of \d/);
    await press(page, 'End');
    expect(await shownDigest(page)).toBe(digestOf(PAINTED));
    await press(page, '2');
    expect(await isVisible(page, '#timeline')).toBe(false);

    await page.click(command('growth'));
    await page.focus('#scrubber');
    await press(page, 'End');
    expect(await textOf(page, '#moment')).toBe('Age 100%');
  });

  test('the scale bar tells trees of different heights apart', async () => {
    const page = await viewer.open();
    const bare = { extends: 'oak', backdrop: 'none', camera: { elevation: 0, projection: 'orthographic' } };
    for (const height of [8, 32]) {
      await load(page, merge(merge(SMALL, bare), { tree: { height, foliage: { density: [0] } } }));
      await page.waitForSelector('#scale', { visible: true });
      const { data } = await shown(page);
      const rows = new Set(
        [...Array(160 * 120).keys()].filter((at) => data[4 * at + 3]).map((at) => Math.floor(at / 160)),
      );
      const [picture, bar] = await Promise.all(
        ['#picture', '#scale-bar'].map(async (one) => (await page.$(one)).boundingBox()),
      );
      const metres = Number.parseFloat(await textOf(page, '#scale-text'));
      expect((((rows.size * picture.height) / 120 / bar.width) * metres) / height).toBeCloseTo(1, 1);
    }
  });
}
