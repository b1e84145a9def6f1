import { fromArrayBuffer, type GeoTIFFImage, getDecoder, type Pool } from 'geotiff';
import { cos, exp, radians } from '../math/elementary.ts';
import { InputError, requireAtMost } from '../params/input-error.ts';
import type { Elevation } from '../relief/elevation.ts';
import { inflatedSize, lzwSize, packBitsSize } from './unpacked-size.ts';

const EARTH_RADIUS = 6_378_137;
const GEOGRAPHIC_MODEL = 2;
const WEB_MERCATOR = 3857;
/** Metres in the EPSG units that surveys use: the metre, the foot and the US survey foot. */
const UNITS: Record<number, number> = { 9001: 1, 9002: 0.3048, 9003: 1200 / 3937 };
/** Values that mark a void even in files that do not say so. */
const CUSTOMARY_VOIDS = [-9999, -32767, -32768];
const MAX_ALTITUDE = 1e6;

const deflateSize = (block: Uint8Array, limit: number) => inflatedSize([block], limit);
/** By the number of the compression. */
const MEASURES: Record<number, typeof lzwSize> = {
  5: lzwSize,
  8: deflateSize,
  32773: packBitsSize,
  32946: deflateSize,
};

/** Reads the first band. A TIFF that is not georeferenced is a plain heightmap, stretched from 0 to 1. */
export async function decodeGeoTiff(bytes: Uint8Array, name: string, maxCells: number): Promise<Elevation> {
  try {
    const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
    const [width, height] = [image.getWidth(), image.getHeight()];
    const cells = Math.max(width * height, image.getTileWidth() * image.getTileHeight());
    requireAtMost(maxCells, cells, `cells in ${name}`, 'Crop it or scale it down.');
    if (image.getSamplesPerPixel() > 2) {
      throw new InputError(`${name}: this is a colour picture. Elevation has one band, of altitudes.`);
    }
    const altitudes = await readAltitudes(image);
    if (!image.fileDirectory.hasTag('ModelPixelScale') && !image.fileDirectory.hasTag('ModelTransformation')) {
      return { width, height, altitudes: stretch(altitudes) };
    }
    const keys = image.getGeoKeys();
    const unit = UNITS[keys?.VerticalUnitsGeoKey ?? keys?.ProjLinearUnitsGeoKey] ?? 1;
    for (let at = 0; at < altitudes.length; at++) altitudes[at] *= unit;
    const cell = cellInMetres(image);
    if (!cell.every((size) => size > 0 && size < EARTH_RADIUS)) throw new Error('its cells have no sensible size');
    return { width, height, altitudes, cell };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof RangeError) throw new InputError(`${name}: the TIFF is cut short or damaged.`);
    throw new InputError(`${name}: the TIFF cannot be read (${error instanceof Error ? error.message : error}).`);
  }
}

async function readAltitudes(image: GeoTIFFImage): Promise<Float32Array> {
  const altitudes = new Float32Array((await image.readRasters({ samples: [0], pool: measuringDecoders(image) }))[0]);
  const voids = [...CUSTOMARY_VOIDS, Math.fround(image.getGDALNoData() ?? Number.NaN)];
  const band = await image.getGDALMetadata(0);
  const [scale, offset] = [Number(band?.SCALE ?? 1), Number(band?.OFFSET ?? 0)];
  for (let at = 0; at < altitudes.length; at++) {
    const altitude = altitudes[at] * scale + offset;
    altitudes[at] = voids.includes(altitudes[at]) || Math.abs(altitude) > MAX_ALTITUDE ? Number.NaN : altitude;
  }
  return altitudes;
}

/** The library's decoders trust the file, so each strip or tile is measured before they unpack it. */
function measuringDecoders(image: GeoTIFFImage): Pool {
  // Some writers fill a strip out to its nominal height, though the picture ends sooner.
  const limit = 2 * image.getTileWidth() * image.getTileHeight() * image.getBytesPerPixel() + 65_536;
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => ({
    async decode(block) {
      if (MEASURES[compression]?.(new Uint8Array(block), limit) > limit)
        throw new Error('it holds more data than cells');
      return (await getDecoder(compression, parameters)).decode(block);
    },
  });
  return { bindParameters } as Pool;
}

/** The size of a cell on the ground, at the middle of the map. */
function cellInMetres(image: GeoTIFFImage): [number, number] {
  const keys = image.getGeoKeys();
  const [x, z] = image.getResolution().map(Math.abs);
  const middle = () => image.getOrigin()[1] - (z * image.getHeight()) / 2;
  if (keys?.GTModelTypeGeoKey === GEOGRAPHIC_MODEL) {
    return [EARTH_RADIUS * radians(x) * cos(radians(middle())), EARTH_RADIUS * radians(z)];
  }
  // Mercator's metres shrink by the cosine of the latitude, which is 1 / cosh of the northing.
  const shrinking = (northing: number) => 2 / (exp(northing) + exp(-northing));
  const unit =
    keys?.ProjectedCSTypeGeoKey === WEB_MERCATOR
      ? shrinking(middle() / EARTH_RADIUS)
      : (UNITS[keys?.ProjLinearUnitsGeoKey] ?? 1);
  return [x * unit, z * unit];
}

function stretch(altitudes: Float32Array): Float32Array {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const altitude of altitudes) {
    if (altitude < low) low = altitude;
    if (altitude > high) high = altitude;
  }
  return altitudes.map((altitude) => (altitude - low) / (high - low || 1));
}
