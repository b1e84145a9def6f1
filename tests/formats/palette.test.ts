import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { decodePalette, encodePalette } from '../../src/formats/palette.ts';
import { rgbaPng, SAVINGS, utf8 } from './fixtures.ts';

const COLOURS = ['#ff8000', '#000000', '#000000', '#0a141e'];
const RGB = [
  [255, 128, 0],
  [0, 0, 0],
  [0, 0, 0],
  [10, 20, 30],
];
const FILES = {
  'a.gpl':
    'GIMP Palette\nName: Été 2\nColumns: 4\n#face value\n255 128 0 #ff8000\n0 0 0\n# night\n0 0 0 Noir\n10 20 30\n',
  'aseprite.gpl': 'GIMP Palette\nChannels: RGBA\n#\n255 128 0 255 A\n0 0 0 0 Clear\n0 0 0 255 B\n10 20 30 255 C\n',
  'a.pal': 'JASC-PAL\n0100\n4\n255 128 0\n0 0 0\n0 0 0\n10 20 30\n',
  'a.hex': '; by me\n# warm first\nFF8000\n#000000 // ink\n000000\n0a141e\n',
};

describe.each(Object.entries(FILES))('%s', (name, text) => {
  it.each(Object.entries(SAVINGS))('keeps colours and order: %s', (_, save) => {
    expect(decodePalette(utf8(save(text)), name)).toEqual(COLOURS);
  });
});

it('reads a RIFF palette', () => {
  const header = Buffer.from('RIFF\x20\0\0\0PAL data\x14\0\0\0\0\x03\x04\0', 'latin1');
  const file = Buffer.concat([header, Buffer.from(RGB.flatMap((rgb) => [...rgb, 0]))]);
  expect(decodePalette(file, 'a.pal')).toEqual(COLOURS);
  expect(() => decodePalette(file.subarray(0, 30), 'a.pal')).toThrow(/cut short/);
});

it.each([1, 8, 32])('reads a strip of %i-pixel swatches', (side) => {
  const strip = rgbaPng(4 * side, side, (x) => [...RGB[Math.floor(x / side)], 255]);
  expect(decodePalette(strip, 'a.png')).toEqual(COLOURS);
});

it('reads a grid of swatches in reading order, leaving out empty cells', () => {
  const grid = rgbaPng(4, 4, (x, y) => [x >> 1, y >> 1, 0, x > 1 && y > 1 ? 0 : 255]);
  expect(decodePalette(grid, 'a.png')).toEqual(['#000000', '#010000', '#000100']);
});

it.each([
  ['GIMP Palette\n0 0 0\n0 256 0\n', /p, line 3: expected red, green and blue from 0 to 255, but found "0 256 0"/],
  ['JASC-PAL\n0100\n3\n0 0 0\n1 1 1\n', /p, line 3: .*"3", but 2 follow/],
  ['000000\n\n12345g\n', /p, line 3: expected one colour/],
  ['000000\n#g12345\n111111\n', /p, line 2: expected one colour/],
  ['000000\n', /needs 2 colours/],
  ['', /needs 2 colours/],
  ['123456\n'.repeat(257), /Too many colours in p: 257/],
  ['0\x000\x000\x00', /not UTF-8/],
])('names the fault in %j', (text, message) => {
  expect(() => decodePalette(utf8(text), 'p')).toThrow(message);
});

it('writes each format as its readers expect', () => {
  const write = (format) => Buffer.from(encodePalette(Uint8Array.from(RGB.flat()), format));
  expect(`${write('hex')}`).toBe('ff8000\n000000\n000000\n0a141e\n');
  expect(`${write('pal')}`).toBe(SAVINGS.CRLF(FILES['a.pal']));
  expect(`${write('gpl')}`).toMatch(/^GIMP Palette\nName: .*\n#\n255 128 0\t.*\n(0 0 0\t.*\n){2}10 20 30\t.*\n$/);
  expect([...PNG.sync.read(write('png')).data]).toEqual(RGB.flatMap((rgb) => [...rgb, 255]));
});
