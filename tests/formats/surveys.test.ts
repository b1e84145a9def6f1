// The same hill, as GDAL 3.6 writes it in many forms. `samples/hill*` have 65×65 cells. `samples/forms/` has every
// fourth of them, each grid laid on the ground at 12.192 m a cell by GDAL's own projections.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeElevation } from '../../src/formats/elevation/decode.ts';
import { readGeoKeys } from '../../src/formats/elevation/geokeys.ts';
import { handMadeTiff, sample, utf8 } from './fixtures.ts';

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

describe('a projection', () => {
  const groundOf = (keys, middle: number[]) =>
    readGeoKeys(keys, { steps: { column: [6, 0], row: [0, -6] }, middle, width: 100, height: 100 }).ground;
  const cited = (projection: string) => ({
    GTModelTypeGeoKey: 32_767,
    ProjLinearUnitsGeoKey: 9001,
    PCSCitationGeoKey: `ESRI PE String = PROJCS["A",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["${projection}"],PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",0.0],UNIT["Meter",1.0]]`,
  });

  it('is read from a citation, or else gets a warning', () => {
    const { steps, latitude, warnings } = groundOf(cited('Mercator_Auxiliary_Sphere'), [0, 8_399_737]);
    expect([steps.column[0], latitude, warnings]).toEqual([expect.closeTo(3, 1), expect.closeTo(60, 1), []]);
    expect(groundOf(cited('Fuller'), [0, 0]).warnings).toEqual([expect.stringMatching(/projection is unknown/)]);
  });

  it.each([
    [3031, [0, 0]],
    [3995, [0, 0]],
    [3031, [300, -300]],
  ])('keeps the axes of a map on a pole: EPSG:%d around %j', (code, middle) => {
    const { column, row } = groundOf({ GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: code }, middle).steps;
    // True to scale at 71°, these maps are 2.7% small at the pole.
    expect([...column, ...row]).toEqual([6.15, 0, 0, -6.15].map((metres) => expect.closeTo(metres, 1)));
  });
});

it('reads a steep patch of 2 cm cells as metres, and an infinity as a void', async () => {
  const rows = Array.from({ length: 65 }, (_, row) => Array(65).fill((3 * row) / 64));
  rows[9][9] = '-inf';
  const text = `ncols 65\nnrows 65\nxllcorner 0\nyllcorner 0\ncellsize 0.02\n${rows.flat().join(' ')}`;
  const { cell, altitudes, warnings } = await decodeElevation(utf8(text), 'a.asc');
  expect([cell, altitudes[9 * 65 + 9]]).toEqual([[0.02, 0.02], 27 / 64]);
  expect(warnings[0]).toMatch(/in metres.*gdal_translate -a_srs/);
});
