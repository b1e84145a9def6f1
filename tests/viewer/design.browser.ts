import { expect, test } from 'vitest';
import { analyseScene } from '../../src/jobs/analyse.ts';
import { merge } from '../../src/scene/merge.ts';
import { presets } from '../../src/scene/presets.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import {
  click,
  coloursIn,
  command,
  digest,
  digestOf,
  drag,
  eventually,
  idle,
  labelled,
  openFolder,
  press,
  SMALL,
  SMALL_VALLEY,
  shown,
  shownDigest,
  textOf,
  type,
  type Viewer,
} from './support.ts';

const field = (path: string) => `[data-field="${path}"]`;
const changed = (changes: object) => digestOf(merge(SMALL, changes));
const isVisible = (page, selector: string) => page.$$eval(selector, (all) => all.some((one) => one.checkVisibility()));

export function designTests(viewer: Viewer) {
  test('controls edit the scene, a drag is one step, and steps are undone and redone', async () => {
    const page = await viewer.open();
    await type(page, `${field('seed')} input`, '123456');
    expect(await shownDigest(page)).toBe(changed({ seed: 123456 }));
    await drag(page, `${field('sun.elevation')} .lil-slider`, [0.2, 0.5], [1.2, 0.5]);
    const dragged = changed({ seed: 123456, sun: { elevation: 90 } });
    expect(await shownDigest(page)).toBe(dragged);

    await press(page, 'Control', 'z');
    expect(await shownDigest(page)).toBe(changed({ seed: 123456 }));
    await click(page, command('undo'));
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
    expect(await page.$eval(command('undo'), ({ disabled }) => disabled)).toBe(true);
    await click(page, command('redo'));
    await press(page, 'Control', 'Shift', 'z');
    expect(await shownDigest(page)).toBe(dragged);
  });

  test('a value that is refused, or that cannot be built, is explained and changes nothing', async () => {
    const page = await viewer.open();
    await type(page, `${field('tree.age')} input`, 'old');
    expect(await textOf(page, '#notice-text')).toMatch(/tree\.age: expected a number/);
    await openFolder(page, 'Topology');
    await type(page, `${field('tree.topology.order')} input`, '20');
    expect(await textOf(page, '#notice-text')).toMatch(/^Too many/);
    expect(await page.$eval(`${field('tree.topology.order')} input`, ({ value }) => value)).toBe('5');
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('the matrix is edited beside the measured one, and only while it applies', async () => {
    const page = await viewer.open();
    await openFolder(page, 'Topology');
    await type(page, '[aria-label="Row 2, column 1, per cent"]', '20');
    const { matrix } = resolveScene(SMALL).tree.topology;
    const scene = resolveScene(merge(SMALL, { tree: { topology: { matrix: matrix.with(1, [0.2, 0.8]) } } }));
    expect(await shownDigest(page)).toBe(digestOf(scene));
    const measured = () =>
      page.$$eval('.matrices table + table td', (cells) => cells.map((cell) => Number(cell.textContent)));
    await eventually(measured).toEqual(
      analyseScene(scene)
        .matrix.flat()
        .map((share) => Math.round(100 * share)),
    );

    await page.select(`${field('tree.topology.model')} select`, 'Evolution');
    expect(await isVisible(page, field('tree.topology.generations'))).toBe(true);
    expect(await isVisible(page, field('tree.topology.sampling'))).toBe(false);
  });

  test('the leaf preview follows its controls, and another seed can be picked from a grid', async () => {
    const page = await viewer.open();
    await openFolder(page, 'Other seeds');
    await eventually(() => page.$$eval('.seeds .drawn', (all) => new Set(all.map((one) => one.toDataURL())).size)).toBe(
      6,
    );
    await click(page, '[aria-label="Seed 4"]');
    expect(await shownDigest(page)).toBe(changed({ seed: 4 }));

    await openFolder(page, 'Leaf');
    await page.hover(field('tree.leaf.lobes'));
    await page.waitForSelector('.leaf.drawn');
    const before = digest(await shown(page, '.leaf'));
    await type(page, `${field('tree.leaf.lobes')} input`, '5');
    await eventually(async () => digest(await shown(page, '.leaf'))).not.toBe(before);
  });

  test('every folder of every subject opens, and every control has a name', async () => {
    const page = await viewer.open();
    for (const scene of [SMALL, SMALL_VALLEY]) {
      await page.evaluate((scene) => window.ramure.load(scene), scene);
      const closed = '.lil-title[aria-expanded="false"]';
      while (await page.$$eval(closed, (titles) => titles.map((title) => title.click()).length)) await idle(page);
      const nodes = [await page.accessibility.snapshot()];
      for (const node of nodes) nodes.push(...(node.children ?? []));
      const controls = nodes.filter(({ role }) => /button|box|slider|ColorWell/.test(role));
      expect(controls.length).toBeGreaterThan(100);
      expect(controls.filter(({ name }) => !name)).toEqual([]);
    }
    expect(await isVisible(page, field('relief.strata.0.colour'))).toBe(true);
    expect(await isVisible(page, field('tree.height'))).toBe(false);
  });

  test('the gallery lists every preset, draws it and opens it', async () => {
    const page = await viewer.open();
    await press(page, 'g');
    await page.waitForSelector('#gallery-panel .drawn');
    expect(await page.$$eval('#gallery-panel .card span', (all) => all.map((one) => one.textContent))).toEqual(
      presets.map(({ description }) => description),
    );
    expect(new Set(coloursIn(await shown(page, '#gallery-panel .drawn'))).size).toBeGreaterThan(20);
    await click(page, '[data-preset="fern"]');
    expect(await shownDigest(page)).toBe(digestOf({ extends: 'fern', display: SMALL.display }));
  });

  test('growth, seasons and wind play without editing the scene', async () => {
    const page = await viewer.open();
    const still = digestOf(SMALL);
    for (const play of ['growth', 'seasons', 'wind']) {
      await page.click(command(play));
      await page.click('#scrubber');
      await idle(page);
      expect(await shownDigest(page)).not.toBe(still);
      await click(page, command('stop'));
      expect(await shownDigest(page)).toBe(still);
    }
  });

  test('the scene can be edited as text, and a fault keeps what was typed', async () => {
    const page = await viewer.open();
    await click(page, labelled('Edit the scene as text…'));
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.keyboard.sendCharacter('{ "extends": "house", "display": { "width": 80, "height": 60 }');
    await click(page, labelled('Apply'));
    await eventually(() => textOf(page, 'dialog .fault')).toMatch(/line 1/);
    await page.type('textarea', '}');
    await click(page, labelled('Apply'));
    await eventually(() => shownDigest(page)).toBe(digestOf({ extends: 'house', display: { width: 80, height: 60 } }));
  });
}
