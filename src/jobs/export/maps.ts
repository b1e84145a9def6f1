// What a terrain editor wants beside a heightmap. The maps are the software renderer's view from straight above.
import { encode } from 'fast-png';
import { BuildCache } from '../../build/cache.ts';
import { shadingOf } from '../../build/colours.ts';
import { buildLand } from '../../build/landscape.ts';
import { MaterialList } from '../../build/material-list.ts';
import { clampWhole, degrees } from '../../core/elementary.ts';
import { vector } from '../../core/vector.ts';
import type { Bytes } from '../../formats/bytes.ts';
import { asCompanion, encodePng } from '../../formats/png.ts';
import { encodeLines } from '../../formats/text.ts';
import { ambientOf, FULL_LIGHT, GROUND_RAMP, LAND_AMBIENT, LAND_DIRECT, RAMP_MASK } from '../../geometry/paint.ts';
import { tileTerrain } from '../../geometry/tiles.ts';
import { CELLS, placeInTable } from '../../models/palette/shading.ts';
import { ZBuffer } from '../../render/software/z-buffer.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import { frameOf } from '../../world/frame.ts';
import { fractalNoise } from '../../world/noise.ts';
import { Planner } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import { lightOf } from '../../world/sun.ts';
import { type Stand, standsOf } from './stands.ts';

type Land = ReturnType<typeof buildLand>;

/** The light of a colour map, over the ambient light alone: the sun is the engine's to add. */
const DAYLIGHT = 1 + (0.8 * LAND_DIRECT) / LAND_AMBIENT;
/** The depth of altitude 0, for an eye that is there. The sea or the plain hides what is no higher. */
const SEA_DEPTH = 0.5;
const CHANNELS = ['red', 'green', 'blue', 'alpha'];

/** Files by the ending of their names. Each pixel is on the heightmap's sample. `scale` goes into the description. */
export function terrainMaps(scene: Scene, side: number, scale: object, assets?: Assets): Record<string, Bytes> {
  const list = new MaterialList();
  const land = buildLand({ scene: { ...scene, backdrop: 'none' }, assets, cache: new BuildCache(), materials: list });
  const surfaces = seenFromAbove(scene, land, list, side);
  const names = [...scene.relief.strata.map(({ name }) => name), 'snow'];
  const strata = land.layers
    .map((layer, at) => ({ ...layer, name: names[at] }))
    .filter(({ ramp }, at, all) => all.findIndex((other) => other.ramp === ramp) === at);
  const stratumOf = new Int8Array(RAMP_MASK + 1).fill(-1);
  for (const [place, { ramp }] of strata.entries()) stratumOf[ramp] = place;
  if (scene.relief.surround === 'plain') stratumOf[GROUND_RAMP] = 0;

  const shading = shadingOf({ ...scene, backdrop: 'sky' }, land.ground.colour, list.ramps);
  const [colours, water] = [new Uint8Array(side * side), new Uint8Array(side * side)];
  const splats = Array.from({ length: Math.ceil(strata.length / 4) }, () => new Uint8Array(4 * side * side));
  for (let at = 0; at < surfaces.length; at++) {
    const ramp = surfaces[at] & RAMP_MASK || GROUND_RAMP;
    const light = DAYLIGHT * (surfaces[at] ? ambientOf(surfaces[at]) : LAND_AMBIENT * FULL_LIGHT);
    colours[at] = shading.table[placeInTable(ramp, 0, clampWhole(light, FULL_LIGHT), CELLS / 2)];
    if (stratumOf[ramp] < 0) water[at] = 255;
    const stratum = Math.max(stratumOf[ramp], 0);
    splats[stratum >> 2][4 * at + (stratum & 3)] = 255;
  }

  const image = (data: Uint8Array, channels: number) =>
    asCompanion(encode({ width: side, height: side, data, channels }));
  const description = {
    app: 'ramure',
    side,
    ...scale,
    strata: strata.map(({ name, colour }, at) => ({ name, colour, splat: 1 + (at >> 2), channel: CHANNELS[at & 3] })),
    trees: standsOf(land.planting, scene).flatMap((stand) => treesOf(stand, land.relief.survey?.datum ?? 0)),
  };
  return {
    ...Object.fromEntries(splats.map((splat, at) => [`-splat-${at + 1}.png`, image(splat, 4)])),
    '-water.png': image(water, 1),
    '-colour.png': asCompanion(encodePng(frameOf(side, side, colours, shading))),
    '-terrain.json': encodeLines([JSON.stringify(description).replaceAll('{"species"', '\n{"species"')]),
  };
}

function seenFromAbove(
  scene: Scene,
  { relief, wooded, strata, rivers, around }: Land,
  list: MaterialList,
  side: number,
) {
  const id = 'mapped';
  const terrain = {
    id,
    ...tileTerrain(relief, scene.relief.shading, wooded, scene.relief.occlusion, undefined, around),
  };
  const solids = {
    scenery: { land: { id, terrain, strata }, water: rivers, prototypes: [] },
    materials: { id, table: Int32Array.from(list.materials) },
    moment: { light: lightOf({ azimuth: 0, elevation: 90, strength: 0, ambient: 1, skylight: 0 }) },
    noise: { id, texels: fractalNoise(scene.seed) },
  };
  // The outer samples are drawn a little inside the border, on which they might miss the land.
  const span = side - 0.75;
  const projection: Projection = {
    width: side,
    height: side,
    perspective: false,
    eye: vector(),
    right: vector(1, 0, 0),
    down: vector(0, 0, 1),
    forward: vector(0, -1, 0),
    focal: [span / relief.width, span / relief.depth],
    depthScale: 0.25 / (relief.summit + relief.width),
  };
  const surfaces = new Int32Array(side * side);
  new ZBuffer().draw(new Planner().planEye(solids, projection, 'depth'), (y, row, offset) => {
    for (let x = 0; x < side; x++)
      if (row.depths[offset + x] > SEA_DEPTH) surfaces[y * side + x] = row.surfaces[offset + x];
  });
  return surfaces;
}

function treesOf({ species, name, height, placements, angles }: Stand, datum: number) {
  const rounded = (value: number) => Math.round(1000 * value) / 1000;
  return Array.from({ length: placements.length / 4 }, (_, tree) => {
    const [x, y, z, scale] = placements.subarray(4 * tree);
    const [turn, lean] = [0, 1].map((field) => rounded(degrees(angles[2 * tree + field])));
    const position = [x, y + datum, z].map(rounded);
    return { species, model: name, position, turn, lean, scale: rounded(scale), height: rounded(scale * height) };
  });
}
