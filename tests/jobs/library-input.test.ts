// What the library makes of the things that programs hand it, and what it says of those that it cannot use.
import { PNG } from 'pngjs';
import { describe, expect, it, vi } from 'vitest';
import { BuildCache } from '../../src/build/cache.ts';
import { reliefOf } from '../../src/build/landscape.ts';
import { plantingOf } from '../../src/build/planting.ts';
import { embeddedScene } from '../../src/formats/png.ts';
import {
  animate,
  decodePalette,
  encodeGif,
  encodePng,
  exportAs,
  InputError,
  open,
  presets,
  render,
  resolveScene,
  sprites,
} from '../../src/index.ts';
import { rgbaPng, sample, utf8 } from '../formats/fixtures.ts';

const SMALL = { tree: { topology: { order: 4 } }, display: { width: 40, height: 30 } };

function warningsOf(scene) {
  const warnings: string[] = [];
  resolveScene(scene, { onWarning: (warning) => warnings.push(warning) });
  return warnings;
}

describe('a setting that changes nothing', () => {
  it.each([
    [{ extends: 'oak', forest: { count: 9 } }, /forest\.count changes nothing, since the scene's subject is "tree"/],
    [
      { extends: 'valley', species: { fri: { height: 9 } } },
      /species\.fri\.height changes nothing.*Did you mean "fir"/,
    ],
    [{ extends: 'valley', tree: { height: 9 } }, /tree\.height changes nothing.*set under species\./],
    [{ extends: 'valley', lineup: [{}] }, /lineup changes nothing/],
    [{ extends: 'oak', species: { oak: {} } }, /species\.oak changes nothing/],
    [
      { tree: { crown: { fit: 'none', width: 2 } } },
      /tree\.crown\.width changes nothing, since the scene's fit is "none"/,
    ],
    [{ tree: { file: 'a.swc', diameter: 2 } }, /tree\.diameter changes nothing, since the skeleton comes from a file/],
    [
      { tree: { height: 5 }, lineup: [{ file: 'a.swc' }] },
      /tree\.height changes nothing, since each tree of the lineup/,
    ],
    [{ tree: { height: 5 }, lineup: [{ height: 3 }, { unit: 'cm' }] }, /lineup\[1\]\.unit changes nothing/],
    [{ forest: { trees: [{ at: [0, 0], preset: 'oak', file: 'a.swc' }] } }, /trees\[0\]\.preset changes nothing/],
    [{ forest: { trees: [{ at: [0, 0], flat: true }] } }, /trees\[0\]\.flat changes nothing/],
    [{ tree: { up: 'z' } }, /tree\.up changes nothing/],
    [{ relief: { file: 'a.png', ruggedness: 1 } }, /relief\.ruggedness changes nothing/],
    [{ ...resolveScene('oak'), forest: { ...resolveScene('oak').forest, count: 9 } }, /forest\.count changes nothing/],
    [{ ...resolveScene('valley'), species: { fri: {} } }, /species\.fri changes nothing/],
  ])('gets one warning, in case %#', (scene, message) => {
    expect(warningsOf(scene)).toEqual([expect.stringMatching(message)]);
  });

  it('is not seen in any preset that is stored and opened again', () => {
    for (const { name } of presets) expect(warningsOf(resolveScene({ extends: name, backdrop: 'none' }))).toEqual([]);
  });

  it('goes to the console unless the program asks for it', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    render({ ...SMALL, forest: { count: 9 } });
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/forest\.count changes nothing/)]]);
    render(resolveScene({ ...SMALL, forest: { count: 9 } }, { onWarning() {} }));
    expect(warn).toHaveBeenCalledTimes(1);
    warn.mockRestore();
  });

  it('includes the size of a survey', async () => {
    const onWarning = vi.fn();
    await open({ extends: 'hill.tif', relief: { size: 900 } }, sample, { onWarning });
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/relief\.size changes nothing, since a survey has/)]]);
  });
});

const promise = Promise.resolve({});

it.each([
  [() => render(promise), /^The scene is a promise/],
  [() => render({ tree: promise }), /^The scene: tree is a promise/],
  [() => render({ lineup: [{}, promise] }), /lineup\.1 is a promise/],
  [() => render('bush', null), /Expected options in \{ \}, or none, but got null/],
  [() => render('oak', promise), /options object is a promise/],
  [() => sprites('oak', { assets: promise }), /assets is a promise/],
  [() => animate('oak', promise), /is a promise/],
  [() => exportAs('json', promise), /is a promise/],
  [() => open(promise, sample), /is a promise/],
  [() => encodePng(promise), /^The frame is a promise/],
  [() => encodeGif(promise), /^The animation is a promise/],
  [() => decodePalette(promise, 'a.gpl'), /^a\.gpl: expected its bytes.*"await"/],
  [() => open('a.swc', () => '1 0 0 0 0 1 -1'), /^a\.swc: expected its bytes.*a String/],
  [() => open('a.swc', () => new Response('')), /but got a Response/],
  [() => open('a.swc'), /needs a function/],
])('says what is wrong with %s', async (call, message) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

it('takes an ArrayBuffer, or any view of one', async () => {
  const { buffer } = utf8('102030\n405060');
  for (const bytes of [buffer, new DataView(buffer)])
    expect(decodePalette(bytes, 'a.hex')).toEqual(['#102030', '#405060']);
  expect((await open('a.json', async () => utf8('{ "seed": 8 }').buffer)).scene.seed).toBe(8);
});

it('hands out nothing that a later result depends on', () => {
  const [scene, film] = [resolveScene('fern'), animate(SMALL, { frames: 2 })];
  const frame = structuredClone(film.draw(0));
  const { tree } = presets.find(({ name }) => name === 'fern').scene;
  tree.height++;
  film.draw(0).palette.fill(0);
  film.sceneAt(0).tree.topology.order = 2;
  expect([resolveScene('fern'), film.draw(0)]).toEqual([scene, frame]);
  tree.height--;
});

it('stores no path that leads out of the folder in a PNG', () => {
  const files = ['../private/a.png', '/home/ann/a.png', 'C:\\Users\\ann\\b.swc', 'trees/../../x/c.json', 'trees/a.png'];
  const png = encodePng(render(SMALL), { forest: { trees: files.map((file) => ({ file })) } });
  const { forest } = JSON.parse(new TextDecoder().decode(embeddedScene(png, 'a.png')));
  expect(forest.trees.map(({ file }) => file)).toEqual(['a.png', 'a-2.png', 'b.swc', 'c.json', 'trees/a.png']);
});

it('stores no path in a PNG under extends or $schema', () => {
  const png = encodePng(render(SMALL), { extends: '../private/survey.tif', $schema: '/home/ann/scene.schema.json' });
  expect(new TextDecoder().decode(embeddedScene(png, 'a.png'))).toBe('{"extends":"survey.tif"}');
});

it('exports a transparent entry where the format can hold it, and says so where not', async () => {
  const colours = decodePalette(sample('transparent-entry.gpl'), 'a.gpl');
  expect(decodePalette((await exportAs('hex', { ...SMALL, palette: { colours } })).bytes)).toEqual(colours);
  const [hex, gpl] = await Promise.all(
    ['hex', 'gpl'].map((format) => exportAs(format, { ...SMALL, backdrop: 'none' })),
  );
  expect([hex.summary, decodePalette(hex.bytes)[255]]).toEqual([
    expect.stringMatching(/255 is transparent$/),
    '#00000000',
  ]);
  expect([gpl.summary, decodePalette(gpl.bytes)[255]]).toEqual([
    expect.stringMatching(/opaque in this file$/),
    '#000000',
  ]);
});

it('takes a fourth number that is always 0 for padding', () => {
  expect(decodePalette(utf8('JASC-PAL\n0100\n2\n0 0 0 0\n255 0 0 0'))).toEqual(['#000000', '#ff0000']);
});

it.each(['sky', 'none'])(
  "keeps a palette's transparent entry at its index, and draws nothing with it, under %s",
  (backdrop) => {
    const colours = decodePalette(sample('transparent-entry.gpl'), 'a.gpl');
    const frame = render({ ...SMALL, backdrop, palette: { colours } });
    expect([frame.transparentIndex, frame.palette.length / 3, frame.indices.includes(0)]).toEqual([
      0,
      8,
      backdrop === 'none',
    ]);
    expect(PNG.sync.read(Buffer.from(encodePng(frame))).data[3]).toBe(backdrop === 'none' ? 0 : 255);
    expect(() => render({ ...SMALL, palette: { colours, ramps: { bark: [0, 1] } } })).toThrow(/entry 0 is transparent/);
  },
);

describe('a PNG in a forest', () => {
  const plant = async (png) => {
    const onWarning = vi.fn();
    const scene = { relief: { facets: 2000 }, forest: { trees: [{ at: [0, 0], file: 'a.png' }] } };
    return { ...(await open(scene, () => png, { onWarning })).assets, warnings: onWarning.mock.calls.flat() };
  };

  it('plants the tree that Ramure drew in it', async () => {
    const scene = resolveScene({ extends: 'cherry', seed: 7, display: SMALL.display });
    const { trees, images, warnings } = await plant(encodePng(render(SMALL), scene));
    expect([trees.get('a.png'), images.size, warnings]).toEqual([{ section: scene.tree, seed: 7 }, 0, []]);
  });

  it('keeps its seed unless given another, and stands flat if told to or if version 1 planted it', async () => {
    const scene = resolveScene({ ...SMALL, seed: 7, backdrop: 'none' });
    const read = (name: string) => (name === 'a.png' ? encodePng(render(scene), scene) : utf8(JSON.stringify(scene)));
    const seedsOf = async (trees, version?) => {
      const forest = { trees: trees.map((tree) => ({ at: [0, 0], ...tree })) };
      const opened = await open({ version, relief: { facets: 2000 }, forest }, read);
      const land = reliefOf(opened.scene);
      const { sources, instances } = plantingOf({ ...opened, cache: new BuildCache() }, land, { kind: [] });
      return Array.from(instances.prototypeOf, (model) => sources[model].seed ?? 'flat');
    };
    const [png, json] = [{ file: 'a.png' }, { file: 'a.json' }];
    expect(await seedsOf([png, json, { ...png, seed: 3 }, { ...png, flat: true }])).toEqual([7, 7, 3, 'flat']);
    expect(await seedsOf([png, json, json], 1)).toEqual(['flat', 2, 1]);
  });

  it('is otherwise an image, with a warning if its background cannot be cut out', async () => {
    const onWhite = await plant(rgbaPng(9, 9, (x, y) => (x === 4 && y > 2 ? [0, 90, 0, 255] : [255, 255, 255, 255])));
    expect([onWhite.images.size, onWhite.warnings]).toEqual([1, []]);
    expect((await plant(rgbaPng(9, 9, (x, y) => [x, y, 200, 255]))).warnings).toEqual([
      expect.stringMatching(/background/),
    ]);
  });
});
