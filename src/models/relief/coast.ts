// Where a file's grid has its sea. No format says so, and ground under 0 m may be a sea bed or a polder.
import { type Elevation, rangeOf } from './elevation.ts';
import type { ReliefParams } from './params.ts';
import { Regions } from './regions.ts';

/** In metres. No dry land lies lower: the Dead Sea's shore is at about −440. */
const LOWEST_DRY_LAND = -450;
/** The least share of the grid that a level stretch at 0, or a void, covers if it is a sea. */
const LEAST_SEA = 0.01;
/** In metres. A void is a sea if most of the ground around it is no farther than this from 0. */
const BEACH = 10;
/** Land under the sea's level that covers less than this share of the grid is raised, and more makes the sea sink. */
const NEGLIGIBLE_LAND = 0.01;

export interface Coast {
  hasSea: boolean;
  /** The altitude, in the grid's own units, at which the sea is drawn. Absent: just under the lowest ground. */
  shore?: number;
  /** Per cell, 1 for open sea; all the rest is land. Absent: the sea is whatever lies under the shore. */
  water?: Uint8Array;
  /** The least and the greatest altitude that the file stands for. */
  range: [lowest: number, highest: number];
  warning?: string;
}

/** Finding a coast takes several passes over the grid, and opening a file asks for it more than once. */
const found = new WeakMap<Elevation, Coast>();

export function coastOf(elevation: Elevation, rule: ReliefParams['sea']): Coast {
  if (rule === 'auto') {
    if (!found.has(elevation)) found.set(elevation, findCoast(elevation));
    return found.get(elevation) as Coast;
  }
  const { altitudes, cell, scale } = elevation;
  const range = rangeOf(altitudes);
  if (rule === 'none' || (rule === 'survey' && !cell)) return { hasSea: false, range };
  // A heightmap from Ramure says which grey is 0 m. In any other it is black.
  const shore = scale ? (0 - scale.lowest) / (scale.highest - scale.lowest) : 0;
  if (range[0] <= shore && range[1] > shore) return { hasSea: true, shore, range };
  const cause =
    range[0] > shore ? `none of it is ${cell || scale ? 'at or below 0 m' : 'black'}` : 'it has no ground above that';
  const warning = `relief.sea is "zero", but ${cause}, so it has no sea. To flood its lowest ground, set relief.seaLevel.`;
  return { hasSea: false, range, warning: rule === 'zero' ? warning : undefined };
}

function findCoast(elevation: Elevation): Coast {
  const { altitudes, isExtraterrestrial, scale } = elevation;
  if (scale)
    return scale.lowest > scale.datum ? { hasSea: false, range: [0, 1] } : { hasSea: true, shore: 0, range: [0, 1] };
  const range = rangeOf(altitudes);
  const [lowest, highest] = range;
  if (isExtraterrestrial || highest <= 0) return { hasSea: false, range };
  if (lowest < LOWEST_DRY_LAND) return { hasSea: true, shore: 0, range };

  const water = openSea(elevation, lowest);
  const sunken = lowest < 0 ? altitudes.reduce((cells, altitude) => cells + Number(altitude < 0), 0) : 0;
  const isNegligible = sunken < NEGLIGIBLE_LAND * altitudes.length;
  if (water && isNegligible) return { hasSea: true, shore: 0, water: sunken > 0 ? water : undefined, range };
  if (sunken === 0) return { hasSea: false, range };
  const lowered = water ? ', and the sea under it' : '';
  const warning = `ground below 0 m is drawn as dry land${lowered}. If it is a sea bed, set relief.sea to "zero".`;
  return { hasSea: water !== undefined, water, range, warning };
}

/** The level stretches at 0, and the voids with a beach around them, that reach the grid's border. */
function openSea(elevation: Elevation, lowest: number): Uint8Array | undefined {
  const { width, height, altitudes, cell } = elevation;
  const beach = cell ? BEACH : 0.02;
  if (lowest > beach) return undefined;
  const regions = new Regions(elevation, (at) => !altitudes[at]);
  let water: Uint8Array | undefined;
  const flood = (start: number) => {
    let [rim, lower, low] = [0, 0, 0];
    const cells = regions.from(start, (neighbour) => {
      rim++;
      if (altitudes[neighbour] < 0) lower++;
      if (Math.abs(altitudes[neighbour]) <= beach) low++;
    });
    if (cells.length < LEAST_SEA * altitudes.length) return;
    // In whole metres, a slope through 0 has a level band too, with lower ground all along one side.
    const isLevel = 2 * cells.reduce((zeros, at) => zeros + Number(altitudes[at] === 0), 0) > cells.length;
    if (isLevel ? 4 * lower > rim : 2 * low < rim) return;
    water ??= new Uint8Array(altitudes.length);
    for (const at of cells) water[at] = 1;
  };
  for (let column = 0; column < width; column++) for (const row of [0, height - 1]) flood(row * width + column);
  for (let row = 0; row < height; row++) for (const column of [0, width - 1]) flood(row * width + column);
  return water;
}
