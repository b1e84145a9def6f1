// The built viewer, served from a sub-path, and what a test needs to use it as a person does.
import { createHash } from 'node:crypto';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import type { Page, Viewport } from 'puppeteer';
import { build, type PreviewServer, preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { drawStill } from '../../src/jobs/still.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import type { Frame } from '../../src/world/frame.ts';
import { useBrowser } from '../support/browser.ts';

/** A tree that is quick to build and to draw. */
export const SMALL = {
  extends: 'oak',
  tree: { topology: { order: 5 } },
  shadows: { size: 128 },
  display: { width: 160, height: 120 },
};

export const SMALL_VALLEY = {
  extends: 'valley',
  relief: { facets: 4000 },
  forest: { count: 0 },
  shadows: { size: 128 },
  display: { width: 160, height: 120 },
};

export const FORK = '1 1 0 0 0 0.3 -1\n2 1 0 2 0 0.2 1\n3 1 1 4 0 0.1 2\n4 1 -1 4 0 0.1 2\n';

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 20_000, interval: 30 });

export const fragmentOf = (content: unknown) => deflateSync(JSON.stringify(content)).toString('base64url');

export const linkTo = (scene: object, view = 'software') => `?view=${view}#${fragmentOf({ scene })}`;

interface Opening {
  viewport?: Viewport;
  prepare?: (page: Page) => Promise<unknown>;
  /** Most tests ask for reduced motion, which spares them the wait for damping. */
  motion?: 'reduce' | 'no-preference';
}

export type Viewer = ReturnType<typeof useViewer>;

export function useViewer() {
  const site = useBrowser();
  const pages: Page[] = [];
  let folder: string;
  let server: PreviewServer;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'ramure-viewer-'));
    const config = { logLevel: 'error', build: { outDir: join(folder, 'site') } } as const;
    await build(config);
    server = await preview({ ...config, base: '/some/path/', preview: { host: '127.0.0.1', port: 0 } });
  });
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.isClosed() || page.close())));
  afterAll(async () => {
    await server?.close();
    await rm(folder, { recursive: true, force: true });
  });

  const viewer = {
    site,
    url: () => server.resolvedUrls?.local[0] as string,

    /** Does not wait for a picture. */
    async visit(link: string, { viewport = { width: 920, height: 560 }, prepare, motion = 'reduce' }: Opening = {}) {
      const page = await site.open(new URL(link, viewer.url()).href, async (page) => {
        await page.setViewport(viewport);
        await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: motion }]);
        await prepare?.(page);
      });
      page.setDefaultTimeout(20_000);
      pages.push(page);
      return page;
    },

    async open(link = linkTo(SMALL), opening?: Opening) {
      const page = await viewer.visit(link, opening);
      await ready(page);
      return page;
    },

    async file(name: string, content: string | Uint8Array) {
      const path = join(await mkdtemp(join(folder, 'file-')), name);
      await writeFile(path, content);
      return path;
    },

    /** The file that an action makes the browser save. */
    async download(action: () => Promise<unknown>) {
      const downloadPath = await mkdtemp(join(folder, 'download-'));
      const session = await site.browser.target().createCDPSession();
      await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath, eventsEnabled: true });
      let isComplete = false;
      session.on('Browser.downloadProgress', ({ state }) => {
        isComplete = state === 'completed';
      });
      await action();
      await vi.waitUntil(() => isComplete, { timeout: 20_000 });
      await session.detach();
      const [name] = await readdir(downloadPath);
      return { name, path: join(downloadPath, name), bytes: await readFile(join(downloadPath, name)) };
    },
  };
  return viewer;
}

/** Waits for the first picture, and for the controls where they are shown. */
export async function ready(page: Page) {
  await page.waitForSelector('#design-panel [data-field], .ready #design-panel[hidden]');
  await page.waitForSelector('#side-0 select');
  await idle(page);
}

export async function reload(page: Page) {
  await page.reload();
  await ready(page);
}

/** Waits until nothing has been built or drawn for a few frames. */
export function idle(page: Page): Promise<void> {
  return page.evaluate(async () => {
    for (let calm = 0; calm < 3; calm++) {
      await new Promise(requestAnimationFrame);
      if (document.querySelector('#stage[data-view][aria-busy="false"]') === null) calm = -1;
    }
  });
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.toReversed()) await page.keyboard.up(key);
  await idle(page);
}

export async function click(page: Page, selector: string) {
  await (await page.waitForSelector(selector, { visible: true })).click();
  await idle(page);
}

export const command = (name: string) => `[data-command="${name}"]`;

export const labelled = (text: string) =>
  `::-p-xpath(//button[normalize-space()="${text}"][not(ancestor::*[@hidden])])`;

export const field = (path: string, input = 'input') => `[data-field="${path}"] ${input}`;

export const inputValue = (page: Page, selector: string) => page.$eval(selector, ({ value }) => value);

export const isVisible = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.some((one) => one.checkVisibility()));

export async function openFolder(page: Page, ...titles: string[]) {
  for (const title of titles) await click(page, labelled(title).replace('button', 'button[@aria-expanded]'));
}

export const load = (page: Page, scene: object) => page.evaluate((scene) => window.ramure.load(scene), scene);

/** Replaces the editor's text, as pasting does. */
export async function typeText(page: Page, text: string) {
  await click(page, command('text'));
  await click(page, '.cm-line');
  await press(page, 'Control', 'a');
  await page.keyboard.sendCharacter(text);
}

export async function applyText(page: Page, scene: object) {
  await typeText(page, JSON.stringify(scene));
  await click(page, labelled('Apply'));
  await page.waitForSelector('#text-panel .primary:disabled');
  await idle(page);
}

export const editorText = (page: Page) =>
  page.$$eval('.cm-line', (lines) => lines.map((line) => line.textContent).join('\n'));

export async function type(page: Page, selector: string, text: string) {
  const input = await page.waitForSelector(selector, { visible: true });
  await input.click({ count: 3 });
  // A measured matrix that has just come in above the field may have moved it from under the pointer.
  await input.evaluate((input) => {
    input.focus();
    input.select();
  });
  await page.keyboard.type(text);
  await press(page, 'Enter');
}

/** From one point of an element to another, given as shares of its width and height. */
export async function drag(page: Page, selector: string, from: number[], to: number[], button = 'left') {
  const { x, y, width, height } = await (await page.waitForSelector(selector)).boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down({ button });
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  await page.mouse.up({ button });
  await idle(page);
}

export async function choose(page: Page, selector: string, ...paths: string[]) {
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.locator(selector).click()]);
  await chooser.accept(paths);
}

export const drop = (page: Page, ...files: string[]) => dropAt(page, [300, 300], files);

export async function dropAt(page: Page, [x, y]: number[], files: string[]) {
  const session = await page.createCDPSession();
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x,
      y,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

export const textOf = (page: Page, selector: string) => page.$eval(selector, (element) => element.textContent);

/** What the address bar holds, read without the viewer's own code. */
export async function linked(page: Page) {
  const hash = await page.evaluate(() => location.hash);
  return JSON.parse(inflateSync(Buffer.from(hash.slice(1), 'base64url')).toString());
}

export interface Image {
  width: number;
  height: number;
  data: Buffer;
}

export async function shown(page: Page, selector = '#picture'): Promise<Image> {
  const { data, ...size } = await page.$eval(selector, (canvas) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    copy.drawImage(canvas, 0, 0);
    const bytes = copy.getImageData(0, 0, width, height).data;
    return { width, height, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
  });
  return { ...size, data: Buffer.from(data, 'base64') };
}

export const digest = ({ width, height, data }: Image) =>
  `${width}×${height} ${createHash('sha1').update(data).digest('hex')}`;

export const shownDigest = async (page: Page) => digest(await shown(page));

/** What Node draws for a scene. */
export const frameOf = (scene: object): Frame => drawStill(resolveScene(scene));

export function imageOf({ width, height, indices, palette }: Frame): Image {
  const data = Buffer.alloc(4 * indices.length, 255);
  for (const [pixel, index] of indices.entries()) data.set(palette.subarray(3 * index, 3 * index + 3), 4 * pixel);
  return { width, height, data };
}

export const digestOf = (scene: object) => digest(imageOf(frameOf(scene)));

/** The digest of the small tree with some changes. */
export const changed = (changes: object) => digestOf(merge(SMALL, changes));

/** The pixels of an opaque image as 0xRRGGBB. */
export const coloursIn = ({ data }: Image) =>
  Array.from({ length: data.length / 4 }, (_, at) => data.readUIntBE(4 * at, 3));

export const countUnequal = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Array.from(a).filter((value, at) => value !== b[at]).length;
