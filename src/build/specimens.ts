// The subjects that stand alone on the ground plane: trees, leaves and polyhedra.

import { vec3 } from 'gl-matrix';
import { boxAround, boxAroundAll } from '../core/box.ts';
import { clamp } from '../core/elementary.ts';
import { heading, type Vec3, vector } from '../core/vector.ts';
import { meshCasters } from '../geometry/casters.ts';
import type { Detail } from '../geometry/detail.ts';
import { expand } from '../geometry/expand.ts';
import { GROUND_RAMP } from '../geometry/paint.ts';
import { meshPolyhedra } from '../geometry/polyhedra.ts';
import { isSolid, meshLeaf, meshTree } from '../geometry/tree.ts';
import { viewOf } from '../scene/view.ts';
import type { Framing } from '../world/camera.ts';
import { detailFor } from '../world/detail.ts';
import { fitSunFrame } from '../world/sun.ts';
import { buildCover, hasCover, materialsOfCover } from './cover.ts';
import { growLineup, inRow, sceneryInRow, treesOf } from './lineup.ts';
import { type Lawn, soilOf, spotsOnLawn } from './soils.ts';
import type { BuildContext, Subject } from './subject.ts';
import { boxInWind, boxOfTree, framingOf, leafRoom, materialsOfTree, poseOf, skeletonOf } from './tree.ts';
import { keyLightIn } from './weather.ts';

export const SPECIMENS = { tree: buildTrees, leaf: buildLeaves, polyhedra: buildPolyhedra };

/** Per grid of the cover: the scale, in pixels per metre, from which it lies under a lone tree. */
const COVER_FROM = [60, 14, 7, 4];

function buildTrees(context: BuildContext): Subject {
  const { scene, cache, materials, assets } = context;
  const sections = treesOf(scene);
  const trees = growLineup(context, sections);
  // The camera frames the adult in calm air, so that it holds still while the tree grows or sways.
  const adults = sections.map((section) => skeletonOf({ ...section, age: 1 }, scene.seed, assets, cache));
  const { offsets, box: row } = inRow(adults.map((adult, i) => cache.run(boxOfTree, adult, leafRoom(sections[i]))));
  const framing = context.framing ?? cache.run(framingOf, row, adults.length === 1 ? adults[0].position : []);
  const detail = detailFor(framing, viewOf(scene), scene.detail === 'thesis', context.grain);
  const standing = sceneryInRow(cache, offsets, (i) =>
    cache.level(meshTree, trees[i], materialsOfTree(sections[i], materials), detailInRow(detail, offsets, i)),
  );
  const poses = sections.map(({ foliage }, i) => poseOf(trees[i].skeleton, foliage.wind, cache));
  const crowns = sections.flatMap((section, i) =>
    leafRoom(section) > 0 ? { foot: offsets[i], radius: cache.run(radiusOfCrown, adults[i].position) } : [],
  );
  const { cover, grassPose } = hasCover(scene) ? coverUnder(context, crowns, framing, detail) : {};
  const scenery = { ...standing, cover };
  const wind = { poses, grassPose };
  if (!scene.shadows.cast || !sections.some(({ drawing }) => isSolid(drawing))) return { scenery, wind, framing };

  const { shadows } = scene;
  const sun = keyLightIn(scene);
  const boxes = sections.map((section, i) => {
    const { strength, direction } = section.foliage.wind;
    return cache.run(boxInWind, trees[i].skeleton, leafRoom(section), strength, direction);
  });
  const box = boxAroundAll(boxes, offsets);
  const texelsPerMetre = Math.min(...fitSunFrame(sun, box, shadows.size, 0).projection.focal);
  const casters = sceneryInRow(cache, offsets, (i) =>
    cache.part(meshCasters, trees[i], heading(sun.azimuth, sun.elevation), texelsPerMetre, detail.thesis),
  );
  return { scenery, wind, framing, shadow: { casters, box } };
}

function radiusOfCrown(position: Float32Array): number {
  const { min, max } = boxAround(position);
  return (max[0] - min[0] + max[2] - min[2]) / 4;
}

/** It lies around what the eye orbits, so that orbiting changes nothing. Finer grids come as the picture's scale grows. */
function coverUnder(context: BuildContext, crowns: Lawn['crowns'], { reach }: Framing, detail: Detail) {
  const scale = clamp(reach / 8, 0.15, 1);
  const centre = vector(detail.focus[0], 0, detail.focus[2]);
  return buildCover(context, {
    ground: {
      soil: context.scene.weather.snow > 0.4 ? ('snowed' as const) : soilOf(context.scene.ground.colour),
      crowns,
    },
    spotsOn: spotsOnLawn,
    materials: materialsOfCover(context.materials, [GROUND_RAMP]),
    grids: COVER_FROM.flatMap((from, grid) => (scale * detail.scale >= from ? { grid, centre } : [])),
    scale,
  });
}

function buildLeaves({ scene, cache, materials, framing }: BuildContext): Subject {
  const leaves = treesOf(scene).map(({ leaf, foliage: { summer } }) =>
    cache.part(meshLeaf, leaf, scene.seed, materials.thin(materials.ramp('leaf-0', summer[summer.length >> 1], 2))),
  );
  const { offsets, box } = inRow(leaves.map((leaf) => boxAround(expand(leaf).positions, 0.02)));
  return { scenery: sceneryInRow(cache, offsets, (i) => leaves[i]), framing: framing ?? framingOf(box, []) };
}

function buildPolyhedra({ scene: { polyhedra }, cache, materials, framing }: BuildContext): Subject {
  const ramps = polyhedra.solids.map(({ colour }) => materials.ramp('solid', colour));
  const own = ramps.map((ramp) => (polyhedra.stage === 'wireframe' ? materials.thin(ramp) : materials.solid(ramp)));
  const geometry = cache.part(meshPolyhedra, polyhedra, own);
  const scenery = sceneryInRow(cache, [vector()], () => geometry);
  const { positions } = geometry.mesh;
  const box = boxAround(positions, 0.01);
  const shadow = polyhedra.stage === 'filled' ? { casters: scenery, box } : undefined;
  return { scenery, framing: framing ?? framingOf(box, positions), shadow };
}

/** The detail of one tree of a row, which is meshed before it is moved to its place. */
const detailInRow = (detail: Detail, offsets: Vec3[], place: number): Detail => ({
  ...detail,
  focus: vec3.subtract(vector(), detail.focus, offsets[place]) as Vec3,
  vertices: detail.vertices / offsets.length,
});
