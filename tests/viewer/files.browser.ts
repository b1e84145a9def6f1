import { unzipSync } from 'fflate';
import { decompressFrames, parseGIF } from 'gifuct-js';
import { validateBytes } from 'gltf-validator';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { resolveScene } from '../../src/scene/resolve.ts';
import {
  choose,
  click,
  coloursIn,
  command,
  digest,
  digestOf,
  drop,
  eventually,
  FORK,
  field,
  frameOf,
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

export function fileTests(viewer: Viewer) {
  test('a saved picture and a saved scene open again on the same pixels', async () => {
    const page = await viewer.open();
    const picture = await viewer.download(() => page.click(command('png')));
    expect(digest(PNG.sync.read(picture.bytes))).toBe(digestOf(SMALL));
    const scene = await viewer.download(() => press(page, 'Control', 's'));
    expect(JSON.parse(scene.bytes.toString())).toEqual(resolveScene(SMALL));

    for (const open of [() => drop(page, picture.path), () => choose(page, command('open'), scene.path)]) {
      await press(page, 'n');
      expect(await shownDigest(page)).not.toBe(digestOf(SMALL));
      await open();
      await eventually(() => shownDigest(page)).toBe(digestOf(SMALL));
    }

    await press(page, '2');
    const fromWebGL2 = await viewer.download(() => page.keyboard.press('x'));
    const indexed = PNG.sync.read(fromWebGL2.bytes);
    expect([indexed.colorType, digest(indexed)]).toEqual([3, await shownDigest(page)]);

    await press(page, '8');
    await press(page, '3');
    const comparison = await viewer.download(() => page.keyboard.press('x'));
    expect(digest(PNG.sync.read(comparison.bytes))).toBe(await shownDigest(page));
    await press(page, '1');
    await press(page, 'n');
    await drop(page, comparison.path);
    await eventually(() => shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('a picture finds the file that comes with it, and a file keeps the number in its name', async () => {
    const page = await viewer.open();
    const skeleton = await viewer.file('plot-12.swc', FORK);
    await page.select('#resolution select', 'fit-4');
    await drop(page, skeleton);
    await eventually(() => textOf(page, '#scene-name')).toBe('plot-12.swc');
    await type(page, field('sun.elevation'), '10');
    const pixels = await shownDigest(page);
    const picture = await viewer.download(() => page.click(command('png')));
    expect(picture.name).toBe('plot-12-1.png');

    await load(page, SMALL);
    await drop(page, skeleton, picture.path, await viewer.file('other.swc', FORK));
    await eventually(() => shownDigest(page)).toBe(pixels);
    expect(await textOf(page, '#scene-name')).toBe('plot-12-1.png');
    await eventually(() => textOf(page, '#notice-text')).toMatch(/Not opened.*other\.swc/);
  });

  test('a bad file is explained, and leaves the scene as it was', async () => {
    const page = await viewer.open();
    const faults = [
      ['Arbre été.JSON', '{\n  "sun": { "elevation": 400 }\n}', /Arbre été\.JSON, line 2: sun\.elevation/],
      ['notes.docx', 'text', /notes\.docx: expected a file ending in/],
    ];
    for (const [name, content, message] of faults) {
      await drop(page, await viewer.file(name, content));
      await eventually(() => textOf(page, '#notice-text')).toMatch(message);
    }
    await drop(page, await viewer.file('needy.json', '{ "tree": { "file": "fork.swc" } }'));
    await click(page, 'dialog [aria-label="Close"]');
    await eventually(() => textOf(page, '#notice-text')).toContain('needs the file fork.swc');
    expect(await shownDigest(page)).toBe(digestOf(SMALL));
  });

  test('palettes, skeletons and heightmaps are taken in', async () => {
    const page = await viewer.open();
    const colours = async () => [...new Set(coloursIn(await shown(page)))].sort();
    await drop(page, await viewer.file('two.hex', '102030\r\nf0e0d0\r\n'));
    await eventually(colours).toEqual([0x102030, 0xf0e0d0]);
    const strip = PNG.sync.write({ width: 2, height: 1, data: Buffer.from('200000ffffffe0ff', 'hex') });
    await drop(page, await viewer.file('strip.png', strip));
    await eventually(colours).toEqual([0x200000, 0xffffe0].sort());

    const scene = JSON.stringify({ ...SMALL, tree: { file: 'data/fork.swc' } });
    await drop(page, await viewer.file('fork.swc', FORK), await viewer.file('fork.json', scene));
    await eventually(() => textOf(page, '#scene-name')).toBe('fork.json');
    await openFolder(page, 'Topology');
    await page.hover('.matrices');
    await eventually(() => textOf(page, '.matrices > .hint')).toMatch(/^Strahler order 2, 1 branchement,/);
    expect(await isVisible(page, field('tree.geometry.gnarl'))).toBe(false);

    const cone = Uint16Array.from(
      { length: 81 },
      (_, at) => 9000 * (6 - Math.hypot((at % 9) - 4, Math.floor(at / 9) - 4)),
    );
    const land = JSON.stringify({ ...SMALL_VALLEY, relief: { file: 'cone.r16', facets: 2000 } });
    await drop(page, await viewer.file('land.json', land));
    await page.waitForSelector('dialog');
    await drop(page, await viewer.file('cone.r16', new Uint8Array(cone.buffer)));
    await eventually(async () => (await linked(page)).scene.relief.file).toBe('cone.r16');

    // A survey with no sea lies in a plain, until the water is raised over its edges.
    const rows = Array.from({ length: 9 }, (_, row) =>
      [...cone.subarray(9 * row, 9 * row + 9)].map((z) => 300 + z / 500),
    );
    const grid = `ncols 9\nnrows 9\nxllcorner 5000\nyllcorner 5000\ncellsize 50\n${rows.map((row) => row.join(' ')).join('\n')}`;
    await drop(page, await viewer.file('hill.asc', grid));
    await eventually(async () => (await linked(page)).scene.relief).toMatchObject({
      file: 'hill.asc',
      surround: 'plain',
    });
    await openFolder(page, 'Relief');
    await type(page, field('relief.seaLevel'), '0.3');
    await eventually(async () => resolveScene((await linked(page)).scene).relief.surround).toBe('sea');
  });

  test('models, films, sprites and heightmaps are given out', async () => {
    const page = await viewer.open();
    const save = (label: string) => viewer.download(() => click(page, labelled(label)));
    await click(page, command('files'));

    const { issues } = await validateBytes(new Uint8Array((await save('Save GLB')).bytes));
    expect(issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
    expect((await save('Save .gpl')).bytes.toString()).toMatch(/^GIMP Palette/);

    await page.select('::-p-aria(Frames[role="combobox"])', '12');
    const film = decompressFrames(parseGIF((await save('Save GIF')).bytes), false);
    expect(film).toHaveLength(12);
    expect(film[0].pixels).toEqual([...frameOf({ ...SMALL, visibility: 'depth' }).indices]);
    expect(Object.keys(unzipSync((await save('Save numbered PNGs')).bytes))).toHaveLength(12);

    await page.select('::-p-aria(Colours[role="combobox"])', 'paletted');
    await page.click('::-p-aria(Levels of detail[role="checkbox"])');
    expect(Buffer.from((await save('Save GLB')).bytes).toString('latin1')).toMatch(/"MASK".*"scene-1_LOD3"/);

    await type(page, '[data-field="directions"] input', '2');
    const archive = await save('Save sprites');
    const sprites = unzipSync(archive.bytes);
    const atlas = JSON.parse(Buffer.from(sprites['scene-1-sprites.json']).toString());
    expect(atlas.frames).toHaveLength(2);
    expect(PNG.sync.read(Buffer.from(sprites[atlas.meta.image])).width).toBe(atlas.meta.size.w);
    const unpacked = await Promise.all(Object.entries(sprites).map(([name, bytes]) => viewer.file(name, bytes)));
    for (const files of [[archive.path], unpacked]) {
      await load(page, { ...SMALL, seed: 9 });
      await drop(page, ...files);
      await eventually(() => shownDigest(page)).toBe(digestOf(SMALL));
    }

    // Each option goes only to its own format.
    await load(page, SMALL_VALLEY);
    await page.select('::-p-aria(Triangles a tree[role="combobox"])', '1000');
    await page.select('::-p-aria(Samples a side[role="combobox"])', '257');
    expect((await save('Save .r16')).bytes).toHaveLength(2 * 257 * 257);
    expect((await save('Save GLB')).name).toBe('valley-14.glb');
  });

  test('a long export shows its progress, runs once for several clicks, and can be cancelled', async () => {
    const page = await viewer.open(linkTo({ ...SMALL, display: { width: 1600, height: 1200 } }));
    await click(page, command('files'));
    const gif = await page.waitForSelector(labelled('Save GIF'));
    await gif.click({ count: 2 });
    await gif.click();
    await page.waitForFunction(() => document.querySelector('progress').value > 0);
    await click(page, '#cancel');
    await page.waitForSelector('#progress', { hidden: true });
    expect(await textOf(page, '#notice-text')).toBe('');
  });
}
