// What kind of ground there is at a point of a landscape.
import { hypot, smoothstep } from '../core/elementary.ts';
import { random } from '../core/random.ts';
import { type Vec3, vector } from '../core/vector.ts';
import { PACKED_ONE, pack } from '../geometry/mesh.ts';
import type { Soil, Spot } from '../models/relief/cover.ts';
import { nearestLine } from '../models/relief/lattice.ts';
import { Probe } from '../models/relief/probe.ts';
import type { Relief } from '../models/relief/relief.ts';
import type { Banks } from '../models/relief/water.ts';
import { aspectOf, LEVEL, type Strata, slopeOf, stratumAt } from '../world/land.ts';
import type { Instances } from '../world/scenery.ts';

/** Nothing lies on ground whose normal has less height than this, which is a slope of 55°. */
const STEEPEST = 0.57;
/** In metres. */
const BARE_BANK = 0.3;
/** How far a tree's shade and its leaves fall, as a share of its height. */
const CROWN_REACH = 0.6;

export interface Terrain {
  relief: Relief;
  /** Per vertex of the relief, from 0 to 1. */
  wooded: Float32Array;
  /** Likewise: see `shadeUnder`. */
  shade: Float32Array;
  strata: Strata;
  /** By ramp: in the open, and under trees. */
  soils: Record<number, (Soil | undefined)[]>;
  banks: Banks;
  hasSea: boolean;
}

/** Per vertex: about how many crowns are over it. `heights` are those of the prototypes. */
export function shadeUnder(
  { columns, rows, width, depth, position }: Relief,
  { prototypeOf, placements }: Instances,
  heights: number[],
): Float32Array {
  const shade = new Float32Array(position.length / 3);
  for (let tree = 0; tree < prototypeOf.length; tree++) {
    const [x, z] = [placements[4 * tree], placements[4 * tree + 2]];
    const radius = CROWN_REACH * placements[4 * tree + 3] * heights[prototypeOf[tree]];
    const [west, east] = [x - radius, x + radius].map((edge) => nearestLine(edge, width, columns));
    const [north, south] = [z - radius, z + radius].map((edge) => nearestLine(edge, depth, rows));
    for (let row = north; row <= south; row++) {
      for (let column = west; column <= east; column++) {
        const v = row * (columns + 1) + column;
        shade[v] += 0.8 * smoothstep(radius, 0.5 * radius, hypot(position[3 * v] - x, position[3 * v + 2] - z));
      }
    }
  }
  return shade;
}

export function spotsOnTerrain({ relief, wooded, shade, strata, soils, banks, hasSea }: Terrain) {
  const { columns, rows, width, depth } = relief;
  const probe = new Probe(relief);
  return (x: number, z: number): Spot | undefined => {
    const altitude = probe.altitudeAt(x, z);
    if (altitude > 0 ? probe.isInLake : hasSea) return undefined;
    const isWooded = altitude > 0 && probe.read(wooded) > 0.5;
    const normal = altitude > 0 ? probe.normal : vector(0, 1, 0);
    if (normal[1] < STEEPEST) return undefined;

    const vertex = nearestLine(z, depth, rows) * (columns + 1) + nearestLine(x, width, columns);
    const isNearWater = banks.distances[vertex] < (2 * width) / columns;
    if (isNearWater && banks.toRiver(x, z) < BARE_BANK) return undefined;

    const ramp = rampUnder(strata, normal, isWooded, altitude);
    const [open, covered] = soils[ramp];
    const crowns = altitude > 0 ? probe.read(shade) * (0.7 + 0.6 * random(1e3 * x, 1e3 * z)) : 0;
    const soil = isWooded || crowns > 1 ? covered : crowns > 0.3 && open === 'meadow' ? 'shade' : open;
    return soil && { altitude, normal, ramp, soil };
  };
}

/** The stratum that is there before its borders wander. */
export function rampUnder(strata: Strata, [x, y, z]: Vec3, isWooded: boolean, altitude: number): number {
  const aspect = strata.isOriented ? aspectOf(x * PACKED_ONE, z * PACKED_ONE) : LEVEL;
  return stratumAt(strata.table, aspect, isWooded, slopeOf(pack(x, y, z)), altitude * strata.stepsPerMetre);
}
