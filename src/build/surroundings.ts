// What a landscape gains near the eye: its ground cover, and rock on its cliffs.
import { smoothstep } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { meshOutcrops } from '../geometry/outcrops.ts';
import { COVER_GRIDS, rangeOfGrid, type Soil } from '../models/relief/cover.ts';
import { OUTCROP_GRIDS, outcropsAround, rangeOfOutcrops } from '../models/relief/outcrops.ts';
import type { Relief } from '../models/relief/relief.ts';
import { Banks } from '../models/relief/water.ts';
import { viewOf } from '../scene/view.ts';
import { cameraProjection, type Framing } from '../world/camera.ts';
import { Ground } from '../world/ground.ts';
import type { Strata } from '../world/land.ts';
import type { Instances } from '../world/scenery.ts';
import { buildCover, materialsOfCover } from './cover.ts';
import { soilOf } from './soils.ts';
import type { BuildContext } from './subject.ts';
import { rampUnder, shadeUnder, spotsOnTerrain, type Terrain } from './terrain-soils.ts';

/** A grid is made again each time that the eye has moved by this share of its range. */
const STRIDE = { cover: 1 / 22, rock: 1 / 10 };
/** In metres: an eye higher over the ground than this has no surroundings. */
const HIGHEST = 120;
/** The share by which shade is lighter to an eye that stands in it, and has adapted. */
const ADAPTATION = 0.4;

/** A stratum as the cover sees it. */
interface Layer {
  colour: string;
  ramp: number;
  isFallenSnow: boolean;
}

export function buildSurroundings(
  context: BuildContext,
  land: Pick<Terrain, 'relief' | 'wooded' | 'strata'>,
  { instances, heights }: { instances: Instances; heights: number[] },
  layers: Layer[],
  framing: Framing,
) {
  const { scene, cache, materials } = context;
  const { eye, perspective } = cameraProjection(framing, viewOf(scene));
  const clearance = perspective ? new Ground(framing.maps).clearanceOf(eye) : Infinity;
  const gridsOf = (length: number, stride: number, rangeOf: (grid: number) => number) =>
    Array.from({ length }, (_, grid) => {
      const step = stride * rangeOf(grid);
      return { grid, centre: eye.map((metres) => step * Math.round(metres / step)) as Vec3 };
    }).filter(({ grid }) => clearance < Math.min(2 * rangeOf(grid), HIGHEST));

  // A ramp has the colour of the first stratum that takes it.
  const ramps = layers.map(({ ramp }) => ramp);
  const soilsOf = ({ colour, isFallenSnow }: Layer): (Soil | undefined)[] =>
    isFallenSnow ? ['snowed', 'snowed'] : [soilOf(colour), soilOf(colour, true)];
  const soils = Object.fromEntries(ramps.map((ramp) => [ramp, soilsOf(layers[ramps.indexOf(ramp)])]));
  const rocky = ramps.filter((ramp) => soils[ramp][0] === 'stony' || soils[ramp][0] === 'steppe');
  const own = materialsOfCover(materials, ramps, rocky);
  if (clearance >= HIGHEST) return {};
  const ground = {
    ...land,
    soils,
    shade: cache.run(shadeUnder, land.relief, instances, heights),
    banks: cache.run(banksOf, land.relief),
    hasSea: scene.relief.surround === 'sea',
  };
  const { cover, grassPose } = buildCover(context, {
    ground,
    spotsOn: spotsOnTerrain,
    materials: own,
    grids: gridsOf(COVER_GRIDS, STRIDE.cover, rangeOfGrid),
    scale: 1,
  });
  const rock = gridsOf(OUTCROP_GRIDS, STRIDE.rock, rangeOfOutcrops).map(({ grid, centre }) =>
    cache.part(rockAround, land.relief, land.strata, own.rock, grid, centre, scene.seed),
  );
  const adaptation = (ADAPTATION * Math.round(16 * smoothstep(HIGHEST, 0, clearance))) / 16;
  return { cover: [...cover, ...rock], grassPose, adaptation };
}

const banksOf = (relief: Relief): Banks => new Banks(relief);

function rockAround(
  relief: Relief,
  strata: Strata,
  materials: Record<number, number>,
  grid: number,
  eye: Vec3,
  seed: number,
): Geometry {
  const materialAt = (altitude: number, normal: Vec3) => materials[rampUnder(strata, normal, false, altitude)];
  return meshOutcrops(outcropsAround(relief, grid, eye, seed), materialAt);
}
