// The ground cover: around the eye in a landscape, and around the foot of a lone tree.
import type { Part } from '../core/parts.ts';
import type { Vec3 } from '../core/vector.ts';
import { type CoverMaterials, meshCover } from '../geometry/cover.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { poseOfGrass } from '../models/leaf/gusts.ts';
import { type CoverParams, type Spot, scatterCover } from '../models/relief/cover.ts';
import type { Pose } from '../models/tree/rig.ts';
import { climateOf } from '../scene/climate.ts';
import type { Scene } from '../scene/schema.ts';
import type { MaterialList } from './material-list.ts';
import { STRAW } from './soils.ts';
import type { BuildContext } from './subject.ts';

const FLOWERS = ['#f4f0e0', '#f0c83c', '#9a7ad8'];
const DEAD_WOOD = '#9a6c3c';
const STONE = '#9a948c';
/** The share of the palette that each of its ramps claims, beside a stratum's. */
const WEIGHT = 0.2;

/** Ground of one kind, which gives a spot for each point. */
interface Site<Ground> {
  ground: Ground;
  spotsOn(ground: Ground): (x: number, z: number) => Spot | undefined;
  materials: CoverMaterials;
  /** The grids to make, each with the point that it thins out from. */
  grids: { grid: number; centre: Vec3 }[];
  /** See `CoverParams`. */
  scale: number;
}

export const hasCover = ({ ground, backdrop, subject }: Scene): boolean =>
  ground.cover > 0 && (subject === 'landscape' || (subject === 'tree' && backdrop === 'sky'));

export function buildCover<Ground>(
  { scene, cache }: BuildContext,
  { ground, spotsOn, materials, grids, scale }: Site<Ground>,
): { cover: Part<Geometry>[]; grassPose?: Part<Pose> } {
  const { season, wind } = climateOf(scene);
  const params = { cover: scene.ground.cover, season, seed: scene.seed, scale };
  return {
    cover: grids.map(({ grid, centre }) =>
      cache.part(coverOn<Ground>, grid, centre, spotsOn, ground, params, materials, wind.direction),
    ),
    grassPose: wind.strength > 0 ? cache.part(poseOfGrass, wind) : undefined,
  };
}

/**
 * For ground of some `ramps`, of which the `rocky` give rock their own colour. They are listed even where no cover is
 * in sight, so that the palette is the same from any distance.
 */
export function materialsOfCover(list: MaterialList, ramps: number[] = [], rocky: number[] = []): CoverMaterials {
  const rampOf = (name: string, colour: string) => list.ramp(name, colour, WEIGHT);
  const [straw, deadWood, stone] = [rampOf('straw', STRAW), rampOf('dead-wood', DEAD_WOOD), rampOf('stone', STONE)];
  const flowers = FLOWERS.map((colour, i) => list.thin(rampOf(`flower-${i}`, colour)));
  return {
    grass: Object.fromEntries(ramps.map((ramp) => [ramp, list.thin(ramp)])),
    rock: Object.fromEntries(ramps.map((ramp) => [ramp, list.solid(rocky.includes(ramp) ? ramp : stone)])),
    straw: list.bare(straw),
    flowers,
    fern: list.thin(rampOf('fern', '#62a040')),
    leaves: [list.thin(deadWood), list.thin(straw)],
    log: list.solid(deadWood),
  };
}

function coverOn<Ground>(
  grid: number,
  centre: Vec3,
  spotsOn: Site<Ground>['spotsOn'],
  ground: Ground,
  params: CoverParams,
  materials: CoverMaterials,
  wind: number,
): Geometry {
  return meshCover(scatterCover(grid, centre, spotsOn(ground), params), grid, materials, params.scale, wind);
}
