import { mix, smoothstep } from '../math/elementary.ts';
import { InputError } from '../params/input-error.ts';
import { drain } from './drainage.ts';
import type { Elevation } from './elevation.ts';
import { finishRelief, type Ground } from './finish.ts';
import { createLattice, firstLink, neighbourSteps } from './lattice.ts';
import type { ReliefParams } from './params.ts';
import type { Relief } from './relief.ts';

/** Shares of the ground's height: the slab left under a cut map, and the deepest pit that a river is cut out of. */
const SLAB = 0.02;
const DEEPEST_BREACH = 0.04;
/** The share of the map's shorter side over which it sinks, when it is not cut. */
const MARGIN = 0.12;

/** Triangulates a grid of altitudes and finds its rivers and ridges. Its lowest land comes to rest near y = 0. */
export function reliefFromElevation(elevation: Elevation, params: ReliefParams): Relief {
  const { width, height, cell } = elevation;
  if (width < 2 || height < 2) {
    throw new InputError(`An elevation grid needs at least 2×2 samples; this one has ${width}×${height}.`);
  }
  const spacing = params.size / (Math.max(width, height) - 1);
  const [east, south] = [(cell?.[0] ?? spacing) * (width - 1), (cell?.[1] ?? spacing) * (height - 1)];
  const cells = params.facets / 2;
  const columns = Math.ceil(Math.min(Math.max(Math.sqrt((cells * east) / south), 2), cells / 2));
  const lattice = createLattice(columns, Math.ceil(cells / columns), Math.fround(east), Math.fround(south), 0);

  const cut = params.edge !== 'sink';
  const { toMetres, span } = altitudeScale(elevation, params, cut);
  const { position, links } = lattice;
  const ground = { lattice, altitude: new Float32Array(links.length), inland: new Float32Array(links.length) };
  for (let v = 0; v < links.length; v++) {
    const x = position[3 * v];
    const z = position[3 * v + 2];
    const stored = sample(elevation, x / east + 0.5, z / south + 0.5);
    const margin = Math.min(east / 2 - Math.abs(x), south / 2 - Math.abs(z)) / Math.min(east, south);
    const kept = cut ? 1 : smoothstep(0, MARGIN, margin);
    ground.altitude[v] = Number.isNaN(stored) ? -SLAB * span : mix(-SLAB * span, toMetres(stored), kept);
    ground.inland[v] = ground.altitude[v] <= 0 ? 0 : 1;
  }
  openDeepPits(ground, DEEPEST_BREACH * span);
  return finishRelief(ground, params, cut);
}

/** How stored values become metres above the sea or plain, and the metres between the lowest and the highest. */
function altitudeScale({ altitudes, cell }: Elevation, { height, seaLevel }: ReliefParams, cut: boolean) {
  let lowest = Infinity;
  let top = -Infinity;
  for (let i = 0; i < altitudes.length; i++) {
    if (!Number.isFinite(altitudes[i])) continue;
    lowest = Math.min(lowest, altitudes[i]);
    top = Math.max(top, altitudes[i]);
  }
  if (lowest > top) throw new InputError('The elevation grid holds no altitude: every sample is marked as missing.');

  // A survey that reaches down to 0 m has a real sea, which stays where it is.
  const coastal = cell && lowest <= 0 && top > 0;
  const range = top - (coastal ? 0 : lowest) || 1;
  const shore = (coastal ? 0 : lowest) + range * (seaLevel > 0 || coastal || !cut ? seaLevel : -SLAB);
  const scale = cell ? 1 : height / Math.max(top - shore, SLAB * range);
  const span = range * scale;
  // Ground level with the sea would flicker through it.
  return { span, toMetres: (stored: number) => (stored === shore ? -SLAB * span : (stored - shore) * scale) };
}

/** Bilinear, at shares of the grid's extent. Missing samples are left out, unless they make up most of the weight. */
function sample({ width, height, altitudes }: Elevation, across: number, down: number): number {
  const x = across * (width - 1);
  const z = down * (height - 1);
  const column = Math.min(x | 0, width - 2);
  const row = Math.min(z | 0, height - 2);
  let sum = 0;
  let known = 0;
  for (let corner = 0; corner < 4; corner++) {
    const value = altitudes[(row + (corner >> 1)) * width + column + (corner & 1)];
    if (!Number.isFinite(value)) continue;
    const weight = (corner & 1 ? x - column : 1 - x + column) * (corner >> 1 ? z - row : 1 - z + row);
    sum += weight * value;
    known += weight;
  }
  return known < 0.5 ? Number.NaN : Math.fround(sum / known);
}

/** Makes outlets of the bottoms of craters and closed basins, so that no gorge is cut to drain them. */
function openDeepPits({ lattice, altitude, inland }: Ground, deepest: number): void {
  const { downstream, sequence } = drain(lattice, altitude, inland);
  const steps = neighbourSteps(lattice);
  const spill = altitude.slice();
  for (const v of sequence) {
    if (downstream[v] >= 0) spill[v] = Math.max(spill[v], spill[downstream[v]]);
    let bottom = spill[v] - altitude[v] > deepest;
    for (let left = lattice.links[v]; left && bottom; left &= left - 1) {
      bottom = altitude[v + steps[firstLink(left)]] >= altitude[v];
    }
    if (bottom) inland[v] = 0;
  }
}
