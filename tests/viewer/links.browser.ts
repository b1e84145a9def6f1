import { expect, test } from 'vitest';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import {
  choose,
  click,
  command,
  countUnequal,
  digestOf,
  drag,
  drop,
  eventually,
  fragmentOf,
  frameOf,
  idle,
  labelled,
  linked,
  press,
  SMALL,
  SMALL_VALLEY,
  shown,
  shownDigest,
  textOf,
  type Viewer,
} from './support.ts';

export function linkTests(viewer: Viewer) {
  test('the address holds the resolved scene and the view, and gives the same pixels in another window', async () => {
    const page = await viewer.open('?scene=bush&view=wipe', { viewport: { width: 920, height: 500 } });
    await page.select('#resolution select', 'fit-3');
    await press(page, '8');
    await press(page, 'n');
    await drag(page, '#stage', [0.1, 0.5], [0.3, 0.6]);
    await eventually(async () => (await linked(page)).scene.camera.azimuth).not.toBe(
      resolveScene({ extends: 'bush' }).camera.azimuth,
    );
    const { scene } = await linked(page);
    expect(scene).toEqual(resolveScene(scene));

    const pixels = await shownDigest(page);
    await eventually(async () => {
      const other = await viewer.open(await page.evaluate(() => location.href));
      return shownDigest(other);
    }).toBe(pixels);
  });

  test('a link’s size is not called “Fit window”, and a landscape from 0.1.0 keeps its eye', async () => {
    const fitted = { width: 150, height: 60 };
    const scene = merge(resolveScene(SMALL_VALLEY), { camera: { aspect: null } });
    const page = await viewer.open(`#${fragmentOf({ scene, settings: { fitted, chunk: 4 } })}`);
    const size = () => page.$eval('#resolution select', ({ selectedOptions }) => selectedOptions[0].text);
    expect(await shownDigest(page)).toBe(digestOf({ ...SMALL_VALLEY, display: fitted }));
    expect(await size()).toBe('150×60 · the link’s');
    await page.select('#resolution select', 'fit-4');
    await idle(page);
    expect([await size(), (await shown(page)).width]).toEqual(['Chunky ×4', 580 / 4]);
    await drop(page, await viewer.file('saved.json', JSON.stringify({ ...SMALL, display: { width: 90, height: 70 } })));
    await eventually(size).toBe('90×70');
  });

  test('a bad link is explained, and leaves the scene as it was', async () => {
    const page = await viewer.open();
    const faults = [
      [fragmentOf({ scene: SMALL }).slice(0, -20), /damaged/],
      ['%%%', /damaged/],
      [fragmentOf({ scene: { extends: 'oka' } }), /Did you mean "oak"/],
      [fragmentOf({ scene: SMALL, settings: { wipe: 7 } }), /wipe: expected at most 1/],
      [fragmentOf({ scene: { ...SMALL, tree: { topology: { order: 20 } } } }), /^Too many/],
      ['A'.repeat(200_000), /Too many characters/],
      [fragmentOf({ scene: ' '.repeat(20_000_000) }), /Too many bytes/],
    ];
    for (const [fragment, message] of faults) {
      await page.evaluate((fragment) => location.assign(`#${fragment}`), fragment);
      await eventually(() => textOf(page, '#notice-text')).toMatch(message);
      await click(page, '#dismiss');
      expect(await shownDigest(page)).toBe(digestOf(SMALL));
    }
  });

  test('a misspelt preset at the start suggests the right one, over the oak', async () => {
    const page = await viewer.open('?scene=wilow', { viewport: { width: 400, height: 500 } });
    expect(await textOf(page, '#notice-text')).toContain('Did you mean "willow"?');
    expect(await textOf(page, '#scene-name')).toBe('Oak');
  });

  test('a link’s text stays text, and the file that it names is asked for, never fetched', async () => {
    const markup = '<img src="injected.png"><b id="injected">';
    const requests: string[] = [];
    const file = `${viewer.url()}named.swc`;
    const scene = { ...SMALL, description: markup, tree: { file } };
    const page = await viewer.visit(`#${fragmentOf({ name: markup, scene })}`, {
      prepare: async (page) => page.on('request', (request) => requests.push(request.url())),
    });
    await page.waitForSelector('dialog');
    expect(await textOf(page, 'dialog b')).toBe(file);
    await choose(
      page,
      labelled('Choose the file…'),
      await viewer.file('other.swc', '1 1 0 0 0 0.2 -1\n2 1 0 3 0 0.1 1\n'),
    );
    await idle(page);
    expect(await textOf(page, '#scene')).toBe(`${markup} ${markup}`);
    await click(page, command('link'));
    await eventually(() => textOf(page, '#notice-text')).toContain(`It only names ${file}`);
    await click(page, command('gallery'));
    await page.waitForSelector('#shelf .card');
    expect(await page.$('#injected, img')).toBeNull();
    const isOwn = (url: string) => url.startsWith(`${viewer.url()}assets/`) || url.startsWith('data:');
    expect(requests.slice(1).filter((url) => !isOwn(url))).toEqual([]);
  });

  test('a script loads a scene at its own size, and captures it from any camera', async () => {
    const page = await viewer.visit('?scene=house');
    const capture = (renderer: string, camera?: object) =>
      page.evaluate(async (...args) => [...(await window.ramure.capture(...args)).indices], renderer, camera);
    await page.evaluate((scene) => window.ramure.load(scene), SMALL);
    expect(await shownDigest(page)).toBe(digestOf(SMALL));

    const camera = { azimuth: 200, zoom: 3 };
    const { indices } = frameOf({ ...SMALL, camera });
    expect(await capture('software', camera)).toEqual([...indices]);
    expect(countUnequal(await capture('webgl2', camera), indices)).toBeLessThan(20);
    await expect(capture('vulkan')).rejects.toThrow('Expected the renderer');
    await expect(page.evaluate(() => window.ramure.load({ sede: 1 }))).rejects.toThrow('Did you mean "seed"?');
    await idle(page);
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
  });
}
