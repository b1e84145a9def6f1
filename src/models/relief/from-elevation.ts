import { mix, smoothstep } from '../../core/elementary.ts';
import { InputError } from '../../core/input-error.ts';
import { type Coast, coastOf } from './coast.ts';
import { drain } from './drainage.ts';
import type { Elevation } from './elevation.ts';
import { finishRelief } from './finish.ts';
import { floodLakes } from './lakes.ts';
import { createLattice, firstLink, neighbourSteps } from './lattice.ts';
import type { ReliefParams } from './params.ts';
import type { Ground, Relief } from './relief.ts';

/** Shares of the ground's height: the slab left under a cut map, and the deepest pit that a river is cut out of. */
const SLAB = 0.02;
const DEEPEST_BREACH = 0.04;
/** The share of the ground's height by which dry land stays above the sea. */
const LEAST_LAND = 5e-4;
/** The share of the map's shorter side over which it sinks, when it is not cut. */
const MARGIN = 0.12;

/** Triangulates a grid of altitudes and finds its rivers and ridges. Its lowest land comes to rest near y = 0. */
export function reliefFromElevation(elevation: Elevation, params: ReliefParams): Relief {
  const { width, height } = elevation;
  if (width < 2 || height < 2) {
    throw new InputError(`An elevation grid needs at least 2×2 samples; this one has ${width}×${height}.`);
  }
  const [east, south] = extentOf(elevation, params.size);
  const cells = params.facets / 2;
  const columns = Math.ceil(Math.min(Math.max(Math.sqrt((cells * east) / south), 2), cells / 2));
  const lattice = createLattice(columns, Math.ceil(cells / columns), Math.fround(east), Math.fround(south), 0);

  const cut = params.edge !== 'sink';
  const coast = coastOf(elevation, params.sea);
  const { toMetres, span, survey } = altitudeScale(elevation, coast, params, cut);
  const { position, links } = lattice;
  const ground = { lattice, altitude: new Float32Array(links.length), inland: new Float32Array(links.length) };
  for (let v = 0; v < links.length; v++) {
    const x = position[3 * v];
    const z = position[3 * v + 2];
    const stored = sample(elevation, coast.water, x / east + 0.5, z / south + 0.5);
    const margin = Math.min(east / 2 - Math.abs(x), south / 2 - Math.abs(z)) / Math.min(east, south);
    const kept = cut ? 1 : smoothstep(0, MARGIN, margin);
    ground.altitude[v] = Number.isNaN(stored) ? -SLAB * span : mix(-SLAB * span, toMetres(stored), kept);
    ground.inland[v] = ground.altitude[v] <= 0 ? 0 : 1;
  }
  const flood = floodLakes(ground, params.lakes, params.hollows);
  openDeepPits(ground, DEEPEST_BREACH * span, flood);
  return { ...finishRelief(ground, params, cut, flood), survey };
}

/** In metres, eastward and southward, between the outer samples. `size` is the longer side of a heightmap. */
export function extentOf({ width, height, cell, scale }: Elevation, size: number): [number, number] {
  if (cell) return [cell[0] * (width - 1), cell[1] * (height - 1)];
  const [east, south] = scale ? [scale.width, scale.depth] : [width - 1, height - 1];
  const stretch = size / Math.max(east, south);
  return [stretch * east, stretch * south];
}

/** How stored values become metres above the sea or plain, and the metres between the lowest and the highest. */
export function altitudeScale(
  elevation: Elevation,
  coast: Coast,
  { height, seaLevel }: Pick<ReliefParams, 'height' | 'seaLevel'>,
  cut: boolean,
) {
  const [lowest, top] = coast.range;
  if (lowest > top) throw new InputError('The elevation grid holds no altitude: every sample is marked as missing.');
  const bottom = coast.shore ?? lowest;
  const range = top - bottom || 1;
  const shore = bottom + range * (seaLevel > 0 || coast.shore !== undefined || !cut ? seaLevel : -SLAB);
  const scale = elevation.cell ? 1 : height / Math.max(top - shore, SLAB * range);
  const span = range * scale;
  // Where the sea is known cell by cell, all the rest stays dry, unless the scene raises the sea.
  const floor = coast.water && seaLevel === 0 ? LEAST_LAND * span : -Infinity;
  const toMetres = (stored: number) => {
    const altitude = Math.max((stored - shore) * scale, floor);
    // Ground level with the sea would flicker through it.
    return altitude === 0 ? -SLAB * span : altitude;
  };

  const own = elevation.scale;
  const datum = elevation.cell ? shore : own && own.lowest + shore * (own.highest - own.lowest);
  const [least, most] = [lowest, top].map((stored) => Math.max((stored - shore) * scale, 0));
  return { span, toMetres, survey: datum === undefined ? undefined : { datum, lowest: least, highest: most } };
}

/** Bilinear, at shares of the grid's extent. Voids and `water` are left out, unless they make up most of the weight. */
function sample({ width, height, altitudes }: Elevation, water: Coast['water'], across: number, down: number): number {
  const x = across * (width - 1);
  const z = down * (height - 1);
  const column = Math.min(x | 0, width - 2);
  const row = Math.min(z | 0, height - 2);
  let sum = 0;
  let known = 0;
  for (let corner = 0; corner < 4; corner++) {
    const cell = (row + (corner >> 1)) * width + column + (corner & 1);
    const value = altitudes[cell];
    if (!Number.isFinite(value) || water?.[cell]) continue;
    const weight = (corner & 1 ? x - column : 1 - x + column) * (corner >> 1 ? z - row : 1 - z + row);
    sum += weight * value;
    known += weight;
  }
  return known < 0.5 ? Number.NaN : Math.fround(sum / known);
}

/** Makes outlets of the bottoms of dry craters and closed basins, so that no gorge is cut to drain them. */
function openDeepPits({ lattice, altitude, inland }: Ground, deepest: number, flood?: Float32Array): void {
  const { downstream, sequence } = drain(lattice, altitude, inland);
  const steps = neighbourSteps(lattice);
  const spill = altitude.slice();
  for (const v of sequence) {
    if (downstream[v] >= 0) spill[v] = Math.max(spill[v], spill[downstream[v]]);
    let bottom = spill[v] - altitude[v] > deepest && !flood?.[v];
    for (let left = lattice.links[v]; left && bottom; left &= left - 1) {
      bottom = altitude[v + steps[firstLink(left)]] >= altitude[v];
    }
    if (bottom) inland[v] = 0;
  }
}
