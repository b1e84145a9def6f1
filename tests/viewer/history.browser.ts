import { expect, test } from 'vitest';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import {
  applyText,
  changed,
  click,
  command,
  digestOf,
  drag,
  editorText,
  eventually,
  field,
  idle,
  inputValue,
  labelled,
  linked,
  openFolder,
  press,
  reload,
  SMALL,
  SMALL_VALLEY,
  shown,
  shownDigest,
  textOf,
  type,
  typeText,
  type Viewer,
} from './support.ts';

const HOUSE = { extends: 'house', display: SMALL.display };
const isEnabled = (page, name: string) => page.$eval(command(name), ({ disabled }) => !disabled);

export function historyTests(viewer: Viewer) {
  test('a text that replaces the scene has its own title and Reset, and Undo brings back the old camera', async () => {
    const page = await viewer.open();
    await applyText(page, SMALL_VALLEY);
    expect(await textOf(page, '#scene-name')).toBe('Valley');
    await drag(page, '#stage', [0.5, 0.5], [0.3, 0.6]);
    await click(page, command('reset'));
    expect(await shownDigest(page)).toBe(digestOf(SMALL_VALLEY));
    await drag(page, '#stage', [0.5, 0.5], [0.2, 0.2], 'right');
    await click(page, command('undo'));
    expect([await textOf(page, '#scene-name'), await shownDigest(page)]).toEqual(['Scene', digestOf(SMALL)]);
  });

  test('a typed camera is a step, a dragged one is not, and Reset outlasts a reload', async () => {
    const page = await viewer.open();
    await type(page, field('seed'), '5');
    await openFolder(page, 'Camera');
    await type(page, field('camera.azimuth'), '120');
    await press(page, 'Control', 'z');
    expect(await shownDigest(page)).toBe(changed({ seed: 5 }));

    await drag(page, '#stage', [0.5, 0.5], [0.3, 0.6]);
    const azimuth = await inputValue(page, field('camera.azimuth'));
    await press(page, 'Control', 'z');
    expect([await inputValue(page, field('seed')), await inputValue(page, field('camera.azimuth'))]).toEqual([
      '1',
      azimuth,
    ]);

    await eventually(async () => (await linked(page)).scene.seed).toBe(1);
    const link = await page.evaluate(() => location.href);
    await reload(page);
    await click(page, command('reset'));
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
    const other = await viewer.open(link);
    await click(other, command('reset'));
    expect(await shownDigest(other)).toBe(digestOf(SMALL));
  });

  test('a refused value leaves Redo alone, a slow drag is one step, and so is the size of the frame', async () => {
    const page = await viewer.open();
    await type(page, field('seed'), '5');
    await press(page, 'Control', 'z');
    await openFolder(page, 'Topology');
    await type(page, field('tree.topology.order'), '20');
    expect(await textOf(page, '#notice-text')).toMatch(/^Too many/);
    expect(await isEnabled(page, 'undo')).toBe(false);
    await click(page, command('redo'));
    expect(await shownDigest(page)).toBe(changed({ seed: 5 }));

    await page.hover(field('tree.age', '[type=range]'));
    const { x, y, width } = await (await page.$(field('tree.age', '[type=range]'))).boundingBox();
    await page.mouse.down();
    await idle(page);
    // 0.1.0 began another step after 700 ms.
    await new Promise((resolve) => setTimeout(resolve, 800));
    await page.mouse.move(x + 0.8 * width, y + 5);
    await page.mouse.up();
    await press(page, 'Control', 'z');
    expect(await shownDigest(page)).toBe(changed({ seed: 5 }));

    await page.select('#resolution select', 'fit-4');
    await page.select('#resolution select', '320x240');
    await click(page, command('undo'));
    expect(await inputValue(page, '#resolution select')).toBe('fit-4');
    expect((await shown(page)).width).toBe(580 / 4);
  });

  test('the editor marks a fault at its place, and keeps the text until it has been built', async () => {
    const page = await viewer.open();
    const source = (order: unknown) => {
      const scene = merge(SMALL, { seed: 3, sun: { elevation: 20 }, tree: { topology: { order } } });
      return `// Mine\n${JSON.stringify(scene, null, 1)}`;
    };
    const marked = () => page.$$eval('.cm-lintRange-error', (parts) => parts.map((part) => part.textContent).join(''));
    await typeText(page, source('high'));
    await eventually(marked).toBe('"order": "high"');
    expect(await textOf(page, '#text-panel [role=status]')).toMatch(/^Line 6: Expected a number/);
    expect(await textOf(page, '.cm-lineNumbers')).toContain('123456');

    await typeText(page, source(20));
    await press(page, 'Control', 'Enter');
    await eventually(() => textOf(page, '#text-panel [role=status]')).toMatch(/^Line 6: Too many/);
    await eventually(marked).toBe('"order": 20');
    await press(page, 'Escape');
    await press(page, 'h');
    await reload(page);
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
    await page.waitForSelector('.cm-line');
    expect(await editorText(page)).toBe(source(20));

    await typeText(page, source(4));
    await drag(page, '#stage', [0.5, 0.5], [0.3, 0.5]);
    await click(page, labelled('Apply'));
    await eventually(async () => (await linked(page)).scene).toMatchObject({
      seed: 3,
      tree: { topology: { order: 4 } },
    });
    expect((await linked(page)).scene.camera.azimuth).toBeGreaterThan(resolveScene(SMALL).camera.azimuth + 20);
    expect(await editorText(page)).toBe(source(4));
  });

  test('the editor completes keys and values from the schema', async () => {
    const page = await viewer.open();
    const complete = async (typed: string, offered: string) => {
      await page.keyboard.type(typed);
      await eventually(() => page.$$eval('.cm-tooltip-autocomplete [aria-selected]', ([one]) => one?.textContent)).toBe(
        offered,
      );
      await page.click('.cm-tooltip-autocomplete [aria-selected]');
    };
    await typeText(page, `{ "display": ${JSON.stringify(SMALL.display)},  }`);
    await press(page, 'ArrowLeft');
    await press(page, 'ArrowLeft');
    await complete('"exte', 'extends');
    await complete('"hous', 'house');
    await complete(', polyh', 'polyhedra');
    await complete('{"sta', 'stage');
    await complete('wire', 'wireframe');
    await press(page, 'Control', 'Enter');
    await eventually(() => shownDigest(page)).toBe(digestOf({ ...HOUSE, polyhedra: { stage: 'wireframe' } }));
  });
}
