import { describe, expect, it } from 'vitest';
import { beside } from '../../src/formats/file-names.ts';
import { encodePng } from '../../src/formats/png.ts';
import { withJson } from '../../src/formats/png-chunks.ts';
import { models, open, render, sprites } from '../../src/index.ts';
import { loadAssets as load } from '../../src/jobs/open/assets.ts';
import { SceneFiles } from '../../src/jobs/open/files.ts';
import { openScene as openWith } from '../../src/jobs/open/open.ts';
import { drawStill } from '../../src/jobs/still.ts';
import { rgbaPng, utf8 } from '../formats/fixtures.ts';

const FORK = '1 0 0 0 0 0.3 -1\n2 0 0 3 0 0.2 1\n3 0 -2 5 0 0.1 2\n4 0 2 6 1 0.1 2\n';
const CONE = rgbaPng(9, 9, (x, y) => [...Array(3).fill(255 - 30 * (Math.abs(x - 4) + Math.abs(y - 4))), 255]);

/** A disk in memory, which records what is read from it. */
function disk(files: Record<string, string | object>) {
  const read = (name: string) => {
    read.asked.push(name);
    const file = files[name];
    if (!file) throw new Error(`no ${name}`);
    return ArrayBuffer.isView(file) ? file : utf8(typeof file === 'string' ? file : JSON.stringify(file, null, 1));
  };
  read.asked = [];
  return read;
}

const openScene = (name, read) => openWith(name, new SceneFiles(read));
const loadAssets = (scene, read, known?) => load(scene, new SceneFiles(read, known));

it.each([
  ['a.json', 'b.swc', 'b.swc'],
  ['x/y/a.json', './../b.swc', 'x/b.swc'],
  ['../a.json', '../b.swc', '../../b.swc'],
  ['/x/a.json', 'maps\\b.tif', '/x/maps/b.tif'],
  ['x/a.json', '/b.swc', '/b.swc'],
  ['C:\\x\\a.json', 'D:\\b.swc', 'D:\\b.swc'],
])('from %s, %s is %s', (holder, name, path) => {
  expect(beside(holder, name)).toBe(path);
});

describe('extends', () => {
  it('follows files, each naming its own from its own folder', async () => {
    const read = disk({
      'art/scène.JSON': { extends: '../shared/base.json', seed: 5, relief: { file: 'map.png' } },
      'shared/base.json': { extends: 'birch', seed: 2, tree: { file: 'bones/t.swc' }, sun: { elevation: 11 } },
    });
    expect(await openScene('art/scène.JSON', read)).toMatchObject({
      seed: 5,
      sun: { elevation: 11 },
      tree: { file: 'shared/bones/t.swc', bark: (await openScene('birch', read)).tree.bark },
      relief: { file: 'art/map.png' },
    });
  });

  it('refuses a circle', async () => {
    const read = disk({ 'a.json': { extends: 'x/b.json' }, 'x/b.json': { extends: '../a.json' } });
    await expect(openScene('a.json', read)).rejects.toThrow(/x\/b\.json, line 2: .* a\.json → x\/b\.json → a\.json/);
  });

  it('blames the file that holds the fault', async () => {
    const read = disk({ 'a.json': { extends: 'b.json' }, 'b.json': { seed: 1, sun: { elevaton: 3 } } });
    await expect(openScene('a.json', read)).rejects.toThrow(/^b\.json, line 4: sun\.elevaton: .*"elevation"/);
  });
});

it('reopens a picture as the scene that drew it', async () => {
  const scene = await openScene('s.json', disk({ 's.json': { extends: 'fern', display: { width: 8, height: 8 } } }));
  expect(await openScene('p.png', disk({ 'p.png': encodePng(drawStill(scene), scene) }))).toEqual(scene);
});

it.each([
  ['t.SWC', FORK],
  ['map.png', CONE],
])('draws %s whole, in the middle of the frame', async (name, file) => {
  const read = disk({ [name]: file });
  const opened = await openScene(name, read);
  const relief = { ...opened.relief, facets: 2000 };
  const scene = { ...opened, relief, backdrop: 'none', display: { width: 80, height: 60 } };
  const { indices, transparentIndex } = drawStill(scene, await loadAssets(scene, read));
  const drawn = [...indices.keys()].filter((pixel) => indices[pixel] !== transparentIndex);
  const mean = (of) => drawn.reduce((sum, pixel) => sum + of(pixel), 0) / drawn.length;
  expect(drawn.length).toBeGreaterThan(100);
  expect(Math.abs(mean((pixel) => pixel % 80) - 40)).toBeLessThan(10);
  expect(Math.abs(mean((pixel) => pixel / 80) - 30)).toBeLessThan(10);
});

it("reads each of a forest's files once, and none that the subject does not use", async () => {
  const trees = ['trees/mine.json', 'tree.png', 'tree.png'].map((file) => ({ at: [0, 0], file }));
  const read = disk({
    's.json': { subject: 'landscape', tree: { file: 'unused.swc' }, relief: { file: 'map.png' }, forest: { trees } },
    'trees/mine.json': { tree: { file: 't.swc' } },
    'trees/t.swc': FORK,
    'tree.png': CONE,
    'map.png': CONE,
  });
  const { scene, assets } = await open('s.json', read, { onWarning() {} });
  await loadAssets(scene, read, assets);
  expect(read.asked.sort()).toEqual(['map.png', 's.json', 'tree.png', 'trees/mine.json', 'trees/t.swc']);
  expect(assets.skeletons.has(assets.trees.get('trees/mine.json').section.file)).toBe(true);
});

it('lets a scene given as an object extend a file', async () => {
  const { scene } = await open({ extends: 'base.json', seed: 4 }, () => Buffer.from('{ "tree": { "height": 7 } }'));
  expect(scene).toMatchObject({ seed: 4, tree: { height: 7 } });
});

it('refuses options that it would otherwise ignore', () => {
  expect(() => models('oak', { triangle: 500 })).toThrow(/Did you mean "triangles"/);
  expect(() => render('oak', { seed: 3 })).toThrow(/no option "seed".*settings go in the scene/);
  expect(() => render('tree.swc')).toThrow(/read with open\(\)/);
  expect(() => sprites('dead-tree', { seasons: 4 })).toThrow(/Only a tree with leaves/);
  expect(() => sprites('house', { ages: 4 })).toThrow(/has ages/);
});

it('says where to put a file that a picture names outside its folder', async () => {
  const picture = withJson(CONE, 'ramure', { tree: { file: '../scan.swc' } });
  await expect(open('a/b/p.png', disk({ 'a/b/p.png': picture }))).rejects.toThrow(/Put a copy at a\/scan\.swc\./);
});

it.each([
  ['1 0 0 0 0 1 -1\n2 0 9 1 2 1 1', /does not show which way is up/],
  ['1 0 0 0 0 1 -1\n2 0 0 9 8 1 1', /does not show which way is up/],
  [`# units: mm\n${FORK}`, /the unit that it names is odd for a tree/],
  ['# A tree from Ramure, in metres, Y up\n1 0 0 0 0 1 -1\n2 0 4000 9 0 1 1', /^$/],
])('warns of what is doubtful in the skeleton %j', async (text, message) => {
  const warnings: string[] = [];
  await open('t.swc', () => utf8(text), { onWarning: (warning) => warnings.push(warning) });
  expect(warnings.join()).toMatch(message);
});
