// What kind of ground there is at a point: of a landscape, or under a lone tree.
import { clamp, hypot, smoothstep } from '../core/elementary.ts';
import { random } from '../core/random.ts';
import { type Vec3, vector } from '../core/vector.ts';
import { PACKED_ONE, pack } from '../geometry/mesh.ts';
import { GROUND_RAMP } from '../geometry/paint.ts';
import { blend } from '../models/palette/blend.ts';
import { chroma, fromHex, toLab } from '../models/palette/colour.ts';
import { drynessOf, type Soil, type Spot } from '../models/relief/cover.ts';
import { Probe } from '../models/relief/probe.ts';
import type { Relief } from '../models/relief/relief.ts';
import type { Banks } from '../models/relief/water.ts';
import { aspectOf, LEVEL, type Strata, slopeOf, stratumAt } from '../world/land.ts';
import type { Instances } from '../world/scenery.ts';

export const STRAW = '#b4ac62';
/** Nothing lies on ground whose normal has less height than this, which is a slope of 55°. */
const STEEPEST = 0.57;
/** In metres. */
const BARE_BANK = 0.3;
/** How far a tree's shade and its leaves fall, as a share of its height. */
const CROWN_REACH = 0.6;

/** Ground has only a colour: green is a meadow, yellow a steppe, white is snow, and any other is stony. Under trees, dark or lush ground is a wood's floor. */
export function soilOf(colour: string, isWooded = false): Soil | undefined {
  const lab = toLab(...fromHex(colour));
  if (isWooded && (lab.l < 0.62 || lab.a < -0.06)) return 'wood';
  if (lab.l > 0.88) return undefined;
  if (chroma(lab) < 0.05 || lab.b < 1.2 * lab.a) return 'stony';
  return lab.a < -0.02 ? 'meadow' : 'steppe';
}

/** A meadow fades toward straw in autumn, in a scene that has a season of its own. */
export const groundInSeason = (colour: string, season?: number): string =>
  season !== undefined && soilOf(colour) === 'meadow' ? blend(colour, STRAW, 0.5 * drynessOf(season)) : colour;

/** Level ground, which is in shade under some crowns. */
export interface Lawn {
  soil?: Soil;
  crowns: { foot: Vec3; radius: number }[];
}

export function spotsOnLawn({ soil, crowns }: Lawn) {
  const spotOf = (own: Soil): Spot => ({ altitude: 0, normal: [0, 1, 0], soil: own, ramp: GROUND_RAMP });
  const [open, shaded] = [soil && spotOf(soil), soil && spotOf(soil === 'meadow' ? 'shade' : soil)];
  return (x: number, z: number): Spot | undefined => {
    const reach = 0.6 + 0.6 * random(1e3 * x, 1e3 * z);
    return crowns.some(({ foot, radius }) => hypot(x - foot[0], z - foot[2]) < reach * radius) ? shaded : open;
  };
}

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
  const lineOf = (metres: number, extent: number, cells: number) =>
    clamp(Math.round((metres / extent + 0.5) * cells), 0, cells);
  for (let tree = 0; tree < prototypeOf.length; tree++) {
    const [x, z] = [placements[4 * tree], placements[4 * tree + 2]];
    const radius = CROWN_REACH * placements[4 * tree + 3] * heights[prototypeOf[tree]];
    for (let row = lineOf(z - radius, depth, rows); row <= lineOf(z + radius, depth, rows); row++) {
      for (let column = lineOf(x - radius, width, columns); column <= lineOf(x + radius, width, columns); column++) {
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
    if (altitude <= 0 && hasSea) return undefined;
    const isWooded = altitude > 0 && probe.read(wooded) > 0.5;
    const normal = altitude > 0 ? probe.normal : vector(0, 1, 0);
    if (normal[1] < STEEPEST) return undefined;

    const column = clamp(Math.round((x / width + 0.5) * columns), 0, columns);
    const vertex = clamp(Math.round((z / depth + 0.5) * rows), 0, rows) * (columns + 1) + column;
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
