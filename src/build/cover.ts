// A landscape's ground cover, made around the eye.
import { vec3 } from 'gl-matrix';
import { clamp } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { type Vec3, vector } from '../core/vector.ts';
import { type CoverMaterials, meshCover } from '../geometry/cover.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { PACKED_ONE, pack } from '../geometry/mesh.ts';
import { chroma, fromHex, toLab } from '../models/palette/colour.ts';
import { COVER_RANGE, type CoverParams, type Soil, type Spot, scatterCover } from '../models/relief/cover.ts';
import { Probe } from '../models/relief/probe.ts';
import type { Relief } from '../models/relief/relief.ts';
import { Banks } from '../models/relief/water.ts';
import { viewOf } from '../scene/view.ts';
import { cameraProjection, type Framing } from '../world/camera.ts';
import { aspectOf, LEVEL, type Strata, slopeOf, stratumAt } from '../world/land.ts';
import type { BuildContext } from './subject.ts';

const FLOWERS = ['#f4f0e0', '#f0c83c', '#9a7ad8'];
/** The share of the palette that each of its ramps claims, beside a stratum's. */
const WEIGHT = 0.25;
/** In metres. The cover is made again each time that the eye has moved this far. */
const STRIDE = 0.5;
/** Nothing lies on ground whose normal has less height than this, which is a slope of 50°. */
const STEEPEST = 0.64;
/** In metres. */
const BARE_BANK = 0.3;

interface Ground {
  relief: Relief;
  /** Per vertex of the relief, from 0 to 1. */
  wooded: Float32Array;
  strata: Strata;
  /** The number of each stratum's ramp. */
  ramps: number[];
}

/** There is none for an eye that is too high to see it, or infinitely far away. */
export function buildCover(
  { scene, cache, materials }: BuildContext,
  { relief, wooded, strata, ramps }: Ground,
  framing: Framing,
): Part<Geometry> | undefined {
  const { cover } = scene.ground;
  if (cover === 0) return undefined;
  // A ramp has the colour of the first stratum that takes it.
  const soils = Object.fromEntries(
    ramps.map((ramp) => [ramp, soilOf(scene.relief.strata[ramps.indexOf(ramp)].colour)]),
  );
  const rampOf = (name: string, colour: string) => materials.ramp(name, colour, WEIGHT);
  // These come first, so that the palette is the same from any height.
  const own: CoverMaterials = {
    grass: Object.fromEntries(ramps.map((ramp) => [ramp, materials.thin(ramp)])),
    flowers: FLOWERS.map((colour, i) => materials.thin(rampOf(`flower-${i}`, colour))),
    fern: materials.thin(rampOf('fern', '#62a040')),
    leaf: materials.thin(rampOf('dead-wood', '#9a6c3c')),
    log: materials.solid(rampOf('dead-wood', '#9a6c3c')),
    stone: materials.solid(rampOf('stone', '#9a948c')),
  };
  const { eye, perspective } = cameraProjection(framing, viewOf(scene));
  if (!perspective || eye[1] > highestAround(relief, eye) + 2 * COVER_RANGE) return undefined;
  const banks = cache.run(banksOf, relief);
  const season = Object.values(scene.species ?? {})[0].foliage.season;
  const site = { relief, wooded, strata, soils, banks, hasSea: scene.relief.surround === 'sea' };
  const stance = eye.map((metres) => STRIDE * Math.round(metres / STRIDE)) as Vec3;
  return cache.part(coverAround, stance, site, { cover, season, seed: scene.seed }, own);
}

/** A stratum has only a name and a colour: green ground is grassy, white is snow, and any other is stony. */
function soilOf(colour: string): Soil | undefined {
  const lab = toLab(...fromHex(colour));
  if (chroma(lab) < 0.05) return lab.l > 0.85 ? undefined : 'stony';
  return lab.a < 0 && lab.b > 0 && lab.l < 0.82 ? 'meadow' : 'stony';
}

/** Of nine points across the cover's range. Ground between them may be higher, so the caller leaves a margin. */
function highestAround(relief: Relief, [x, , z]: Vec3): number {
  const probe = new Probe(relief);
  const offsets = [-COVER_RANGE, 0, COVER_RANGE];
  return Math.max(...offsets.flatMap((east) => offsets.map((south) => probe.altitudeAt(x + east, z + south))));
}

const banksOf = (relief: Relief): Banks => new Banks(relief);

type Site = Omit<Ground, 'ramps'> & { soils: Record<number, Soil | undefined>; banks: Banks; hasSea: boolean };

function coverAround(eye: Vec3, site: Site, params: CoverParams, materials: CoverMaterials): Geometry {
  const probe = new Probe(site.relief);
  const items = scatterCover(eye, (x, z) => spotAt(site, probe, x, z), params);
  return meshCover(items, materials, site.strata.shadowBias);
}

function spotAt(
  { relief, wooded, strata, soils, banks, hasSea }: Site,
  probe: Probe,
  x: number,
  z: number,
): Spot | undefined {
  const altitude = probe.altitudeAt(x, z);
  if (altitude <= 0 && hasSea) return undefined;
  const isWooded = altitude > 0 && probe.read(wooded) > 0.5;
  const step = 0.1;
  const normal = vector(altitude - probe.altitudeAt(x + step, z), step, altitude - probe.altitudeAt(x, z + step));
  vec3.normalize(normal, normal);
  if (normal[1] < STEEPEST) return undefined;

  const { columns, rows, width, depth } = relief;
  const column = clamp(Math.round((x / width + 0.5) * columns), 0, columns);
  const vertex = clamp(Math.round((z / depth + 0.5) * rows), 0, rows) * (columns + 1) + column;
  const isNearWater = banks.distances[vertex] < (2 * width) / columns;
  if (isNearWater && banks.toRiver(x, z) < BARE_BANK) return undefined;

  const aspect = strata.isOriented ? aspectOf(normal[0] * PACKED_ONE, normal[2] * PACKED_ONE) : LEVEL;
  const slope = slopeOf(pack(normal[0], normal[1], normal[2]));
  const ramp = stratumAt(strata.table, aspect, isWooded, slope, altitude * strata.stepsPerMetre);
  const soil = soils[ramp];
  return soil && { altitude, normal, ramp, soil: isWooded ? 'wood' : soil };
}
