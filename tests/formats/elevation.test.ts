import { writeArrayBuffer } from 'geotiff';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { decodeElevation } from '../../src/formats/elevation.ts';
import { encodeHeightmap } from '../../src/formats/heightmap.ts';
import { handMadePng, rgbaPng, utf8 } from './fixtures.ts';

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
  ['a.jpg', utf8(''), /\.png, \.r16, \.tif/],
])('refuses a bad %s', async (name, bytes, message) => {
  await expect(decodeElevation(bytes, name)).rejects.toThrow(message);
});

it('writes heightmaps with all 16 bits', () => {
  const heights = [0, 65_535, 258, 13_107];
  const write = (format) => Buffer.from(encodeHeightmap({ side: 2, samples: Uint16Array.from(heights) }, format));
  expect(heights.map((_, at) => write('r16').readUInt16LE(2 * at))).toEqual(heights);
  const png = PNG.sync.read(write('png'), { skipRescale: true });
  expect([png.depth, png.colorType]).toEqual([16, 0]);
  expect(heights.map((_, at) => png.data[4 * at])).toEqual(heights);
});
