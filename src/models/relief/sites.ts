import { withRoom } from '../../core/buffers.ts';
import { mix, radians, smoothstep, tan } from '../../core/elementary.ts';
import { hash, jitter, random } from '../../core/random.ts';
import { fractalNoise } from './noise.ts';
import type { ForestParams } from './params.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';
import { Banks } from './water.ts';

/** Places where a tree may stand. */
export interface Sites {
  position: Float32Array;
  /** The higher, the sooner it is planted. */
  merit: Float32Array;
  /** Metres between neighbouring sites. */
  spacing: number;
}

/** Bounds on the places tried: at first, which spreads a forest out on a very large map, and when room is short. */
const FIRST_TRIES = 400_000;
const MOST_TRIES = 4_000_000;
/** Where fewer than one place in this many suits a tree, the rules leave no room worth searching for. */
const TRIES_PER_TREE = 1000;
/** In metres: the closest that trees are packed, and the least that they stand above the sea. */
const LEAST_SPACING = 1.5;
const SHORE = 1;

/** Tries the rules on a jittered grid, and on closer ones if that leaves too few sites. */
export function findSites(relief: Relief, rules: ForestParams, key: number): Sites {
  const area = relief.width * relief.depth;
  let spacing = Math.max(rules.spacing, Math.sqrt(area / FIRST_TRIES));
  if (rules.count === 0) return { position: new Float32Array(), merit: new Float32Array(), spacing };
  const closest = Math.max(LEAST_SPACING, Math.sqrt(area / Math.min(TRIES_PER_TREE * rules.count, MOST_TRIES)));
  const banks = new Banks(relief);
  for (;;) {
    const sites = survey(relief, banks, rules, spacing, key);
    if (sites.merit.length >= rules.count || spacing <= closest) return sites;
    spacing = Math.max(0.95 * spacing * Math.sqrt(sites.merit.length / rules.count), spacing / 4, closest);
  }
}

export const keyOfSite = (key: number, row: number, column: number): number => hash(hash(key, row), column);

/** Odd rows are staggered, and a site never leaves its own cell. */
export const eastingOf = (site: number, row: number, column: number, spacing: number, width: number): number =>
  Math.fround((column + 0.5 + 0.5 * (row & 1) + 0.42 * jitter(site, 0)) * spacing - width / 2);

export const southingOf = (site: number, row: number, spacing: number, depth: number): number =>
  Math.fround((row + 0.5 + 0.42 * jitter(site, 1)) * spacing - depth / 2);

function survey(relief: Relief, banks: Banks, rules: ForestParams, spacing: number, key: number): Sites {
  const { width, depth, summit } = relief;
  const probe = new Probe(relief);
  const stands = fractalNoise(key, 0.13 * Math.sqrt(width * depth), 3);
  const lowest = Math.max(rules.minAltitude * summit, Math.min(SHORE, 0.01 * summit));
  const treeLine = rules.maxAltitude * summit;
  const steepest = rules.maxSlope < 90 ? tan(radians(rules.maxSlope)) : Infinity;
  // Interpolated distances can be out by a cell, so sites that near the limit are measured again.
  const doubtful = rules.minWaterDistance + 1.2 * Math.max(width / relief.columns, depth / relief.rows);

  let position = new Float32Array(3 * rules.count);
  let merit = new Float32Array(rules.count);
  let count = 0;
  for (let row = 0; (row + 1) * spacing <= depth; row++) {
    for (let column = 0; (column + 1.5) * spacing <= width; column++) {
      const site = keyOfSite(key, row, column);
      const x = eastingOf(site, row, column, spacing, width);
      const z = southingOf(site, row, spacing, depth);
      const y = probe.moveTo(x, z).altitude;
      if (y <= lowest || y > treeLine || y < probe.lakeLevel + Math.min(0.5 * SHORE, lowest)) continue;
      const { slope } = probe;
      const toWater = probe.read(banks.distances);
      if (slope > steepest || toWater < rules.minWaterDistance || toWater > rules.maxWaterDistance) continue;
      if (toWater < doubtful && banks.toRiver(x, z) < rules.minWaterDistance) continue;

      // Stands thin out toward the tree line, leave the flattest ground to meadows, and follow the streams.
      const ground =
        -1.6 * smoothstep(0.65 * treeLine, 1.1 * treeLine, y) -
        1.1 * smoothstep(0.25, 0.05, slope) +
        0.5 * smoothstep(4.4 * spacing, 1.4 * spacing, toWater - rules.minWaterDistance);
      // A long tail of luck leaves lone trees in the clearings.
      const luck = 0.3 / Math.sqrt(random(site, 2) + 0.002);
      position = withRoom(position, 3 * count + 3);
      merit = withRoom(merit, count + 1);
      position[3 * count] = x;
      position[3 * count + 1] = y;
      position[3 * count + 2] = z;
      merit[count++] = mix(stands(x, z) + ground, luck, rules.scatter);
    }
  }
  return { position: position.subarray(0, 3 * count), merit: merit.subarray(0, count), spacing };
}
