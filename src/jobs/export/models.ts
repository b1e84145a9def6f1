// A scene's subject as meshes for a game engine.

import * as z from 'zod/mini';
import { buildWorld } from '../../build/build.ts';
import { BuildCache } from '../../build/cache.ts';
import { shadingOf } from '../../build/colours.ts';
import { buildLand } from '../../build/landscape.ts';
import { MaterialList } from '../../build/material-list.ts';
import { cos, sin } from '../../core/elementary.ts';
import { InputError } from '../../core/input-error.ts';
import { vector } from '../../core/vector.ts';
import type { Model } from '../../formats/glb.ts';
import { MeshBuilder } from '../../geometry/builder.ts';
import { joinMeshes } from '../../geometry/join.ts';
import { type Mesh, pack, packedX, packedZ } from '../../geometry/mesh.ts';
import {
  GROUND_RAMP,
  LAND_AMBIENT,
  LAND_DIRECT,
  MATERIAL_MASK,
  paint,
  RAMP_MASK,
  shadowBiasOf,
} from '../../geometry/paint.ts';
import { terrainMesh } from '../../geometry/terrain.ts';
import { waterMesh } from '../../geometry/waters.ts';
import type { Relief } from '../../models/relief/relief.ts';
import type { Assets } from '../../scene/assets.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import type { Scene } from '../../scene/schema.ts';
import { flatten } from '../../world/flatten.ts';
import { aspectOf, LEVEL, type Strata, slopeOf, stratumAt, WOODED_ABOVE } from '../../world/land.ts';
import type { Instances } from '../../world/scenery.ts';
import { loneTree } from '../lone-tree.ts';
import { colouredMesh } from './coloured.ts';
import { modelTree } from './tree-model.ts';

/** The triangles of each tree in a forest, unless a budget is given. */
const FOREST_TREE_BUDGET = 600;

/** `budget` is the most triangles for one tree, whether it stands alone or in a forest. */
export function modelsOf(scene: Scene, assets?: Assets, budget?: number): Model[] {
  parseOrExplain(z.optional(z.int().check(z.gte(100), z.lte(10_000_000))), budget, { name: 'The budget of triangles' });
  const models = modelSubject(scene, assets, budget)
    .map((model) => ({ ...model, parts: model.parts.filter(({ indices }) => indices.length > 0) }))
    .filter(({ parts, placements }) => parts.length > 0 && placements?.length !== 0);
  if (models.length === 0) throw new InputError('The scene has no surface to export.');
  return models;
}

function modelSubject(scene: Scene, assets?: Assets, budget?: number): Model[] {
  if (scene.subject === 'landscape') return modelLandscape(scene, assets, budget);
  if (scene.subject === 'tree')
    return [{ name: 'tree', parts: modelTree({ ...scene, tree: loneTree(scene) }, assets, budget) }];
  const filled = { ...scene, polyhedra: { ...scene.polyhedra, stage: 'filled' as const } };
  const { scenery, materials, shading } = buildWorld(filled, { assets });
  return [{ name: scene.subject, parts: [colouredMesh(scene.subject, flatten(scenery), materials.table, shading)] }];
}

/** Trees that are only images have no shape, and are left out. */
function modelLandscape(scene: Scene, assets?: Assets, budget = FOREST_TREE_BUDGET): Model[] {
  const list = new MaterialList();
  // With no backdrop, the rivers stop at the map's edge.
  const bare = { ...scene, backdrop: 'none' } as const;
  const { wooded, strata, rivers, around, ground, relief, planting } = buildLand({
    scene: bare,
    assets,
    cache: new BuildCache(),
    materials: list,
  });
  const { sources, instances } = planting;
  const shading = shadingOf({ ...scene, backdrop: 'sky' }, ground.colour, list.ramps);
  const level = levelOf(relief, list.solid(GROUND_RAMP));
  const land = terrainMesh(relief, scene.relief.shading, wooded, scene.relief.occlusion);
  const water = stratified(waterMesh(relief, around), strata, list);
  const surfaces = {
    land: stratified(land, strata, list),
    rivers: rivers ? joinMeshes(rivers.mesh, water) : water,
    [scene.relief.surround]: level,
  };
  return [
    ...Object.entries(surfaces).map(([name, mesh]) => ({
      name,
      parts: [colouredMesh(name, mesh, list.materials, shading)],
    })),
    ...sources.map((source, model) => ({
      name: `tree-${model + 1}`,
      parts:
        'section' in source ? modelTree({ ...scene, tree: source.section, seed: source.seed }, assets, budget) : [],
      ...copiesOf(instances, model),
    })),
  ];
}

function copiesOf({ prototypeOf, placements, rotations }: Instances, model: number) {
  const own = placements.filter((_, at) => prototypeOf[at >> 2] === model);
  const halves = rotations.filter((_, at) => prototypeOf[at >> 1] === model).map((angle) => angle / 2);
  if (halves.every((angle) => angle === 0)) return { placements: own };
  const quaternions = new Float32Array(own.length);
  for (let copy = 0; 2 * copy < halves.length; copy++) {
    // A lean about X, then a turn about Y.
    const [turn, lean] = halves.subarray(2 * copy);
    const quaternion = [cos(turn) * sin(lean), sin(turn) * cos(lean), -sin(turn) * sin(lean), cos(turn) * cos(lean)];
    quaternions.set(quaternion, 4 * copy);
  }
  return { placements: own, rotations: quaternions };
}

/** The land with each vertex painted in the material of its stratum. */
function stratified(mesh: Mesh, strata: Strata, list: MaterialList): Mesh {
  const paints = mesh.paints.map((word, vertex) => {
    const altitude = mesh.positions[3 * vertex + 1] * strata.stepsPerMetre;
    const normal = mesh.normals[vertex];
    const facing = strata.isOriented ? aspectOf(packedX(normal), packedZ(normal)) : LEVEL;
    const aspect = word & MATERIAL_MASK ? strata.lastAspect + (word & MATERIAL_MASK) : facing;
    const ramp = stratumAt(strata.table, aspect, shadowBiasOf(word) > WOODED_ABOVE, slopeOf(normal), altitude);
    return (word & ~MATERIAL_MASK) | list.solid(ramp & RAMP_MASK);
  });
  return { ...mesh, paints };
}

/** The sea or the plain, as wide as the map. */
function levelOf({ width, depth }: Relief, material: number): Mesh {
  const builder = new MeshBuilder();
  const corner = (east: number, south: number) =>
    builder.vertex(
      vector((east * width) / 2, 0, (south * depth) / 2),
      paint(material, LAND_AMBIENT, LAND_DIRECT),
      pack(0, 1, 0),
      0,
    );
  builder.faces.quad(corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1));
  return builder.finish();
}
