import { PNG } from 'pngjs';
import puppeteer from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../support/drivers.ts';
import {
  click,
  coloursIn,
  command,
  countUnequal,
  digestOf,
  eventually,
  field,
  frameOf,
  idle,
  imageOf,
  inputValue,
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
    await page.addStyleTag({ content: '#scale, #kit { display: none }' });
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
    await type(page, field('seed'), '9');
    expect(await shownDigest(page)).toBe(digestOf({ ...SMALL, seed: 9 }));

    await losing.evaluate((extension) => extension.restoreContext());
    await eventually(renderer).toBe('webgl2');
    await idle(page);
    expect(countUnequal(coloursIn(await shown(page)), coloursIn(imageOf(frameOf({ ...SMALL, seed: 9 }))))).toBeLessThan(
      10,
    );
  });

  const failures = {
    'a shader does not compile': () => {
      const { shaderSource } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
        shaderSource.call(this, shader, window.isMended ? source : `${source} not GLSL`);
      };
    },
    'a draw throws': () => {
      const { drawArrays } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.drawArrays = function (...args) {
        if (!window.isMended) throw new Error('The GPU is out of memory.');
        drawArrays.apply(this, args);
      };
    },
  };
  test.each(Object.keys(failures))('if %s, software takes over with a message', async (name) => {
    const page = await viewer.open(linkTo(SMALL, 'webgl2'), {
      prepare: (page) => page.evaluateOnNewDocument(failures[name]),
    });
    expect(await textOf(page, '#notice-text')).toMatch(/^WebGL2 has failed, so software draws in its place\. \S/);
    expect([await inputValue(page, '#side-0 select'), await shownDigest(page)]).toEqual(['software', digestOf(SMALL)]);
    await page.evaluate(() => (window.isMended = true));
    await click(page, command('webgl2'));
    expect(await inputValue(page, '#side-0 select')).toBe('webgl2');
    viewer.site.errors.splice(0);
  });

  test.each([
    ['drawing.worker', 'software', /could not be loaded/],
    ['webgl2', 'webgl2', /^WebGL2 has failed/],
  ])('if the script %s does not load, the viewer says so and still saves', async (script, view, message) => {
    const page = await viewer.visit(linkTo({ ...SMALL, seed: 4 }, view), {
      async prepare(page) {
        await page.setCacheEnabled(false);
        await page.setRequestInterception(true);
        page.on('request', (request) => (request.url().includes(`/${script}-`) ? request.abort() : request.continue()));
      },
    });
    await eventually(() => textOf(page, '#notice-text')).toMatch(message);
    await page.waitForSelector('#stage[aria-busy="false"]');
    const saved = await viewer.download(async () => {
      await page.keyboard.down('Control');
      await page.keyboard.press('s');
    });
    expect(JSON.parse(saved.bytes.toString()).seed).toBe(4);
    expect(viewer.site.errors.splice(0).filter((error) => !error.includes('Failed to load'))).toEqual([]);
  });

  test.each([
    [320, 568],
    [568, 320],
  ])('on a phone of %i×%i, every control is on the screen and large enough for a finger', async (width, height) => {
    const page = await viewer.open(linkTo(SMALL, 'wipe'), {
      viewport: { width, height, isMobile: true, hasTouch: true },
    });
    const misfits = () =>
      page.$$eval('button, select, input', (controls) => {
        const isMisfit = (control) => {
          const { left, right, width, height } = control.getBoundingClientRect();
          const isCut = control.tagName === 'BUTTON' && control.scrollWidth > control.clientWidth + 1;
          return left < 0 || right > innerWidth + 0.5 || Math.min(width, height) < 43.5 || isCut;
        };
        return controls
          .filter((control) => control.checkVisibility() && isMisfit(control))
          .map(({ outerHTML }) => outerHTML);
      });
    await page.click(command('wind'));
    await click(page, command('pause'));
    for (const tab of ['view', 'gallery', 'design', 'text', 'inspect', 'files']) {
      await click(page, command(tab));
      await page.waitForSelector(`#${tab}-panel > *`);
      expect({ tab, misfits: await misfits() }).toEqual({ tab, misfits: [] });
      expect(await page.$eval(`#${tab}-panel`, (panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
    }
    const stage = await (await page.$('#stage')).boundingBox();
    expect((stage.width * stage.height) / (width * height)).toBeGreaterThan(0.4);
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
