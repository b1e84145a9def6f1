// The same hill, as GDAL 3.6 writes it in many forms. `samples/hill*` have 65×65 cells. `samples/forms/` has every
// fourth of them, each grid laid on the ground at 12.192 m a cell by GDAL's own projections.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeElevation } from '../../src/formats/elevation/decode.ts';
import { handMadeTiff, sample } from './fixtures.ts';

const read = (name: string) => decodeElevation(sample(name), name);
const named = (folder: string) => readdirSync(new URL(`samples/${folder}`, import.meta.url));
const largestGap = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));
const hill = await read('hill.tif');

it('hill.tif is 195.07 m across, from 121.92 to 152.4 m, with its summit in the north-west', () => {
  expect(hill).toMatchObject({ width: 65, height: 65, warnings: [] });
  for (const size of hill.cell) expect(64 * size).toBeCloseTo(195.07, 2);
  expect(Math.min(...hill.altitudes)).toBeCloseTo(121.92, 2);
  expect(hill.altitudes[19 * 65 + 19]).toBeCloseTo(152.4, 2);
  expect(hill.latitude).toBeCloseTo(34.3, 1);
});

/** In metres, for the forms that round their altitudes or have voids. */
const ERRORS = { 'hill-big-endian': 0.5, 'hill-void': 0.5, jpeg: 1.5, float16: 0.125, uint12: 0.06 };
const VOIDS = /void|lerc|zstd|mask|alpha/;
const WARNINGS = {
  'hill-degrees-no-crs': /taken to be in degrees/,
  hill: /taken to be in metres/,
  'map-in-feet': /altitudes are taken to be in feet/,
  'local-grid-in-feet': /altitudes are taken to be in feet/,
  'band-in-kelvins': /"kelvin", is unknown/,
  'turned-30': /turned by up to 3\d° from north/,
};

describe.each([
  ...named('')
    .filter((name) => /^hill(-|\.asc)/.test(name))
    .map((name) => [name, 1]),
  ...named('forms')
    .filter((name) => !/^(plain|lzma)/.test(name))
    .map((name) => [`forms/${name}`, 4]),
])('%s', (name, every) => {
  const form = /([^/]*)\./.exec(name)[1];

  it('is the same ground', async () => {
    const { width, cell, altitudes } = await read(name);
    const expected = altitudes.map((_, at) => {
      const [row, column] = [Math.floor(at / width), at % width].map((line) => every * line + every - 1);
      return hill.altitudes[65 * row + column];
    });
    expect(largestGap(altitudes, expected)).toBeLessThanOrEqual(ERRORS[form] ?? (VOIDS.test(form) ? 2 : 0.006));
    // A sphere and an ellipsoid differ by up to 0.7%, and a grid that is true within 1% is taken as exact.
    const share = /^hill-(?!degrees)|^hill$/.test(form) ? 1e-5 : 0.008;
    for (const size of cell) expect(Math.abs(size / (3.048 * every) - 1)).toBeLessThan(share);
  });

  it('warns of what it assumed, and of nothing else', async () => {
    const { warnings, isExtraterrestrial = false } = await read(name);
    const expected = WARNINGS[form] ?? (VOIDS.test(form) && /small voids are filled/);
    expect(warnings).toEqual(expected ? [expect.stringMatching(expected)] : []);
    expect(isExtraterrestrial).toBe(/mars|moon/.test(form));
  });
});

it.each(['plain-white-is-zero', 'plain-grey-table'])('%s is high where it looks white', async (form) => {
  const { altitudes, cell } = await read(`forms/${form}.tif`);
  expect([cell, altitudes[4 * 16 + 4]]).toEqual([undefined, 1]);
  expect(altitudes[15 * 16]).toBeLessThan(0.05);
});

it('turns a plain TIFF as its orientation says', async () => {
  const tags = { 256: 3, 257: 2, 258: 8, 274: 6 };
  const { width, altitudes } = await decodeElevation(
    handMadeTiff([{ tags, strips: [Uint8Array.of(0, 1, 2, 3, 4, 5)] }]),
    'a.tif',
  );
  expect([width, ...altitudes.map((share) => Math.round(5 * share))]).toEqual([2, 3, 0, 4, 1, 5, 2]);
});

describe('a tile of 10,812 × 10,812 cells', () => {
  /** A slope up to the east. All its strips are the same bytes. */
  const slope = (side: number, base: number, tags: object) => ({
    tags: { 256: side, 257: side, 258: 16, 278: 1, ...tags },
    strips: Array(side).fill(Buffer.from(new Uint16Array(side).map((_, x) => base + (2000 * x) / (side - 1)).buffer)),
  });
  const full = slope(10_812, 100, { 33550: [10, 10, 0], 33922: [0, 0, 0, 400_000, 3_800_000, 0] });
  const overviews = [5406, 2703, 1352].map((side) => slope(side, side, { 254: 1 }));

  it.each([
    ['by decimation', [full], 2048, 100],
    ['through the smallest overview that is fine enough', [full, ...overviews], 2703, 2703],
  ])('opens %s, at its true size', async (_, images, side, base) => {
    const { width, cell, altitudes } = await decodeElevation(handMadeTiff(images), 'tile.tif');
    expect(Math.abs(width - side)).toBeLessThanOrEqual(1);
    expect((width - 1) * cell[0]).toBeCloseTo(108_110, 3);
    expect([altitudes[0], altitudes.at(-1)]).toEqual([base, base + 2000]);
  });
});
