import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { decodePalette } from '../../src/formats/palette/decode.ts';
import { encodePalette } from '../../src/formats/palette/encode.ts';
import { chunk, handMadePng, rgbaPng, SAVINGS, sample, utf8, utf16 } from './fixtures.ts';

const COLOURS = ['#ff8000', '#000000', '#000000', '#0a141e'];
const RGB = [
  [255, 128, 0],
  [0, 0, 0],
  [0, 0, 0],
  [10, 20, 30],
];
const FILES = {
  'a.gpl':
    'GIMP Palette\nName: Été 2\nColumns: 4\n#face value\n255 128 0 #ff8000\n0 0 0\n# night\n0 0 0 0 Noir\n10 20 30\n',
  'aseprite.gpl': 'GIMP Palette\nChannels: RGBA\n#\n255 128 0 255 A\n0 0 0 128 Half\n0 0 0 255 B\n10 20 30 255 C\n',
  'a.pal': 'JASC-PAL\n0100\n4\n255 128 0\n0 0 0\n0 0 0\n10 20 30\n',
  'paint-net.txt': '; paint.net Palette File\n;Colors: 4\nFFFF8000\nff000000\n80000000\nFF0A141E\n',
  'a.hex': '; by me\n# warm first\nFF8000\n#000000 // ink\n000000\n0a141e\n',
};

describe.each(Object.entries(FILES))('%s', (name, text) => {
  it.each(Object.entries(SAVINGS))('keeps colours and order: %s', (_, save) => {
    expect(decodePalette(utf8(save(text)), name)).toEqual(COLOURS);
  });

  it('is read from UTF-16', () => {
    expect(decodePalette(utf16(text), name)).toEqual(COLOURS);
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
  const write = (format) => Buffer.from(encodePalette(COLOURS, format));
  expect(`${write('hex')}`).toBe('ff8000\n000000\n000000\n0a141e\n');
  expect(`${write('pal')}`).toBe(SAVINGS.CRLF(FILES['a.pal']));
  expect(`${write('gpl')}`).toMatch(/^GIMP Palette\nName: .*\n#\n255 128 0\t.*\n(0 0 0\t.*\n){2}10 20 30\t.*\n$/);
  expect([...PNG.sync.read(write('png')).data]).toEqual(RGB.flatMap((rgb) => [...rgb, 255]));
});

it("gives an indexed PNG's table, whole and in order", () => {
  const table = '101018 402830 80502c 204828 3c8030 78b040 d8e070 88c0e8'.split(' ').map((hex) => `#${hex}`);
  expect(decodePalette(sample('indexed.png'), 'indexed.png')).toEqual(table);
});

const CLEAR = COLOURS.with(1, '#00000000');
const words = (order: 'BE' | 'LE', ...values: number[]) => {
  const bytes = Buffer.from(Uint16Array.from(values).buffer);
  return order === 'BE' ? bytes.swap16() : bytes;
};
const act = (...tail: number[]) => Buffer.concat([Buffer.concat([Buffer.from(RGB.flat())], 768), words('BE', ...tail)]);

function swatchExchange(...swatches: [model: string, ...values: number[]][]) {
  const block = (type: number, body: Buffer) => Buffer.concat([words('BE', type, 0, body.length), body]);
  const name = words('BE', 2, 65, 0);
  const colours = swatches.map(([model, ...values]) =>
    block(
      1,
      Buffer.concat([name, Buffer.from(model), Buffer.from(Float32Array.from(values).buffer).swap32(), words('BE', 2)]),
    ),
  );
  const blocks = [block(0xc001, name), ...colours, block(0xc002, Buffer.alloc(0))];
  return Buffer.concat([Buffer.from('ASEF'), words('BE', 1, 0, 0, blocks.length), ...blocks]);
}

/** An indexed sprite whose transparent index is 1. */
function aseprite(layerFlags: number) {
  const part = (type: number, body: Buffer) => Buffer.concat([words('LE', body.length + 6, 0, type), body]);
  const entries = RGB.map((rgb, index) =>
    Buffer.from(index === 2 ? [1, 0, ...rgb, 255, 1, 0, 65] : [0, 0, ...rgb, 255]),
  );
  const palette = part(0x2019, Buffer.concat([Buffer.concat([words('LE', 4, 0, 0, 0, 3, 0)], 20), ...entries]));
  const chunks = Buffer.concat([palette, part(0x2004, words('LE', layerFlags, 0, 0))]);
  const header = Buffer.concat([words('LE', 0, 0, 0xa5e0, 1, 4, 1, 8, 0, 0, 0, 0, 0, 0, 0, 1)], 128);
  return Buffer.concat([header, Buffer.concat([words('LE', chunks.length + 16, 0, 0xf1fa, 2)], 16), chunks]);
}

it.each([
  ['a.act', act(4, 0xffff), COLOURS],
  ['whole.act', act(), [...COLOURS, ...Array(252).fill('#000000')]],
  [
    'adobe.ase',
    swatchExchange(
      ['RGB ', 1, 128 / 255, 0],
      ['Gray', 0],
      ['LAB ', 0, 0, 0],
      ['RGB ', ...RGB[3].map((value) => value / 255)],
    ),
    COLOURS,
  ],
  ['lab.ase', swatchExchange(['LAB ', 0.5429, 80.8, 69.89], ['LAB ', 1, 0, 0]), ['#ff0000', '#ffffff']],
  ['background.ase', aseprite(8), COLOURS],
])('reads %s', (name, bytes, colours) => {
  expect(decodePalette(bytes, name)).toEqual(colours);
});

it.each([
  ['a.act', act(4, 1)],
  ['sprite.ase', aseprite(3)],
  ['a.txt', utf8('FFFF8000\n00000000\nFF000000\nFF0A141E')],
  ['a.hex', utf8(CLEAR.join('\n'))],
  [
    'indexed.png',
    handMadePng({
      width: 1,
      height: 1,
      colourType: 3,
      rows: [[3]],
      extra: [chunk('PLTE', RGB.flat()), chunk('tRNS', [255, 0])],
    }),
  ],
  ...['gpl', 'pal', 'png'].map((format) => [`exported.${format}`, encodePalette(CLEAR, format)]),
])('keeps the transparent entry of %s at its index', (name, bytes) => {
  expect(decodePalette(bytes, name)).toEqual(CLEAR);
});

it.each([
  ['a.act', act(4), /768 or 772 bytes, and this has 770/],
  ['a.ase', swatchExchange(['RGB ', 0, 0, 0], ['CMYK', 1, 0, 0, 0]), /swatch 2 is in CMYK/],
  ['a.ase', aseprite(8).subarray(0, 170), /cut short/],
  ['a.hex', utf8('ff0000ff\n00ff00ff'), /line 1: expected one colour/],
])('refuses a bad %s', (name, bytes, message) => {
  expect(() => decodePalette(bytes, name)).toThrow(message);
});
