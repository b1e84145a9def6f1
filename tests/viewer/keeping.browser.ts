import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resolveScene } from '../../src/scene/resolve.ts';
import {
  changed,
  choose,
  click,
  coloursIn,
  command,
  digestOf,
  drop,
  dropAt,
  editorText,
  eventually,
  FORK,
  field,
  inputValue,
  labelled,
  linked,
  ready,
  reload,
  SMALL,
  shown,
  shownDigest,
  textOf,
  type,
  type Viewer,
} from './support.ts';

const FERN = { extends: 'fern', display: SMALL.display };

const shelved = (page) => page.$$eval('#shelf:not([hidden]) .card b', (names) => names.map((name) => name.textContent));

async function openPreset(page, name: string) {
  await click(page, command('gallery'));
  await click(page, `[data-preset="${name}"]`);
}

/** Earlier tests have left their scenes. They go before the page opens, since it soon opens their databases. */
function openEmptied(viewer: Viewer) {
  const prepare = async (page) => {
    const session = await page.createCDPSession();
    await session.send('Storage.clearDataForOrigin', {
      origin: new URL(viewer.url()).origin,
      storageTypes: 'indexeddb',
    });
  };
  return viewer.open(undefined, { prepare });
}

export function keepingTests(viewer: Viewer) {
  test('an edit and its history outlast a reload while playing, or before the build ends', async () => {
    const page = await viewer.open();
    await page.click(command('turntable'));
    await page.click(field('seed'), { count: 3 });
    await page.keyboard.type('77\n');
    await reload(page);
    expect(await inputValue(page, field('seed'))).toBe('77');

    // The builder never hears of this edit.
    await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
    await page.click(field('tree.height'), { count: 3 });
    await page.keyboard.type('9\n');
    await reload(page);
    expect(await shownDigest(page)).toBe(changed({ seed: 77, tree: { height: 9 } }));
    await click(page, command('undo'));
    await click(page, command('undo'));
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('opening a preset keeps the palette, and Back, Forward, Undo and Redo go between the two scenes', async () => {
    const page = await viewer.open();
    const palette = { colours: ['#102030', '#f0e0d0'] };
    await drop(page, await viewer.file('two.hex', '102030\nf0e0d0\n'));
    const [mine, fern] = [changed({ palette }), digestOf({ ...FERN, palette })];
    await eventually(() => shownDigest(page)).toBe(mine);
    await openPreset(page, 'fern');
    expect(await shownDigest(page)).toBe(fern);

    const moves = [
      [() => page.goBack(), mine],
      [() => page.goForward(), fern],
      [() => page.click(command('undo')), mine],
      [() => page.click(command('undo')), digestOf(SMALL)],
      [() => page.click(command('redo')), mine],
      [() => page.click(command('redo')), fern],
    ];
    for (const [move, wanted] of moves) {
      await move();
      await eventually(() => shownDigest(page)).toBe(wanted);
    }
  });

  test('a file outlasts a reload and a closed tab, until the shelf is cleared', async () => {
    const first = await openEmptied(viewer);
    await first.select('#resolution select', 'fit-4');
    await drop(first, await viewer.file('fork.swc', FORK));
    await eventually(() => textOf(first, '#scene-name')).toBe('fork.swc');
    await type(first, field('sun.elevation'), '10');
    const pixels = await shownDigest(first);
    await reload(first);
    expect(await shownDigest(first)).toBe(pixels);
    await first.close();

    const page = await viewer.open();
    await click(page, command('gallery'));
    await eventually(() => shelved(page)).toEqual(['fork.swc', 'Scene']);
    expect(new Set(coloursIn(await shown(page, '#shelf canvas'))).size).toBeGreaterThan(20);
    await click(page, '#shelf .card');
    await eventually(() => shownDigest(page)).toBe(pixels);
    expect(await page.$('dialog')).toBeNull();

    await click(page, '[aria-label="Remove Scene"]');
    await click(page, labelled('Remove'));
    await eventually(() => shelved(page)).toEqual(['fork.swc']);
    await click(page, labelled('Clear the shelf'));
    await click(page, labelled('Clear'));
    await eventually(() => shelved(page)).toEqual([]);

    // Only the link is left. It asks for the file, lets Back through meanwhile, and takes a drop.
    await page.reload();
    await page.waitForSelector('dialog');
    await page.goBack();
    await ready(page);
    await eventually(() => shownDigest(page)).toBe(digestOf(SMALL));
    await page.goForward();
    await page.waitForSelector('dialog');
    await drop(page, await viewer.file('fork.swc', FORK));
    await eventually(() => shownDigest(page)).toBe(pixels);
  });

  test('two tabs that edit one scene keep a copy each', async () => {
    const first = await openEmptied(viewer);
    await type(first, field('seed'), '11');
    const second = await viewer.open();
    await click(second, command('gallery'));
    await click(second, '#shelf .card');
    await eventually(() => shownDigest(second)).toBe(changed({ seed: 11 }));
    await click(second, command('design'));
    await type(second, field('seed'), '22');
    await first.bringToFront();
    await type(first, field('seed'), '33');
    for (const [page, seed] of [
      [first, 33],
      [second, 22],
    ]) {
      await page.bringToFront();
      await reload(page);
      expect(await shownDigest(page)).toBe(changed({ seed }));
      await click(page, command('undo'));
      expect(await shownDigest(page)).toBe(changed({ seed: 11 }));
    }
  });

  const refusals = {
    denied: () =>
      Object.defineProperty(window, 'indexedDB', {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      }),
    full: () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('The disk is full.', 'QuotaExceededError');
      };
    },
  };
  test.each(Object.keys(refusals))(
    'with storage that is %s, it says so, and Back and reloading still work',
    async (kind) => {
      const page = await viewer.open();
      // What was kept earlier must not come back in place of what could not be.
      await type(page, field('seed'), '2');
      await page.evaluateOnNewDocument(refusals[kind]);
      await reload(page);
      await type(page, field('seed'), '8');
      await page.waitForSelector('#unstored', { visible: true });
      await openPreset(page, 'fern');
      await page.goBack();
      await eventually(() => shownDigest(page)).toBe(changed({ seed: 8 }));
      await eventually(async () => (await linked(page)).scene.seed).toBe(8);
      await reload(page);
      expect(await shownDigest(page)).toBe(changed({ seed: 8 }));
    },
  );

  test('a file that is too large to keep is asked for again, and the history is still there', async () => {
    const page = await viewer.open();
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.tries = 0;
      IDBObjectStore.prototype.put = function (...args) {
        if (this.name !== 'files') return put.apply(this, args);
        window.tries++;
        throw new DOMException('The disk is full.', 'QuotaExceededError');
      };
    });
    const skeleton = await viewer.file('fork.swc', FORK);
    await click(page, command('text'));
    await page.waitForSelector('.cm-line');
    await dropAt(page, [800, 200], [skeleton]);
    await eventually(() => textOf(page, '#unstored')).toContain('no room for the scene’s files');
    await click(page, command('design'));
    await type(page, field('seed'), '6');
    expect(await page.evaluate(() => window.tries)).toBe(1);

    await page.reload();
    await choose(page, labelled('Choose the file…'), skeleton);
    await ready(page);
    await click(page, command('undo'));
    expect([await textOf(page, '#scene-name'), await inputValue(page, field('seed'))]).toEqual(['fork.swc', '1']);
  });

  test('a project kept in the first format opens whole, and one in a later format is left alone', async () => {
    const record = JSON.parse(readFileSync(new URL('./kept/format-1.json', import.meta.url), 'utf8'));
    const page = await openEmptied(viewer);
    await page.evaluate(
      async (record, fork) => {
        const put = (database, name, value, key) =>
          new Promise((resolve, reject) => {
            const opening = indexedDB.open(database);
            opening.onerror = () => reject(opening.error);
            opening.onupgradeneeded = () => opening.result.createObjectStore(name);
            opening.onsuccess = () =>
              (opening.result.transaction(name, 'readwrite').objectStore(name).put(value, key).onsuccess = resolve);
          });
        await put('ramure-projects', 'projects', record, record.id);
        await put('ramure-projects', 'projects', { id: 'later', format: 99 }, 'later');
        await put('ramure-files', 'files', { key: 'f', content: new Blob([fork]) }, [record.id, 'f']);
      },
      record,
      FORK,
    );
    await click(page, command('gallery'));
    await eventually(() => shelved(page)).toEqual(['fork.json']);
    await click(page, '#shelf .card');
    const scene = async () => (await linked(page)).scene;
    const sceneOf = ({ work }) => resolveScene(work.scene);
    await eventually(scene).toEqual(sceneOf(record));
    await click(page, command('undo'));
    await eventually(scene).toEqual(sceneOf(record.past[0]));
    await click(page, command('redo'));
    await click(page, command('redo'));
    await eventually(scene).toEqual(sceneOf(record.future[0]));
    expect(await textOf(page, '#notice-text')).toBe('');
    await click(page, command('text'));
    await page.waitForSelector('.cm-line');
    expect(await editorText(page)).toBe(record.draft.source);
  });
}
