// What the readers of elevation share: thinning a large grid out, and turning it north up.
import { atan2, cos, degrees, hypot, radians } from '../../core/elementary.ts';
import { InputError } from '../../core/input-error.ts';
import { type Elevation, rangeOf } from '../../models/relief/elevation.ts';

/** A grid of up to this many cells is read whole. */
export const WHOLE_CELLS = 8193 * 8193;
/** A larger one is thinned to about this many, which is four times what the finest map can show. */
export const THINNED_CELLS = 2048 * 2048;
export const EARTH_RADIUS = 6_378_137;
/** Values that mark a void even in files that do not say so. */
export const CUSTOMARY_VOIDS = [-9999, -32_767, -32_768, -99_999];
/** In degrees. A grid's north is often a little off the true one. */
const NEGLIGIBLE_TURN = 5;
/** A needle is this many times as high as it is wide. Anything lower would, in degrees, be flatter than real ground. */
const NEEDLE = 10;

export type Grid = Pick<Elevation, 'width' | 'height' | 'altitudes'>;

/** How far east and north one column is from the last, and one row from the last. */
export interface Steps {
  column: [east: number, north: number];
  row: [east: number, north: number];
}

/** The columns and rows to read: all of them, or an even choice that includes the outer ones. */
export function linesToRead(width: number, height: number): { columns: Int32Array; rows: Int32Array } {
  const share = width * height > WHOLE_CELLS ? Math.sqrt(THINNED_CELLS / (width * height)) : 1;
  const chosen = (count: number) => {
    const kept = Math.min(Math.max(Math.ceil(share * count), 2), count);
    return Int32Array.from({ length: kept }, (_, line) => Math.round((line * (count - 1)) / (kept - 1 || 1)));
  };
  return { columns: chosen(width), rows: chosen(height) };
}

/** A grid from a function of each cell's place in the file, which is called in the file's order. */
export function readGrid(width: number, height: number, valueAt: (cell: number) => number): Grid {
  const { columns, rows } = linesToRead(width, height);
  const altitudes = new Float32Array(columns.length * rows.length);
  let at = 0;
  for (const row of rows) for (const column of columns) altitudes[at++] = valueAt(row * width + column);
  return { width: columns.length, height: rows.length, altitudes };
}

export const scaled = ({ column, row }: Steps, east: number, north = east): Steps => ({
  column: [column[0] * east, column[1] * north],
  row: [row[0] * east, row[1] * north],
});

/** Steps of longitude and latitude, in metres. */
export const fromDegrees = (steps: Steps, latitude: number, radius = EARTH_RADIUS): Steps =>
  scaled(steps, radius * radians(1) * cos(radians(latitude)), radius * radians(1));

/** Where a file's grid lies, in the file's own coordinates. */
export interface Placement {
  steps: Steps;
  middle: [x: number, y: number];
  /** The file's columns and rows, which may be more than were read. */
  width: number;
  height: number;
}

/** What a placement comes to on the ground. */
export interface OnGround extends Pick<Elevation, 'latitude' | 'isExtraterrestrial'> {
  /** In metres. */
  steps: Steps;
  warnings: string[];
}

/** For a file that names no reference system. Its cells are in degrees if, as metres, they would make a needle. */
export function guessGround({ steps, middle: [x, y], width, height }: Placement, { altitudes }: Grid): OnGround {
  const cell = hypot(...steps.column);
  const [lowest, highest] = rangeOf(altitudes);
  const isNeedle = cell < 0.001 || (cell < 0.5 && highest - lowest > NEEDLE * cell * Math.max(width, height));
  const inDegrees = isNeedle && Math.abs(x) <= 360 && Math.abs(y) < 90;
  const units = inDegrees ? 'degrees of longitude and latitude' : 'metres';
  // Near its origin, the web's Mercator is a plain grid in metres.
  const code = inDegrees ? 'EPSG:3857 for metres' : 'and its EPSG code';
  const warnings = [
    `it names no reference system, so its cells are taken to be in ${units}, and its altitudes in metres. If not, give it one with gdal_translate -a_srs ${code}.`,
  ];
  return inDegrees ? { steps: fromDegrees(steps, y), latitude: y, warnings } : { steps, warnings };
}

/** A survey from the grid that was read of a file of this size. */
export function surveyOf(
  grid: Grid,
  file: { width: number; height: number },
  ground: OnGround,
  name: string,
): Elevation {
  const { steps, warnings, ...place } = ground;
  const across = hypot(...steps.column) * ((file.width - 1) / (grid.width - 1) || 1);
  const down = hypot(...steps.row) * ((file.height - 1) / (grid.height - 1) || 1);
  if (![across, down].every((size) => size > 1e-6 && size < EARTH_RADIUS))
    throw new InputError(`${name}: its cells have no sensible size.`);

  const { isTransposed, turn, ...turned } = northUp(grid, steps);
  const askew = `its grid is turned by up to ${Math.round(turn)}° from north, and is drawn square to its own edges.`;
  return {
    ...turned,
    ...place,
    cell: [settled(isTransposed ? down : across), settled(isTransposed ? across : down)],
    warnings: turn > NEGLIGIBLE_TURN ? [...warnings, askew] : warnings,
  };
}

/** Engines differ in the last bits of the sines and logarithms that a projection takes. */
const settled = (metres: number): number => Number(metres.toPrecision(9));

/** Mirrors and transposes a grid so that columns run east and rows south, but for `turn` degrees. */
export function northUp(grid: Grid, { column, row }: Steps): Grid & { isTransposed: boolean; turn: number } {
  const isTransposed = Math.abs(column[0] * row[1]) < Math.abs(column[1] * row[0]);
  const [eastward, southward] = isTransposed ? [row, column] : [column, row];
  const offAxis = (along: number, aside: number) => degrees(atan2(Math.abs(aside), Math.abs(along)));
  const turn = Math.max(offAxis(eastward[0], eastward[1]), offAxis(southward[1], southward[0]));
  const [runsWest, runsNorth] = [eastward[0] < 0, southward[1] > 0];
  if (!isTransposed && !runsWest && !runsNorth) return { ...grid, isTransposed, turn };

  const [width, height] = isTransposed ? [grid.height, grid.width] : [grid.width, grid.height];
  const altitudes = grid.altitudes.map((_, at) => {
    const x = runsWest ? width - 1 - (at % width) : at % width;
    const z = runsNorth ? height - 1 - Math.floor(at / width) : Math.floor(at / width);
    return grid.altitudes[isTransposed ? x * height + z : z * width + x];
  });
  return { width, height, altitudes, isTransposed, turn };
}

/** Stretches a grid's values from 0 to 1, in place. */
export function stretch({ altitudes }: Grid): void {
  const [lowest, highest] = rangeOf(altitudes);
  for (let at = 0; at < altitudes.length; at++) altitudes[at] = (altitudes[at] - lowest) / (highest - lowest || 1);
}
