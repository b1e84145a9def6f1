import { writeArrayBuffer } from 'geotiff';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { decodeElevation } from '../../src/formats/elevation/decode.ts';
import { encodeHeightmap } from '../../src/formats/elevation/heightmap.ts';
import { handMadePng, rgbaPng, SAVINGS, sample, utf8, utf16 } from './fixtures.ts';

const shares = (...heights: number[]) => Float32Array.from(heights, (height) => height / 65_535);

it('reads all 16 bits of a PNG and of a little-endian .r16', async () => {
  const expected = { width: 2, height: 2, altitudes: shares(0, 1, 256, 65_535) };
  const rows = [
    [0, 0, 0, 1],
    [1, 0, 255, 255],
  ];
  expect(await decodeElevation(handMadePng({ width: 2, height: 2, depth: 16, rows }), 'a.PNG')).toEqual(expected);
  expect(await decodeElevation(Uint8Array.of(0, 0, 1, 0, 0, 1, 255, 255), 'a.R16')).toEqual(expected);
});

it('reads greys saved as RGBA, with transparency as no data', async () => {
  const file = rgbaPng(2, 2, (x, y) => [255 * x, 255 * x, 255 * x, x * y ? 0 : 255]);
  expect([...(await decodeElevation(file, 'a.png')).altitudes]).toEqual([0, 1, 0, Number.NaN]);
});

describe('GeoTIFF', () => {
  const read = (values: number[], tags: object) =>
    decodeElevation(
      new Uint8Array(writeArrayBuffer(Float32Array.from(values), { width: 2, height: 2, ...tags })),
      'a.tif',
    );
  const projected = { GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: 32_611, ModelPixelScale: [30, 20, 0] };

  it('keeps metres and marks voids, declared or customary', async () => {
    const { altitudes, cell } = await read([315.5, -1, -32_768, -40], { ...projected, GDAL_NODATA: '-1' });
    expect([...altitudes]).toEqual([315.5, Number.NaN, Number.NaN, -40]);
    expect(cell).toEqual([30, 20]);
  });

  it('turns seconds of arc into metres, halved eastward at 60° north', async () => {
    const { cell } = await read([1, 2, 3, 4], {
      GTModelTypeGeoKey: 2,
      GeographicTypeGeoKey: 4326,
      ModelPixelScale: [1 / 3600, 1 / 3600, 0],
      ModelTiepoint: [0, 0, 0, 10, 60, 0],
    });
    expect(cell[0]).toBeCloseTo(15.46, 1);
    expect(cell[1]).toBeCloseTo(30.92, 1);
  });

  it('undoes Web Mercator’s doubling at 60° north', async () => {
    const tags = { ...projected, ProjectedCSTypeGeoKey: 3857, ModelTiepoint: [0, 0, 0, 0, 8_399_738, 0] };
    expect((await read([1, 2, 3, 4], tags)).cell[0]).toBeCloseTo(15, 2);
  });

  it('turns feet into metres', async () => {
    const { altitudes, cell } = await read([1000, 0, 0, 0], { ...projected, ProjLinearUnitsGeoKey: 9002 });
    expect(altitudes[0]).toBeCloseTo(304.8, 3);
    expect(cell[0]).toBeCloseTo(9.144, 6);
  });

  it('refuses a map that is all void', async () => {
    await expect(read([-9999, -9999, -9999, -9999], projected)).rejects.toThrow(/no cell holds/);
  });
});

it.each([
  ['a.png', rgbaPng(2, 2, (x) => [200 * x, 0, 0, 255]), /pixel \(1, 0\) is coloured/],
  ['a.png', rgbaPng(5, 1, () => [0, 0, 0, 255]), /2×2/],
  ['a.r16', new Uint8Array(12), /12 bytes do not make a square/],
  ['a.tif', utf8('not a picture'), /a\.tif: the TIFF cannot be read/],
  ['a.jpg', utf8(''), /\.tif, \.tiff, \.asc/],
  ['a.asc', utf8('ncols 2\nnrows 2\n1 2 3 4'), /line 3: expected "cellsize"/],
  ['a.asc', utf8('ncols 2\nnrows 2\ncellsize 1\n1 2\n3 x'), /line 5: expected a number, but found "x"/],
  ['a.asc', utf8('ncols 2\nnrows 2\ncellsize 1\n1 2 3'), /fewer than the 2 × 2 altitudes/],
  ['a.asc', utf8('ncols 2\nnrows 2\ncellsize 1\n1 2 3 4 5'), /more than the 2 × 2 altitudes/],
  ['a.asc', utf8('ncols 900000\nnrows 900000\ncellsize 1\n1'), /fewer than/],
  ['a.hgt', new Uint8Array(12), /12 bytes do not make a square/],
  ['a.tif', sample('forms/lzma.tif'), /compression, number 34925/],
  ['a.tif', sample('forms/plain-colour-table.tif'), /must be grey, but entry \d+ of its colour table/],
  ['a.tif', sample('hill.tif').subarray(0, 6000), /a\.tif: the TIFF/],
])('refuses a bad %s', async (name, bytes, message) => {
  await expect(decodeElevation(bytes, name)).rejects.toThrow(message);
});

it('writes heightmaps with all 16 bits', () => {
  const heights = [0, 65_535, 258, 13_107];
  const write = (format) => Buffer.from(encodeHeightmap({ side: 2, samples: Uint16Array.from(heights) }, {}, format));
  expect(heights.map((_, at) => write('r16').readUInt16LE(2 * at))).toEqual(heights);
  const png = PNG.sync.read(write('png'), { skipRescale: true });
  expect([png.depth, png.colorType]).toEqual([16, 0]);
  expect(heights.map((_, at) => png.data[4 * at])).toEqual(heights);
});

describe('an ASCII grid', () => {
  const text = 'NCOLS 3\nNROWS 2\nXLLCENTER 500000\nYLLCENTER 40\nDX 2.5\nDY 4\nNODATA_value -1\n1 2.5 3\n4 -1 6\n';
  const expected = { width: 3, height: 2, cell: [2.5, 4], altitudes: Float32Array.of(1, 2.5, 3, 4, Number.NaN, 6) };

  it.each([
    ...Object.entries(SAVINGS).map(([form, save]) => [form, utf8(save(text))]),
    ['decimal commas', utf8(text.replaceAll('.', ','))],
    ['UTF-16', utf16(text)],
  ])('is read with %s', async (_, bytes) => {
    expect(await decodeElevation(bytes, 'a.asc')).toMatchObject(expected);
  });

  it('tells degrees from metres, and says which it took', async () => {
    const grid = (cell: number) =>
      utf8(`ncols 2\nnrows 2\nxllcorner 10\nyllcorner 60\ncellsize ${cell}\n100 140 120 160`);
    const [degrees, metres] = await Promise.all([1 / 120, 30].map((cell) => decodeElevation(grid(cell), 'a.asc')));
    expect(degrees.cell.map(Math.round)).toEqual([464, 928]);
    expect(metres.cell).toEqual([30, 30]);
    expect(degrees.warnings[0]).toMatch(/taken to be in degrees/);
    expect(metres.warnings[0]).toMatch(/taken to be in metres/);
  });
});

it('places an SRTM tile by its name', async () => {
  const bytes = Buffer.from(Int16Array.of(-5, 300, -32_768, 4000).buffer).swap16();
  const tile = await decodeElevation(bytes, 'tiles/s61W119.hgt');
  expect(tile).toMatchObject({ latitude: -60.5, altitudes: Float32Array.of(-5, 300, Number.NaN, 4000), warnings: [] });
  expect(tile.cell.map((metres) => Math.round(metres / 100))).toEqual([548, 1113]);
  expect((await decodeElevation(bytes, 'tile.hgt')).warnings[0]).toMatch(/name gives no place/);
});

describe('a .raw', () => {
  const dome = Array.from({ length: 64 * 64 }, (_, at) => Math.sin((at % 64) / 21) * Math.sin((at >> 6) / 21));
  const shorts = () => Buffer.from(Uint16Array.from(dome, (height) => 65_535 * height).buffer);

  it.each([
    ['16-bit little-endian', shorts(), false],
    ['16-bit big-endian', shorts().swap16(), true],
    ['8-bit', Uint8Array.from(dome, (height) => Math.round(255 * height)), true],
    ['32-bit floating-point', Buffer.from(Float32Array.from(dome, (height) => 900 * height).buffer), true],
  ])('is recognised as %s', async (encoding, bytes, isAGuess) => {
    const { width, altitudes, warnings = [] } = await decodeElevation(bytes, 'a.raw');
    expect(width).toBe(64);
    expect(Math.max(...dome.map((height, at) => Math.abs(height - altitudes[at])))).toBeLessThan(0.003);
    expect(warnings.join().includes(encoding)).toBe(isAGuess);
  });
});
