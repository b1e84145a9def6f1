import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { decodeImage } from '../../src/formats/image.ts';
import { embeddedScene, encodePng } from '../../src/formats/png.ts';
import { chunk, handMadePng, noisyFrame, rgbaPng, utf8 } from './fixtures.ts';

describe('writing', () => {
  it.each([
    [2, undefined],
    [17, 16],
    [256, 0],
    [256, 131],
    [256, 255],
  ])('keeps the indices of %i colours, with %s transparent', (colours, transparent) => {
    const frame = noisyFrame(67, 41, colours, transparent);
    const png = PNG.sync.read(Buffer.from(encodePng(frame)));
    expect([png.width, png.height, png.colorType]).toEqual([67, 41, 3]);
    const expected = [...frame.indices].flatMap((index) => [index, 255 - index, 7, index === transparent ? 0 : 255]);
    expect([...png.data]).toEqual(expected);
  });

  it('carries a scene in any script', () => {
    const scene = { seed: 7, file: 'chêne 樫 🌳\u0080.swc' };
    const text = embeddedScene(encodePng(noisyFrame(2, 2, 2), scene), 'a.png');
    expect(JSON.parse(Buffer.from(text).toString())).toEqual(scene);
    expect(embeddedScene(encodePng(noisyFrame(2, 2, 2)), 'a.png')).toBeUndefined();
  });
});

describe('reading', () => {
  const channels = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
  const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  const kinds = Object.entries(depths).flatMap(([type, list]) => list.map((depth) => [Number(type), depth]));

  it.each(kinds)('agrees with pngjs on colour type %i at %i bits', (colourType, depth) => {
    const rowBytes = Math.ceil((13 * depth * channels[colourType]) / 8);
    const rows = [1, 2, 3].map((seed) => noisyFrame(rowBytes, 1, 256, undefined, seed).indices);
    const extra = colourType === 3 ? [chunk('PLTE', noisyFrame(1, 1, 1 << depth).palette), chunk('tRNS', [9])] : [];
    const file = handMadePng({ width: 13, height: 3, depth, colourType, rows, extra });
    expect([...decodeImage(file, 'a.png').rgba]).toEqual([...PNG.sync.read(file).data]);
  });

  it('keys out the colour that tRNS names', () => {
    const extra = [chunk('tRNS', [0, 255, 0, 0, 0, 255])];
    const file = handMadePng({ width: 3, height: 1, colourType: 2, rows: [[255, 0, 255, 255, 0, 0, 0, 0, 0]], extra });
    expect([...decodeImage(file, 'a.png').rgba]).toEqual([255, 0, 255, 0, 255, 0, 0, 255, 0, 0, 0, 255]);
  });

  const good = rgbaPng(8, 8, (x, y) => [x, y, 0, 255]);
  it.each([
    ['another format', utf8('GIF89a'), /a\.png: this is not a PNG/],
    ['a truncated file', good.subarray(0, 60), /cut short/],
    ['a flipped bit', good.map((byte, at) => (at === 19 ? byte ^ 1 : byte)), /damaged/],
    ['a huge image', handMadePng({ width: 60_000, height: 60_000, rows: [] }), /Too many pixels in a\.png/],
    ['a bomb', handMadePng({ width: 1, height: 1, rows: [new Uint8Array(2e7)] }), /more data than pixels/],
    ['missing rows', handMadePng({ width: 2, height: 9, rows: [[1, 2]] }), /damaged/],
    ['4-bit interlacing', handMadePng({ width: 1, height: 1, depth: 4, interlaced: 1, rows: [[0]] }), /interlacing/],
  ])('refuses %s', (_, file, message) => {
    expect(() => decodeImage(file, 'a.png')).toThrow(message);
  });
});
