import { expect, test } from 'vitest';
import { analyseScene } from '../../src/jobs/analyse.ts';
import { merge } from '../../src/scene/merge.ts';
import { presets } from '../../src/scene/presets.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import {
  changed,
  click,
  coloursIn,
  command,
  digest,
  digestOf,
  drag,
  eventually,
  field,
  idle,
  inputValue,
  isVisible,
  labelled,
  linked,
  linkTo,
  load,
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

export function designTests(viewer: Viewer) {
  test('controls edit the scene, a drag is one step, and steps are undone and redone', async () => {
    const page = await viewer.open();
    await type(page, field('seed'), '123456');
    expect(await shownDigest(page)).toBe(changed({ seed: 123456 }));
    await drag(page, field('sun.elevation', '[type=range]'), [0.2, 0.5], [1.2, 0.5]);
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
    await type(page, field('tree.age'), 'old');
    expect(await textOf(page, '#notice-text')).toBe('Age was not changed: expected a number, not "old".');
    await openFolder(page, 'Topology');
    await type(page, field('tree.topology.order'), '20');
    expect(await textOf(page, '#notice-text')).toMatch(/^Too many/);
    expect(await page.$eval(field('tree.topology.order'), ({ value }) => value)).toBe('5');
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('the matrix is edited beside the measured one, and only while it applies', async () => {
    const page = await viewer.open();
    await openFolder(page, 'Topology');
    await type(page, '[aria-label="Row 2, column 1, per cent"]', '20');
    const { matrix } = resolveScene(SMALL).tree.topology;
    const scene = resolveScene(merge(SMALL, { tree: { topology: { matrix: matrix.with(1, [0.2, 0.8]) } } }));
    expect(await shownDigest(page)).toBe(digestOf(scene));
    await page.hover('.matrices .row');
    const measured = () => page.$$eval('.matrices td > span', (cells) => cells.map((cell) => Number(cell.textContent)));
    await eventually(measured).toEqual(
      analyseScene(scene)
        .matrix.flat()
        .map((share) => expect.closeTo(100 * share, 0)),
    );

    await page.select(field('tree.topology.model', 'select'), 'evolution');
    expect(await isVisible(page, field('tree.topology.generations'))).toBe(true);
    expect(await isVisible(page, field('tree.topology.sampling', 'select'))).toBe(false);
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
    await type(page, field('tree.leaf.lobes'), '5');
    await eventually(async () => digest(await shown(page, '.leaf'))).not.toBe(before);
  });

  test('every folder of every subject opens, and every control has a name', async () => {
    const page = await viewer.open();
    for (const scene of [SMALL, SMALL_VALLEY]) {
      await load(page, scene);
      const closed = '.title[aria-expanded="false"]:not([hidden] *)';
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
    await click(page, labelled('Species'));
    await page.waitForSelector('[data-preset].drawn');
    expect(await page.$$eval('[data-preset] ~ span', (all) => all.map((one) => one.textContent))).toEqual(
      presets.map(({ description }) => description),
    );
    expect(new Set(coloursIn(await shown(page, '[data-preset].drawn'))).size).toBeGreaterThan(20);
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

  test('shares that are typed along a row of the matrix stay, and a bad one is explained', async () => {
    const page = await viewer.open();
    await openFolder(page, 'Topology');
    const cells = '.matrices tr:nth-child(5) input';
    const row = () => page.$$eval(cells, (inputs) => inputs.map(({ value }) => value).join());
    await page.focus(cells);
    for (const percent of ['40', '30', '20', '10']) {
      await page.keyboard.type(percent);
      await press(page, 'Tab');
    }
    expect(await row()).toBe('40,30,20,10');
    for (const [text, found] of [
      ['150', 'not "150"'],
      ['-5', 'not "-5"'],
      [' ', 'but it is blank'],
    ]) {
      await type(page, cells, text);
      expect(await textOf(page, '#notice-text')).toBe(
        `Row 4, column 1 was not changed: expected a number from 0 to 100, ${found}.`,
      );
      expect(await row()).toBe('40,30,20,10');
    }
    expect(await textOf(page, '.matrices tr')).toBe('Order123456Fork');
    expect((await (await page.$(cells)).boundingBox()).width).toBeGreaterThanOrEqual(36);
  });

  test('a number takes what is typed, ignores the wheel, and steps beyond its slider', async () => {
    const page = await viewer.open();
    await type(page, field('tree.geometry.gnarl'), '0,325');
    await type(page, field('seed'), '12345');
    await page.click(field('seed'));
    await page.mouse.wheel({ deltaY: 100 });
    await press(page, 'ArrowUp');
    await page.focus(field('seed', '[type=range]'));
    await press(page, 'ArrowRight');
    expect(await shownDigest(page)).toBe(changed({ seed: 12347, tree: { geometry: { gnarl: 0.325 } } }));

    await openFolder(page, 'Leaf');
    await type(page, field('tree.leaf.lobes'), '16');
    expect(await textOf(page, '#notice-text')).toBe('Lobes was not changed: expected at most 15, not 16.');
    await page.focus(field('tree.leaf.lobes'));
    await press(page, 'ArrowUp');
    expect(await inputValue(page, field('tree.leaf.lobes'))).toBe('3');
  });

  test('only controls that have an effect are shown', async () => {
    const page = await viewer.open();
    await openFolder(page, 'Foliage', 'Wind', 'Bark', 'Shadows');
    const paths = [
      'tree.foliage.season',
      'tree.foliage.size',
      'tree.foliage.wind.phase',
      'tree.bark.length',
      'shadows.size',
    ];
    const shownOf = async (tree: object) => {
      await load(page, merge(SMALL, { tree }));
      const visible = await Promise.all(
        [...paths.map((path) => field(path)), command('seasons')].map((one) => isVisible(page, one)),
      );
      return visible.map(Number).join('');
    };
    expect(await shownOf({ foliage: { wind: { strength: 0.5 } } })).toBe('111111');
    expect(await shownOf({ foliage: { evergreen: true } })).toBe('010110');
    expect(await shownOf({ foliage: { density: [0] }, drawing: { style: 'wireframe' } })).toBe('000000');
  });

  test('snow can be added to the island, named, coloured and removed', async () => {
    const island = { ...SMALL_VALLEY, extends: 'island' };
    const page = await viewer.open(linkTo(island));
    await openFolder(page, 'Relief', 'Strata');
    await click(page, labelled('Add snow'));
    await openFolder(page, 'Snow');
    await type(page, field('relief.strata.5.colour'), 'ff00ff');
    await type(page, field('relief.strata.5.name'), 'heather');
    const isMagenta = (colour: number) => (colour & 0xff) > ((colour >> 8) & 0xff) + 60 && colour >> 16 > 120;
    expect(coloursIn(await shown(page)).filter(isMagenta).length).toBeGreaterThan(20);
    await page.waitForSelector(labelled('Heather'));
    await click(page, labelled('Remove'));
    expect(await shownDigest(page)).toBe(digestOf(island));
  });

  test('a species that is switched away and back has its settings again', async () => {
    const forest = { count: 1, variants: 1, imageSize: 16, species: [{ preset: 'bush' }] };
    const species = { bush: { foliage: { season: 0.72, autumn: ['#e8c840'] } } };
    const page = await viewer.open(linkTo({ ...SMALL_VALLEY, forest, species }));
    await openFolder(page, 'Forest', 'Species', 'Bush');
    const planted = async () => (await linked(page)).scene.species;
    await page.select(field('forest.species.0.preset', 'select'), 'fern');
    await eventually(planted).toEqual({ fern: expect.anything() });
    await page.select(field('forest.species.0.preset', 'select'), 'bush');
    await eventually(planted).toMatchObject(species);
  });

  test('the keys still work after a button or a menu has been used', async () => {
    const page = await viewer.open();
    await page.click(command('turntable'));
    await page.click(command('seed'));
    await press(page, 'Space');
    expect(await page.$eval(command('pause'), ({ ariaPressed }) => ariaPressed)).toBe('false');
    await press(page, 'Escape');
    await click(page, command('reset'));

    await page.focus('#side-0 select + select');
    await press(page, 'Control', 'z');
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
    await click(page, command('design'));
    await press(page, 'ArrowLeft');
    await eventually(async () => (await linked(page)).scene.camera.azimuth).toBeLessThan(
      resolveScene(SMALL).camera.azimuth,
    );

    // Reached by the keyboard, a button has Space to itself.
    await page.focus(command('files'));
    await page.keyboard.press('Tab');
    await press(page, 'Space');
    expect(await inputValue(page, field('seed'))).not.toBe('1');
  });

  test('the − of a French keyboard zooms out, and its 6 shows the difference', async () => {
    const page = await viewer.open();
    const session = await page.createCDPSession();
    const strike = async (key: string, modifiers = 0) => {
      for (const type of ['keyDown', 'keyUp'])
        await session.send('Input.dispatchKeyEvent', { type, key, code: 'Digit6', modifiers });
      await idle(page);
    };
    await strike('-');
    await eventually(async () => (await linked(page)).scene.camera.zoom).toBeLessThan(resolveScene(SMALL).camera.zoom);
    expect(await isVisible(page, '#agreement')).toBe(false);
    await strike('6', 8);
    expect(await page.$eval('#stage', ({ dataset }) => dataset.view)).toBe('difference');
  });
}
