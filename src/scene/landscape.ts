// Chapter 8's subject: a relief, its rivers and its forest.
import { hypot } from '../math/elementary.ts';
import { vector } from '../math/vector.ts';
import { GROUND_RAMP } from '../mesh/paint.ts';
import { riverMesh, WATER_AMBIENT, WATER_DIRECT } from '../mesh/rivers.ts';
import { LAND_AMBIENT, LAND_DIRECT, terrainMesh } from '../mesh/terrain.ts';
import { flyover } from '../relief/flyover.ts';
import { plantForest } from '../relief/forest.ts';
import { reliefFromElevation } from '../relief/from-elevation.ts';
import { generateRelief } from '../relief/generate.ts';
import type { Relief } from '../relief/relief.ts';
import { valleyAxis } from '../relief/viewpoint.ts';
import type { Framing, Keyframe } from '../world/camera.ts';
import { findPeaks } from '../world/peaks.ts';
import { type Assets, assetNamed } from './assets.ts';
import { floorOver } from './floor.ts';
import { Memo } from './memo.ts';
import { plantingOf } from './planting.ts';
import type { Scene } from './schema.ts';
import { layStrata } from './strata.ts';
import type { Subject, Workshop } from './subject.ts';
import { buildWoodland } from './woodland.ts';

/** In seconds. */
const FLIGHT_TIME = 30;

export function buildLandscape(workshop: Workshop): Subject {
  const { subject, planting } = buildLand(workshop);
  const { sources, trees, modelOf } = planting;
  return modelOf.length > 0 ? { ...subject, ...buildWoodland(workshop, sources, trees, modelOf) } : subject;
}

/** A landscape whose trees have their places, but are not yet grown or drawn. */
export function buildLand(workshop: Workshop) {
  const { scene, memo, ramps, assets, onProgress } = workshop;
  const { surround, shading, occlusion, mottle, ragged, strata: layers, water } = scene.relief;
  onProgress?.('Shaping the land', 0);
  const relief = reliefOf(scene, assets, memo);
  const rules = without(scene.forest, ['trees', 'variants', 'images', 'imageSize', 'directAbove']);
  const wild = memo.keep('wild trees', [rules, scene.seed], [relief], () => plantForest(relief, rules, scene.seed));

  // What lies around the map shares the ground's ramp with the rivers or with the first stratum, so no seam shows.
  const isSea = surround === 'sea';
  const hasGround = scene.backdrop === 'sky';
  const around = isSea || hasGround ? surround : undefined;
  const waterRamp = isSea && hasGround ? GROUND_RAMP : ramps.add('water', water);
  const layerRamps = layers.map(({ name }) => {
    const first = layers.findIndex((layer) => layer.name === name);
    return first === 0 && !isSea && hasGround ? GROUND_RAMP : ramps.add(name, layers[first].colour, 1.3);
  });
  const terrain = memo.keep('terrain', [shading, occlusion], [relief, wild], () =>
    terrainMesh(relief, shading, wild.wooded, occlusion),
  );
  const land = memo.keep('land', [layers, layerRamps, mottle, ragged], [terrain], () => ({
    mesh: terrain,
    strata: layStrata(scene.relief, relief, layerRamps),
  }));

  const planting = plantingOf(workshop, relief, wild);
  const { top, tallest } = planting;
  const framing = memo.keep('landscape framing', null, [relief], () => framingOf(relief, scene));
  const flight = memo.keep('fly-over', tallest, [relief], () => flightOver(relief, tallest));
  const { width, depth, summit } = relief;
  const subject: Subject = {
    land,
    mesh: memo.keep('rivers', [waterRamp, around], [relief], () => riverMesh(relief, waterRamp, around)),
    framing: workshop.framing ?? { ...framing, flyover: flight },
    shadowBox: { min: vector(-width / 2, 0, -depth / 2), max: vector(width / 2, Math.max(summit, top), depth / 2) },
    ground: {
      ...(isSea
        ? { colour: water, ambient: WATER_AMBIENT, direct: WATER_DIRECT, mottle: 0.5 * mottle, mottleSpan: width / 6 }
        : { colour: layers[0].colour, ambient: LAND_AMBIENT, direct: LAND_DIRECT, mottle, mottleSpan: width / 3 }),
      hazeDistance: (0.38 * Math.max(width, depth)) / scene.sky.haze,
    },
  };
  return { subject, relief, planting };
}

/** The scene's relief: generated, or made from the file that it names. */
export function reliefOf(scene: Scene, assets?: Assets, memo = new Memo()): Relief {
  const { file } = scene.relief;
  const shape = without(scene.relief, ['surround', 'shading', 'occlusion', 'mottle', 'ragged', 'strata', 'water']);
  if (!file) return memo.keep('relief', [shape, scene.seed], [], () => generateRelief(shape, scene.seed));
  const elevation = assetNamed(assets?.elevations, file);
  return memo.keep('relief', shape, [elevation], () => reliefFromElevation(elevation, shape));
}

/** The centre lies on the main valley's line, so that a camera to the south looks up the valley at any seed. */
function framingOf(relief: Relief, scene: Scene): Framing {
  const { width, depth, summit } = relief;
  const x = scene.relief.file || scene.relief.valley < 0.3 ? 0 : valleyAxis(relief);
  return {
    centre: vector(x, 0.25 * summit, 0),
    radius: (relief.cut ? hypot(width, depth) : Math.max(width, depth)) / 2,
    halfHeight: 0.75 * summit,
    reach: hypot(width / 2 + Math.abs(x), summit, depth / 2),
    floor: floorOver(relief),
    peaks: findPeaks(relief.position, Math.max(width, depth)),
  };
}

function flightOver(relief: Relief, treeHeight: number): Keyframe[] {
  return flyover(relief, treeHeight).map((key, i, { length }) => ({ ...key, time: (FLIGHT_TIME * i) / (length - 1) }));
}

/** Leaves out the keys that a stage does not read, so that changing them does not build it again. */
const without = <T extends object, Key extends keyof T & string>(section: T, keys: Key[]) =>
  Object.fromEntries(Object.entries(section).filter(([key]) => !keys.includes(key as Key))) as Omit<T, Key>;
