// Chapter 8's subject: a relief, its rivers and its forest.

import { joined } from '../core/buffers.ts';
import { hypot } from '../core/elementary.ts';
import { vector } from '../core/vector.ts';
import { GROUND_RAMP, LAND_AMBIENT, LAND_DIRECT, WATER } from '../geometry/paint.ts';
import { CALM } from '../geometry/pools.ts';
import { riverMesh } from '../geometry/rivers.ts';
import { type TiledTerrain, tileTerrain } from '../geometry/tiles.ts';
import { flyover } from '../models/relief/flyover.ts';
import { reliefFromElevation } from '../models/relief/from-elevation.ts';
import { generateRelief } from '../models/relief/generate.ts';
import { hinterlandOf } from '../models/relief/hinterland.ts';
import type { PlanarMap, Relief } from '../models/relief/relief.ts';
import { valleyAxis } from '../models/relief/viewpoint.ts';
import { type Assets, assetNamed } from '../scene/assets.ts';
import type { Scene } from '../scene/schema.ts';
import { NO_SNOW } from '../world/backdrop.ts';
import type { Framing, Keyframe } from '../world/camera.ts';
import { Ground } from '../world/ground.ts';
import { occluderOf } from '../world/horizon.ts';
import type { Land } from '../world/land.ts';
import { findPeaks } from '../world/peaks.ts';
import { BuildCache, gather } from './cache.ts';
import { hasCover } from './cover.ts';
import { floorOver } from './floor.ts';
import { plantingOf } from './planting.ts';
import { groundInSeason } from './soils.ts';
import { layStrata } from './strata.ts';
import type { BuildContext, Subject } from './subject.ts';
import { buildSurroundings } from './surroundings.ts';
import { hasHinterland, watersOf } from './waters.ts';
import { snowStrata } from './weather.ts';
import { buildWoodland } from './woodland.ts';

/** In seconds. */
const FLIGHT_TIME = 30;

export function buildLandscape(context: BuildContext): Subject {
  const { scene, cache } = context;
  const { relief, wooded, strata, layers, rivers, around, planting, box, ...setting } = buildLand(context);
  const { shading, occlusion, surround } = scene.relief;
  const beyond = hasHinterland(scene)
    ? cache.run(hinterlandOf, relief, wooded, surround === 'sea', scene.seed)
    : undefined;
  const whole = beyond ? cache.run(framingBeyond, setting.framing, beyond.relief) : setting.framing;
  const framing = context.framing ?? { ...whole, flyover: cache.run(flightOver, relief, planting.tallest, whole.maps) };
  const terrain = cache.part(tileTerrain, relief, shading, wooded, occlusion, beyond, around);
  const land = cache.part(gather<Land>, { terrain, strata });
  const woodland =
    planting.sources.length > 0 ? buildWoodland(context, planting.sources, planting.instances, framing) : undefined;
  const { prototypes = [], instances, images, wind } = woodland ?? {};
  const occluder = woodland && cache.part(occluderOf, relief);
  const { cover, grassPose, adaptation } = hasCover(scene)
    ? buildSurroundings(context, { relief, wooded, strata }, planting, layers, framing)
    : {};
  // The sun sees every tree as an image.
  const casters = {
    land,
    prototypes: prototypes.map((one) => ({ ...one, levels: [], imageUpTo: Infinity })),
    instances,
    images,
  };
  return {
    ...setting,
    scenery: { land, occluder, water: rivers, cover, prototypes, instances, images },
    framing,
    adaptation,
    lakeLevel: cache.run(largestLakeOf, terrain),
    wind: { ...wind, grassPose },
    shadow: { casters, box },
  };
}

function largestLakeOf({ pools }: TiledTerrain): number {
  const areas = new Map([[0, 0]]);
  for (const { level, area } of pools) if (level > 0) areas.set(level, (areas.get(level) ?? 0) + area);
  return [...areas].reduce((best, one) => (one[1] > best[1] ? one : best))[0];
}

function framingBeyond(framing: Framing, hinterland: Relief): Framing {
  const { maps = [], peaks = new Float32Array(), radius } = framing;
  return {
    ...framing,
    maps: [...maps, mapOf(hinterland)],
    peaks: joined(peaks, findPeaks(hinterland.position, 6 * radius)),
  };
}

/** Without all that only the builder needs. */
const mapOf = ({ columns, rows, width, depth, position, links, triangles, halfedges, flood }: Relief): PlanarMap => ({
  columns,
  rows,
  width,
  depth,
  position,
  links,
  triangles,
  halfedges,
  flood,
});

/** A landscape whose ground has no mesh yet, and whose trees have their places but are not yet grown or drawn. */
export function buildLand(context: BuildContext) {
  const { scene, cache, materials, assets, onProgress } = context;
  const { surround, mottle, ragged, water } = scene.relief;
  const own = [...scene.relief.strata, ...snowStrata(scene.weather.snow)];
  const strata = own.map((stratum) => ({
    ...stratum,
    colour: groundInSeason(stratum.colour, scene.season),
  }));
  onProgress?.('Shaping the land', 0);
  const relief = reliefOf(scene, assets, cache);

  // What lies around the map shares the ground's ramp with the water or with the first stratum, so no seam shows.
  const isSea = surround === 'sea';
  const hasGround = scene.backdrop === 'sky';
  const around = isSea || hasGround ? surround : undefined;
  const waters = watersOf(context, relief);
  const strataRamps = strata.map(({ name }) => {
    const first = strata.findIndex((stratum) => stratum.name === name);
    return first === 0 && !isSea && hasGround ? GROUND_RAMP : materials.ramp(name, strata[first].colour, 1.3);
  });

  const planting = plantingOf(context, relief);
  const hasValley = !scene.relief.file && scene.relief.valley >= 0.3;
  const { width, depth, summit } = relief;
  const sea = waters.water
    ? { ...CALM.natural, mottle: 0, groundRamp: GROUND_RAMP | WATER }
    : { ...CALM.thesis, mottle: 0.5 * mottle };
  return {
    relief,
    planting,
    wooded: planting.wooded,
    strata: cache.run(layStrata, { strata: own, mottle, ragged }, relief, strataRamps, waters.surfaces),
    layers: own.map(({ colour }, i) => ({
      colour,
      ramp: strataRamps[i],
      isFallenSnow: i >= scene.relief.strata.length,
    })),
    snowRamp: scene.weather.snow > 0 ? strataRamps.at(-1) : undefined,
    around,
    water: waters.water,
    rivers: relief.channels
      ? undefined
      : cache.part(riverMesh, relief, materials.bare(waters.ramp), around === 'plain'),
    framing: context.framing ?? cache.run(framingOf, relief, hasValley),
    box: { min: vector(-width / 2, 0, -depth / 2), max: vector(width / 2, Math.max(summit, planting.top), depth / 2) },
    ground: {
      ...(isSea
        ? { colour: water, snowLine: NO_SNOW, mottleSpan: width / 6, ...sea }
        : { colour: strata[0].colour, ambient: LAND_AMBIENT, direct: LAND_DIRECT, mottle, mottleSpan: width / 3 }),
      hazeDistance: (0.38 * Math.max(width, depth)) / scene.sky.haze,
    },
  };
}

/** The scene's relief: generated, or made from the file that it names. */
export function reliefOf({ relief, seed }: Scene, assets?: Assets, cache = new BuildCache()): Relief {
  // How the land is painted is left out of the key, so that changing it shapes nothing again.
  const {
    file,
    surround,
    hinterland,
    shading,
    occlusion,
    mottle,
    ragged,
    strata,
    water,
    reflections,
    ripples,
    ...shape
  } = relief;
  if (!file) return cache.run(generateRelief, shape, seed);
  return cache.run(reliefFromElevation, assetNamed(assets?.elevations, file), shape);
}

/** The centre lies on the main valley's line, so that a camera to the south looks up the valley at any seed. */
function framingOf(relief: Relief, hasValley: boolean): Framing {
  const { width, depth, summit } = relief;
  const x = hasValley ? valleyAxis(relief) : 0;
  return {
    centre: vector(x, 0.25 * summit, 0),
    radius: (relief.cut ? hypot(width, depth) : Math.max(width, depth)) / 2,
    halfHeight: 0.75 * summit,
    reach: hypot(width / 2 + Math.abs(x), summit, depth / 2),
    floor: floorOver(relief),
    maps: [mapOf(relief)],
    peaks: findPeaks(relief.position, Math.max(width, depth)),
  };
}

function flightOver(relief: Relief, treeHeight: number, maps?: PlanarMap[]): Keyframe[] {
  return flyover(relief, treeHeight, new Ground(maps)).map((key, i, { length }) => ({
    ...key,
    time: (FLIGHT_TIME * i) / (length - 1),
  }));
}
