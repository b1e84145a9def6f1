import { PNG } from 'pngjs';
import puppeteer from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../support/drivers.ts';
import {
  coloursIn,
  command,
  countUnequal,
  digestOf,
  eventually,
  frameOf,
  idle,
  imageOf,
  linkTo,
  press,
  SMALL,
  shown,
  shownDigest,
  textOf,
  type,
  type Viewer,
} from './support.ts';

export function platformTests(viewer: Viewer) {
  test('the sources run unbundled, as vite serves them in development', async () => {
    const page = await viewer.open(viewer.site.url + linkTo(SMALL, 'wipe'));
    expect(await textOf(page, '#agreement')).toMatch(/^(100|99\.\d+)% agree/);
  });

  test.each([1.25, 2])('every pixel is the same whole square at a pixel ratio of %s', async (ratio) => {
    const page = await viewer.open(linkTo(SMALL), { viewport: { width: 931, height: 517, deviceScaleFactor: ratio } });
    for (const size of ['160x120', 'fit-3']) {
      await page.select('#resolution select', size);
      await idle(page);
      const frame = await shown(page);
      const box = await (await page.$('#picture')).boundingBox();
      const screen = PNG.sync.read(Buffer.from(await page.screenshot({ optimizeForSpeed: true })));
      const [left, top, scale] = [box.x, box.y, box.width / frame.width].map((value) => Math.round(value * ratio));
      let wrong = 0;
      for (let y = 0; y < frame.height * scale; y++) {
        for (let x = 0; x < frame.width * scale; x++) {
          const wanted = frame.data.readUIntBE(4 * (Math.floor(y / scale) * frame.width + Math.floor(x / scale)), 3);
          if (screen.data.readUIntBE(4 * ((top + y) * screen.width + left + x), 3) !== wanted) wrong++;
        }
      }
      expect({ size, wrong, isEnlarged: scale > 1 }).toEqual({ size, wrong: 0, isEnlarged: true });
    }
  });

  test('a fitted frame follows the window, and the shortcuts are listed', async () => {
    const page = await viewer.open();
    await page.select('#resolution select', 'fit-4');
    await idle(page);
    const before = await shown(page);
    await page.setViewport({ width: 1000, height: 600 });
    await idle(page);
    expect(await shown(page)).toMatchObject({ width: before.width + 20, height: before.height + 10 });
    await press(page, '?');
    await page.waitForSelector('dialog ::-p-text(Watch it paint)');
    await press(page, 'Escape');
    expect(await page.$('dialog')).toBeNull();
  });

  test('without WebGL2, it says so and runs in software', async () => {
    const options = await launchOptions('swiftshader');
    const browser = await puppeteer.launch({ ...options, args: [...options.args, '--disable-3d-apis'] });
    onTestFinished(() => browser.close());
    for (const view of ['software', 'wipe']) {
      const page = await browser.newPage();
      page.on('pageerror', (error) => viewer.site.errors.push(String(error)));
      await page.goto(viewer.url() + linkTo(SMALL, view));
      await eventually(() => textOf(page, '#notice-text')).toContain('no WebGL2');
      await idle(page);
      expect(await page.$eval(command('webgl2'), ({ disabled }) => disabled)).toBe(true);
      expect(await shownDigest(page)).toBe(digestOf(SMALL));
    }
  });

  test('software stands in for a lost context, until it is back', async () => {
    const page = await viewer.open(linkTo(SMALL, 'webgl2'));
    const renderer = () => page.$eval('#side-0 select', ({ value }) => value);
    const losing = await page.evaluateHandle(() =>
      document.querySelector('#webgl2').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await losing.evaluate((extension) => extension.loseContext());
    await eventually(renderer).toBe('software');
    await type(page, '[data-field="seed"] input', '9');
    expect(await shownDigest(page)).toBe(digestOf({ ...SMALL, seed: 9 }));

    await losing.evaluate((extension) => extension.restoreContext());
    await eventually(renderer).toBe('webgl2');
    await idle(page);
    expect(countUnequal(coloursIn(await shown(page)), coloursIn(imageOf(frameOf({ ...SMALL, seed: 9 }))))).toBeLessThan(
      10,
    );
  });

  test('200 regenerations leave memory and the number of GL objects flat', async () => {
    const countObjects = () => {
      window.objects = 0;
      const gl = WebGL2RenderingContext.prototype;
      for (const name of Object.getOwnPropertyNames(gl).filter((name) => /^(create|delete|fenceSync)/.test(name))) {
        const original = gl[name];
        gl[name] = function (...args) {
          window.objects += name.startsWith('delete') ? -Number(Boolean(args[0])) : 1;
          return original.apply(this, args);
        };
      }
    };
    const scene = { ...SMALL, tree: { topology: { order: 3 } }, display: { width: 32, height: 24 } };
    const page = await viewer.open(linkTo(scene, 'wipe'), {
      viewport: { width: 320, height: 400 },
      prepare: (page) => page.evaluateOnNewDocument(countObjects),
    });
    // Putting the page on screen would take longer than all the rest.
    await page.addStyleTag({ content: 'body { opacity: 0 }' });
    const threads = [await page.createCDPSession(), ...page.workers().map(({ client }) => client)];
    const measureAfter = async (first: number, last: number) => {
      await page.evaluate(
        async (scene, first, last) => {
          for (let seed = first; seed < last; seed++) await window.ramure.load({ ...scene, seed });
        },
        scene,
        first,
        last,
      );
      let bytes = 0;
      for (const thread of threads) {
        await thread.send('HeapProfiler.collectGarbage');
        const { usedSize, backingStorageSize = 0 } = await thread.send('Runtime.getHeapUsage');
        bytes += usedSize + backingStorageSize;
      }
      return { bytes, objects: await page.evaluate(() => window.objects) };
    };
    const [before, after] = [await measureAfter(0, 20), await measureAfter(20, 220)];
    expect(threads).toHaveLength(3);
    expect(after.objects).toBe(before.objects);
    // Keeping a fiftieth of each world would take more than this.
    expect(after.bytes - before.bytes).toBeLessThan(4_000_000);
  });
}
