// A GeoTIFF's first band as a survey. A TIFF that is not placed on the ground is a plain heightmap.
import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { InputError, requireAtMost } from '../../core/input-error.ts';
import type { Elevation } from '../../models/relief/elevation.ts';
import { quoted } from '../text.ts';
import { readBand } from '../tiff/band.ts';
import { metresPerUnit } from '../units.ts';
import type { ReferenceSystem } from './geokeys.ts';
import {
  CUSTOMARY_VOIDS,
  type Grid,
  guessGround,
  linesToRead,
  northUp,
  type Placement,
  type Steps,
  stretch,
  surveyOf,
  THINNED_CELLS,
  WHOLE_CELLS,
} from './grid.ts';

/** Values of the tag PhotometricInterpretation, and bits of NewSubfileType. */
const [WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE] = [0, 1, 3];
const [OVERVIEW, MASK] = [1, 4];
const MAX_IMAGES = 64;
/** Once unpacked: the whole image that is read, and one strip or tile of it. */
const MAX_BYTES = 2_000_000_000;
const MAX_BLOCK_BYTES = 600_000_000;
/** In metres. Writers mark voids with the greatest number that they can store. */
const MAX_ALTITUDE = 1e6;

export async function decodeGeoTiff(bytes: Uint8Array, name: string): Promise<Elevation> {
  try {
    const [image, ...others] = await imagesIn(bytes);
    if (![WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE].includes(photometricOf(image)))
      throw new InputError(`${name}: this is a colour picture. Elevation has one band, of altitudes.`);
    const source = overviewOf(image, others) ?? image;
    const grid = await readSamples(bytes, source, maskOf(source, others), image.getGDALNoData(), name);
    const placement = await placementOf(image);
    return placement ? await asSurvey(grid, image, placement, name) : await asHeightmap(grid, image, name);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof RangeError) throw new InputError(`${name}: the TIFF is cut short or damaged.`);
    throw new InputError(`${name}: the TIFF cannot be read (${error instanceof Error ? error.message : error}).`);
  }
}

async function imagesIn(bytes: Uint8Array): Promise<GeoTIFFImage[]> {
  const fetch = async (slices: { offset: number; length: number }[]) =>
    slices.map(({ offset, length }) => new Uint8Array(bytes.subarray(offset, offset + length)).buffer);
  const tiff = await GeoTIFF.fromSource({ fetch } as never);
  const images = [await tiff.getImage()];
  while (images.length < MAX_IMAGES && images[images.length - 1].fileDirectory.nextIFDByteOffset)
    images.push(await tiff.getImage(images.length));
  return images;
}

const cellsOf = (image: GeoTIFFImage): number => image.getWidth() * image.getHeight();
const kindOf = (image: GeoTIFFImage): number => image.fileDirectory.getValue('NewSubfileType') ?? 0;
const photometricOf = (image: GeoTIFFImage): number =>
  image.fileDirectory.getValue('PhotometricInterpretation') ?? BLACK_IS_ZERO;

/** For an image too large to read whole: the smallest reduced copy that still has more detail than a map can show. */
function overviewOf(image: GeoTIFFImage, others: GeoTIFFImage[]): GeoTIFFImage | undefined {
  if (cellsOf(image) <= WHOLE_CELLS) return undefined;
  const usable = others.filter((other) => kindOf(other) === OVERVIEW && cellsOf(other) >= THINNED_CELLS / 2);
  return usable.sort((a, b) => cellsOf(a) - cellsOf(b))[0];
}

/** The band that is 0 on the image's voids: a mask of the same size, or else its own alpha. */
function maskOf(image: GeoTIFFImage, others: GeoTIFFImage[]): { image: GeoTIFFImage; band: number } | undefined {
  const sameSize = (other: GeoTIFFImage) => other.getWidth() === image.getWidth() && cellsOf(other) === cellsOf(image);
  const mask = others.find((other) => kindOf(other) & MASK && sameSize(other));
  if (mask) return { image: mask, band: 0 };
  const alpha = [...(image.fileDirectory.getValue('ExtraSamples') ?? [])].findIndex((meaning) => meaning > 0);
  return alpha < 0 ? undefined : { image, band: 1 + alpha };
}

/** The first band's values as they are stored, with NaN for voids. */
async function readSamples(
  bytes: Uint8Array,
  image: GeoTIFFImage,
  mask: ReturnType<typeof maskOf>,
  noData: number | null,
  name: string,
): Promise<Grid> {
  for (const each of [image, mask?.image ?? image]) requireWithinLimits(each, name);
  const lines = linesToRead(image.getWidth(), image.getHeight());
  const altitudes = await readBand(bytes, image, 0, lines, noData ?? 0);
  const shown = mask && (await readBand(bytes, mask.image, mask.band, lines));
  const voids = [...CUSTOMARY_VOIDS, Math.fround(noData ?? Number.NaN), Infinity, -Infinity];
  for (let at = 0; at < altitudes.length; at++) {
    if (shown?.[at] === 0 || voids.includes(altitudes[at])) altitudes[at] = Number.NaN;
  }
  return { width: lines.columns.length, height: lines.rows.length, altitudes };
}

function requireWithinLimits(image: GeoTIFFImage, name: string): void {
  const [width, height] = [image.getTileWidth(), image.getTileHeight()];
  if (cellsOf(image) * width * height === 0) throw new Error('it has no cells');
  const blockBytes = width * height * image.getSamplesPerPixel() * Math.ceil((image.getBitsPerSample() || 1) / 8);
  const blocks = Math.ceil(image.getWidth() / width) * Math.ceil(image.getHeight() / height);
  requireAtMost(MAX_BYTES, blocks * blockBytes, `bytes of cells in ${name}`, 'Crop it, or give it overviews.');
  requireAtMost(MAX_BLOCK_BYTES, blockBytes, `bytes in one strip or tile of ${name}`, 'Save it in smaller tiles.');
}

async function placementOf(image: GeoTIFFImage): Promise<Placement | undefined> {
  const tags = image.fileDirectory;
  const [width, height] = [image.getWidth(), image.getHeight()];
  const [scale, matrix] = [await tags.loadValue('ModelPixelScale'), await tags.loadValue('ModelTransformation')];
  const placed = (steps: Steps, [column, row]: number[], origin: number[]): Placement => {
    const along = (axis: number) =>
      origin[axis] + (width / 2 - column) * steps.column[axis] + (height / 2 - row) * steps.row[axis];
    return { steps, middle: [along(0), along(1)], width, height };
  };
  if (scale) {
    const [column = 0, row = 0, , x = 0, y = 0] = (await tags.loadValue('ModelTiepoint')) ?? [];
    return placed({ column: [scale[0], 0], row: [0, -scale[1]] }, [column, row], [x, y]);
  }
  if (!matrix) return undefined;
  return placed({ column: [matrix[0], matrix[4]], row: [matrix[1], matrix[5]] }, [0, 0], [matrix[3], matrix[7]]);
}

async function asSurvey(grid: Grid, image: GeoTIFFImage, placement: Placement, name: string): Promise<Elevation> {
  const { readGeoKeys } = await import('./geokeys.ts');
  const system = readGeoKeys(image.getGeoKeys() ?? {}, placement);
  const { scale, offset, warnings } = await altitudeScale(image, system);
  const { altitudes } = grid;
  for (let at = 0; at < altitudes.length; at++) {
    const altitude = altitudes[at] * scale + offset;
    altitudes[at] = Math.abs(altitude) > MAX_ALTITUDE ? Number.NaN : altitude;
  }
  if (photometricOf(image) === PALETTE)
    warnings.push('it has a colour table. Its values are taken to be altitudes, which they are not in a coloured map.');
  const ground = system.ground ?? guessGround(placement, grid);
  return surveyOf(grid, placement, { ...ground, warnings: [...ground.warnings, ...warnings] }, name);
}

/** How a stored value becomes metres. */
async function altitudeScale(image: GeoTIFFImage, { verticalUnit, horizontalUnit = 1, radius }: ReferenceSystem) {
  const band = (await image.getGDALMetadata(0)) ?? {};
  const bandUnit = band.UNITTYPE ? metresPerUnit(String(band.UNITTYPE)) : undefined;
  const isInFeet = Math.abs(horizontalUnit - 0.3048) < 1e-3;
  const unit = bandUnit ? bandUnit * Math.sign(verticalUnit ?? 1) : (verticalUnit ?? (isInFeet ? horizontalUnit : 1));
  const warnings: string[] = [];
  if (!bandUnit && !verticalUnit && (isInFeet || band.UNITTYPE)) {
    const cause = band.UNITTYPE
      ? `its band's unit, ${quoted(String(band.UNITTYPE))}, is unknown`
      : 'its map is in feet';
    warnings.push(`${cause}, and its altitudes are taken to be in ${isInFeet ? 'feet' : 'metres'}.`);
  }

  // Under a vertical system, the scale and the offset are the third numbers of the grid's own.
  const third = async (tag: 'ModelPixelScale' | 'ModelTiepoint', place: number) =>
    verticalUnit ? (await image.fileDirectory.loadValue(tag))?.[place] : undefined;
  const scale = unit * Number(band.SCALE ?? ((await third('ModelPixelScale', 2)) || 1));
  const offset = unit * Number(band.OFFSET ?? (await third('ModelTiepoint', 5)) ?? 0);
  // Maps of the Moon count from its centre.
  return { scale, offset: Math.abs(offset / radius - 1) < 0.01 ? offset - radius : offset, warnings };
}

/** By the tag Orientation, from 1: where a picture's columns and rows lead. */
const ORIENTATIONS = [
  [1, 0, 0, -1],
  [-1, 0, 0, -1],
  [-1, 0, 0, 1],
  [1, 0, 0, 1],
  [0, -1, 1, 0],
  [0, -1, -1, 0],
  [0, 1, -1, 0],
  [0, 1, 1, 0],
];

/** The picture as it looks: black is low and white is high, however they are stored. */
async function asHeightmap(grid: Grid, image: GeoTIFFImage, name: string): Promise<Elevation> {
  const tags = image.fileDirectory;
  const colours = photometricOf(image) === PALETTE ? await tags.loadValue('ColorMap') : undefined;
  const sign = photometricOf(image) === WHITE_IS_ZERO ? -1 : 1;
  const { altitudes } = grid;
  for (let at = 0; at < altitudes.length; at++) {
    const value = Math.abs(altitudes[at]) > 1e30 ? Number.NaN : altitudes[at];
    altitudes[at] = colours && value >= 0 ? greyOf(colours, value, name) : sign * value;
  }
  stretch(grid);
  const [a, b, c, d] = ORIENTATIONS[Number(await tags.loadValue('Orientation')) - 1] ?? ORIENTATIONS[0];
  const { width, height, altitudes: upright } = northUp(grid, { column: [a, b], row: [c, d] });
  const unplaced = tags.hasTag('ModelTiepoint')
    ? { warnings: ['it is placed by control points alone, so relief.size and relief.height give its scale.'] }
    : {};
  return { width, height, altitudes: upright, ...unplaced };
}

/** A colour table holds every red, then every green, then every blue. */
function greyOf(colours: ArrayLike<number>, index: number, name: string): number {
  const count = colours.length / 3;
  const green = colours[count + index];
  if (colours[index] === green && colours[2 * count + index] === green) return green;
  throw new InputError(`${name}: a heightmap must be grey, but entry ${index} of its colour table is coloured.`);
}
