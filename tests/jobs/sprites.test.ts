import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/input-error.ts';
import { sprites as drawSprites } from '../../src/index.ts';
import { Grid } from '../../src/jobs/sprites/grid.ts';
import { attachToFoot, mergeStrays, tidyShape } from '../../src/jobs/sprites/tidy.ts';
import { resolveScene } from '../../src/scene/resolve.ts';

const COLOURS = ['#101018', '#402830', '#80502c', '#c08850', '#204828', '#3c8030', '#78b040', '#d8e070'];
const scene = (changes = {}) => resolveScene({ extends: 'maple', palette: { colours: COLOURS }, ...changes });

/** Each sprite of a sheet, cut out by its atlas, as a map from "x,y" to the index of every pixel that shows. */
function cutOut({ indices, width, transparentIndex }, atlas) {
  return atlas.frames.map(({ frame: { x, y, w, h } }) => {
    const pixels = new Map<string, number>();
    for (let at = 0; at < w * h; at++) {
      const [column, row] = [at % w, Math.floor(at / w)];
      const index = indices[(y + row) * width + x + column];
      if (index !== transparentIndex) pixels.set(`${column},${row}`, index);
    }
    return pixels;
  });
}
const places = (pixels) => [...pixels.keys()].map((key) => key.split(',').map(Number));
const span = (pixels, axis: number) => {
  const values = places(pixels).map((place) => place[axis]);
  return [Math.min(...values), Math.max(...values)];
};
const around = ([x, y]) => [-1, 0, 1].flatMap((i) => [-1, 0, 1].flatMap((j) => (i || j ? [`${x + i},${y + j}`] : [])));

describe('a sheet of two seeds from three directions', () => {
  const options = { width: 48, height: 56, directions: 3, seeds: 2, padding: 2, shadow: true, name: 'maple' };
  const { sheet, shadows, atlas } = drawSprites(scene(), options);
  const sprites = cutOut(sheet, atlas);
  const { pivot } = atlas.meta.slices[0].keys[0];

  test('is laid out as its atlas says, with nothing in the padding', () => {
    expect([sheet.width, sheet.height]).toEqual([3 * 50 + 2, 2 * 58 + 2]);
    expect(atlas.meta).toMatchObject({ image: 'maple.png', size: { w: sheet.width, h: sheet.height } });
    expect(atlas.frames[4].frame).toEqual({ x: 52, y: 60, w: 48, h: 56 });
    expect(atlas.meta.frameTags).toMatchObject([
      { name: 'seed-1', from: 0, to: 2 },
      { name: 'seed-2', from: 3, to: 5 },
    ]);
    const shown = sheet.indices.filter((index) => index !== sheet.transparentIndex).length;
    expect(sprites.reduce((sum, pixels) => sum + pixels.size, 0)).toBe(shown);
    expect(new Set(sprites.map((pixels) => [...pixels].join())).size).toBe(6);
  });

  test('keeps the palette, and adds a transparent index', () => {
    expect(Buffer.from(sheet.palette.subarray(0, 24)).toString('hex')).toBe(COLOURS.join('').replaceAll('#', ''));
    expect(sheet.transparentIndex).toBe(8);
  });

  test('stands every tree and its shadow on the pivot, clear of the edges', () => {
    for (const pixels of [...sprites, ...cutOut(shadows, atlas)]) {
      expect(pixels.has(`${pivot.x},${pivot.y - 1}`)).toBe(true);
      expect(places(pixels).every(([x, y]) => x > 0 && x < 47 && y > 0 && y < 55)).toBe(true);
    }
    for (const pixels of sprites) expect(Math.abs(span(pixels, 1)[1] - pivot.y)).toBeLessThanOrEqual(1);
  });

  test('has no stray pixels', () => {
    for (const pixels of sprites) {
      const lone = places(pixels).filter((at) => !around(at).some((key) => pixels.get(key) === pixels.get(`${at}`)));
      expect(pixels.size).toBeGreaterThan(50);
      expect(lone).toEqual([]);
    }
  });

  test('is lit from the same side in every direction', () => {
    for (const pixels of sprites) {
      const highlights = places(pixels).filter((at) => pixels.get(`${at}`) >= 6);
      expect(highlights.filter(([x]) => x < pivot.x).length).toBeGreaterThan(highlights.length / 2);
    }
  });
});

test('the scale in the atlas is the one drawn: a 2 m cube from the side', () => {
  const vertices = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? 1 : -1, i & 2, i & 4 ? 1 : -1]);
  const faces = [
    [4, 5, 7, 6],
    [1, 0, 2, 3],
  ];
  const cube = { subject: 'polyhedra', camera: { azimuth: 0 }, polyhedra: { solids: [{ vertices, faces }] } };
  const { sheet, atlas } = drawSprites(resolveScene(cube), { directions: 1, elevation: 0 });
  const [pixels] = cutOut(sheet, atlas);
  for (const axis of [0, 1]) {
    const [first, last] = span(pixels, axis);
    expect(Math.abs(last + 1 - first - Math.round(2 * atlas.meta.pixelsPerMetre))).toBeLessThanOrEqual(1);
    expect(last - first).toBeGreaterThan(55);
  }
});

test('ages grow at one scale, and the last season is bare', () => {
  const { sheet, atlas } = drawSprites(scene(), { width: 32, height: 32, directions: 1, ages: 3, seasons: 2 });
  const sprites = cutOut(sheet, atlas);
  const tops = [0, 2, 4].map((i) => span(sprites[i], 1)[0]);
  expect(tops[0]).toBeGreaterThan(tops[1]);
  expect(tops[1]).toBeGreaterThan(tops[2]);
  expect(sprites[5].size).toBeLessThan(sprites[4].size / 2);
});

test('an outline surrounds the sprite in dark ink, and changes nothing inside', () => {
  const [plain, outlined] = [false, true].map((outline) => {
    const { sheet, atlas } = drawSprites(scene(), { width: 32, height: 32, directions: 1, outline });
    return cutOut(sheet, atlas)[0];
  });
  for (const [key, index] of outlined) expect(plain.has(key) ? [plain.get(key)] : [0, 1, 4]).toContain(index);
  for (const [x, y] of places(plain)) {
    expect([`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`].every((key) => outlined.has(key))).toBe(
      true,
    );
  }
});

describe('a sheet of several scenes', () => {
  const options = {
    pixelsPerMetre: 2,
    directions: 1,
    elevation: 0,
    sway: 4,
    layers: true,
    shadow: true,
    tiled: true,
    godot: true,
  };
  const trees = [
    { extends: 'birch', tree: { height: 20 } },
    { extends: 'bush', tree: { height: 4 } },
  ];
  const drawn = drawSprites(trees, options);
  const { sheet, atlas } = drawn;
  const sprites = cutOut(sheet, atlas);

  test('has them at one scale, in sprites that are just large enough', () => {
    const heights = [0, 4].map((at) => span(sprites[at], 1)).map(([top, bottom]) => bottom - top);
    expect(Math.abs(heights[0] - 40)).toBeLessThan(3);
    expect(Math.abs(heights[1] - 8)).toBeLessThan(3);
    expect(atlas.frames[0].frame.h).toBeLessThan(52);
    expect(() => drawSprites(trees, { ...options, width: 16, height: 16 })).toThrow(/needs \d+×\d+/);
  });

  test('names its frames by number, and its loops by tree, for each tool', () => {
    expect(atlas.frames.map(({ filename }) => filename).join('')).toBe('01234567');
    expect(atlas.meta.frameTags).toMatchObject([
      { name: 'birch-seed-1', from: 0, to: 3 },
      { name: 'bush-seed-1', from: 4, to: 7 },
    ]);
    expect(drawn.tileset).toMatchObject({ columns: 4, tilecount: 8, imagewidth: sheet.width });
    expect(drawn.tileset.tiles[1].animation.map(({ tileid }) => tileid)).toEqual([4, 5, 6, 7]);
    expect(drawn.spriteFrames).toMatch(/"name": "bush-seed-1".*SubResource\( 5 \).*SubResource\( 8 \) ]/);
  });

  test('sways by moving pixels along their rows, with the foot still', () => {
    const rowOf = (pixels, y) =>
      places(pixels)
        .filter((at) => at[1] === y)
        .map((at) => pixels.get(`${at}`));
    const [top, foot] = span(sprites[0], 1);
    expect(new Set(sprites.slice(0, 4).map((pixels) => [...pixels].join())).size).toBe(4);
    for (const frame of sprites.slice(1, 4)) {
      for (let y = top; y <= foot; y++)
        expect(Math.abs(rowOf(frame, y).length - rowOf(sprites[0], y).length)).toBeLessThanOrEqual(2);
      expect(places(frame).filter(([, y]) => y > foot - 5)).toEqual(places(sprites[0]).filter(([, y]) => y > foot - 5));
    }
  });

  test('is its crowns over its trunks, which go on behind the leaves', () => {
    const { trunks, crowns, shadows } = drawn;
    const clear = sheet.transparentIndex;
    expect(crowns.indices.map((index, at) => (index === clear ? trunks.indices[at] : index))).toEqual(sheet.indices);
    expect(
      trunks.indices.filter((index, at) => index !== clear && crowns.indices[at] !== clear).length,
    ).toBeGreaterThan(40);
    const inks = [...new Set(shadows.indices)].filter((index) => index !== clear);
    expect(inks).toHaveLength(1);
    expect(crowns.indices).not.toContain(inks[0]);
  });
});

test('seasons go by name, snow is white, and a stump is low', () => {
  const { sheet, atlas } = drawSprites('fir', { directions: 1, seasons: ['summer', 'snow'], stump: true });
  expect(atlas.meta.frameTags.map(({ name }) => name)).toEqual(['seed-1-summer', 'seed-1-snow', 'seed-1-stump']);
  const [summer, snowy, stump] = cutOut(sheet, atlas);
  const whiteIn = (pixels) =>
    [...pixels.values()].filter((index) => sheet.palette[3 * index + 2] > 170).length / pixels.size;
  expect(whiteIn(summer)).toBe(0);
  expect(whiteIn(snowy)).toBeGreaterThan(0.25);
  expect(whiteIn(snowy)).toBeLessThan(0.6);
  expect(stump.size).toBeGreaterThan(4);
  expect(span(stump, 1)[1] - span(stump, 1)[0]).toBeLessThan(6);
});

test.each([16, 32, 128])(
  'a bare tree of %i pixels is airy and in one piece, and an outline does not clot it',
  (width) => {
    const [plain, outlined] = [false, true].map((outline) => {
      const { sheet, atlas } = drawSprites(
        { extends: 'oak', season: 1 },
        { width, height: width, directions: 1, outline },
      );
      return cutOut(sheet, atlas)[0];
    });
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => span(plain, axis));
    expect(plain.size / (right - left + 1) / (bottom - top + 1)).toBeLessThan(0.36);
    expect(outlined.size).toBeLessThan(1.35 * plain.size);
    expect(
      new Grid(width, width).regions((at) => plain.has(`${at % width},${Math.floor(at / width)}`), 8),
    ).toHaveLength(1);
  },
);

test('what cannot be drawn is refused at once', () => {
  expect(() => drawSprites(resolveScene({ extends: 'valley' }))).toThrow('not landscapes');
  expect(() => drawSprites(scene(), { directions: 64, seeds: 256 })).toThrow('Too many sprites');
  expect(() => drawSprites(scene(), { width: 1024, directions: 64 })).toThrow('Too many pixels');
  expect(() => drawSprites(scene(), { width: 0 })).toThrow(InputError);
});

describe('tidying', () => {
  const layer = (rows: string[]) => Uint8Array.from(rows.join(''), Number);
  const grid = new Grid(6, 3);

  test('drops specks and fills pinholes', () => {
    const shape = layer(['111001', '101000', '111000']);
    tidyShape(grid, shape);
    expect(shape).toEqual(layer(['111000', '111000', '111000']));
  });

  test('joins a floating piece along the thickest way', () => {
    const shape = layer(['000000', '100001', '000000']);
    attachToFoot(
      grid,
      shape,
      Float32Array.from(layer(['011110', '900009', '033330']), (tenths) => tenths / 10),
      6,
    );
    expect(shape).toEqual(layer(['000000', '100001', '011110']));
  });

  test('recolours a lone pixel, and spares a pair', () => {
    const indices = layer(['111131', '121113', '111111']);
    mergeStrays(grid, indices, [...indices.keys()]);
    expect(indices).toEqual(layer(['111131', '111113', '111111']));
  });
});
