import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../src/core/input-error.ts';
import { decodeElevation } from '../../src/formats/elevation/decode.ts';
import { decodeImage } from '../../src/formats/image.ts';
import { parseJsonFile } from '../../src/formats/json.ts';
import { decodePalette } from '../../src/formats/palette/decode.ts';
import { decodeSwc } from '../../src/formats/swc.ts';
import { skeletonOfTracing } from '../../src/models/tree/tracing.ts';
import { chunk, handMadePng, sample, utf8 } from './fixtures.ts';

const TOKENS = [
  '',
  '\n',
  ' ',
  '-',
  '-1',
  '0',
  '1',
  '2',
  '.',
  ',',
  '#',
  '"',
  '{',
  ']',
  '\\',
  '1e99',
  '1e-99',
  'NaN',
  '\xff',
];

/** The file with a few spans replaced by tokens that parsers trip on. */
const spoilt = (file: Uint8Array) =>
  fc.array(fc.tuple(fc.nat(file.length), fc.nat(3), fc.constantFrom(...TOKENS)), { maxLength: 4 }).map((edits) => {
    const bytes = [...file];
    for (const [at, length, token] of edits) bytes.splice(at, length, ...Buffer.from(token, 'latin1'));
    return Uint8Array.from(bytes);
  });

/** Checksums hold, so that the nonsense gets past them. */
const oddParts = fc.record({
  width: fc.nat(4),
  height: fc.nat(3),
  depth: fc.constantFrom(0, 1, 4, 8, 16, 200),
  colourType: fc.nat(6),
  interlaced: fc.nat(1),
  rows: fc.array(fc.uint8Array({ maxLength: 9 }), { maxLength: 4 }),
  extra: fc.array(
    fc.tuple(fc.constantFrom('PLTE', 'tRNS', 'IHDR', 'iCCP'), fc.uint8Array()).map((args) => chunk(...args)),
    { maxLength: 2 },
  ),
});

/** Hardly any of those is a picture, so half of the files get rows of the length that their header asks for. */
function withWholeRows(parts) {
  const channels = [1, 1, 3, 1, 2, 1, 4][parts.colourType];
  const length = Math.min(Math.ceil((parts.width * channels * parts.depth) / 8), 32);
  const rowAt = (y) => Uint8Array.from({ length }, (_, x) => parts.rows[y]?.[x] ?? 37 * (x + y));
  return { ...parts, interlaced: 0, rows: Array.from({ length: parts.height }, (_, y) => rowAt(y)) };
}

const oddPng = fc.oneof(oddParts, oddParts.map(withWholeRows)).map(handMadePng);

/** The file with a few bytes changed in place, which keeps a binary format's offsets meaningful. */
const scratched = (file: Uint8Array) =>
  fc.array(fc.tuple(fc.nat(file.length - 1), fc.nat(255)), { maxLength: 4 }).map((edits) => {
    const bytes = Uint8Array.from(file);
    for (const [at, byte] of edits) bytes[at] = byte;
    return bytes;
  });

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const SWATCH = '\0\x01\0\0\0\x0e\0\x01\0\0Gray\x3f\0\0\0\0\x02';
const SPRITE = Buffer.concat([
  Buffer.concat([latin1('\0\0\0\0\xe0\xa5')], 128),
  Buffer.concat([latin1('\x36\0\0\0')], 16),
  Buffer.concat([latin1('\x26\0\0\0\x19\x20\x02')], 26),
  latin1('\0\0abc\xff\0\0def\xff'),
]);

const isPalette = (colours) => colours.length >= 2 && colours.every((colour) => /^#[0-9a-f]{6}(00)?$/.test(colour));
const isGrid = ({ width, height, altitudes, cell = [] }) =>
  altitudes.length === width * height &&
  altitudes.some(Number.isFinite) &&
  cell.every((size) => size > 0 && size < 1e7);
const readTree = (file, name) => skeletonOfTracing(decodeSwc(file, name), { up: 'auto', unit: 'auto' });
const isTree = ({ position, thickness, parent }) =>
  [...position, ...thickness].every(Number.isFinite) && parent.every((mother, node) => mother < node);

it.each([
  ['a.gpl', spoilt(utf8('GIMP Palette\nName: a\n1 2 3 x\n4 5 6\n7 8 9\n')), decodePalette, isPalette],
  ['a.pal', spoilt(utf8('JASC-PAL\n0100\n2\n1 2 3\n4 5 6\n')), decodePalette, isPalette],
  ['riff.pal', spoilt(utf8('RIFF....PAL data....\0\x03\x02\0abc\0def\0')), decodePalette, isPalette],
  ['a.hex', spoilt(utf8('010203\n#040506\n070809\n')), decodePalette, isPalette],
  ['strip.png', oddPng, decodePalette, isPalette],
  ['a.png', oddPng, decodeImage, ({ width, height, rgba }) => rgba.length === 4 * width * height],
  ['map.png', oddPng, decodeElevation, ({ altitudes }) => !altitudes.some((share) => share < 0 || share > 1)],
  ['a.swc', spoilt(utf8('1 0 0 0 0 1 -1\n2 0 0 1 0 1 1\n3 0 1 2 0 1 2\n4 0 0 2 1 1 2\n')), readTree, isTree],
  ['a.txt', spoilt(utf8('; a\nFF010203\n00040506\nFF070809\n')), decodePalette, isPalette],
  ['a.act', scratched(new Uint8Array(772)), decodePalette, isPalette],
  ['adobe.ase', scratched(latin1(`ASEF\0\x01\0\0\0\0\0\x02${SWATCH}${SWATCH}`)), decodePalette, isPalette],
  ['sprite.ase', scratched(SPRITE), decodePalette, isPalette],
  [
    'a.asc',
    spoilt(utf8('ncols 2\nnrows 2\nxllcorner 1\nyllcorner 2\ncellsize 3\n1 2\n3 4\n')),
    decodeElevation,
    isGrid,
  ],
  ['N01E001.hgt', spoilt(new Uint8Array(18)), decodeElevation, isGrid],
  ['a.raw', fc.uint8Array({ maxLength: 40 }), decodeElevation, isGrid],
  ...['int64-predictor', 'mask-band', 'lerc-zstd-bigtiff', 'jpeg', 'mars-equirectangular'].map((form) => [
    `${form}.tif`,
    scratched(sample(`forms/${form}.tif`)),
    decodeElevation,
    isGrid,
  ]),
  [
    'a.json',
    spoilt(utf8('{ "a": [1, "b",], /* c */ "d": { "e": 2 } }')),
    parseJsonFile,
    ({ value }) => value !== undefined,
  ],
])('%s is read soundly or refused by name', async (name, files, read, isSound) => {
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(files, async (file) => {
      const outcome = await (async () => read(file, name))().catch((error) => error);
      accepted += +!(outcome instanceof Error);
      if (!(outcome instanceof Error)) return isSound(outcome);
      expect(outcome).toBeInstanceOf(InputError);
      return outcome.message.includes(name);
    }),
    { seed: 1, numRuns: name.endsWith('.tif') ? 300 : 1500 },
  );
  // A reader that refused everything would pass the rest.
  expect(accepted).toBeGreaterThan(10);
});
