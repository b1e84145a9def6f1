// A scene's subject as meshes for a game engine.

import { buildWorld } from '../../build/build.ts';
import { BuildCache } from '../../build/cache.ts';
import { shadingOf } from '../../build/colours.ts';
import { buildLand } from '../../build/landscape.ts';
import { MaterialList } from '../../build/material-list.ts';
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
import { loneTree } from '../lone-tree.ts';
import { colouredMesh } from './coloured.ts';
import { Inks } from './inks.ts';
import { type ModelOptions, modelSchema } from './params.ts';
import { quaternionsOf, type Stand, standsOf } from './stands.ts';
import { type Finish, TreeModeller } from './tree/model.ts';

/** The triangles of each tree in a forest, unless a budget is given. */
const FOREST_TREE_BUDGET = 600;

export function modelsOf(scene: Scene, options: ModelOptions = {}, assets?: Assets): Model[] {
  const checked = parseOrExplain(modelSchema, options, { name: 'The model' });
  if (checked.lods && checked.triangles)
    throw new InputError('Give either "lods" or "triangles": both set the budget.');
  const models = modelSubject(scene, checked, assets)
    .map((model) => ({ ...model, parts: model.parts.filter(({ indices }) => indices.length > 0) }))
    .filter(({ parts, placements }) => parts.length > 0 && placements?.length !== 0);
  if (models.length === 0) throw new InputError('The scene has no surface to export.');
  return models;
}

function modelSubject(scene: Scene, options: ModelOptions, assets?: Assets): Model[] {
  const { subject } = scene;
  if (subject === 'tree') return modelTree({ ...scene, tree: loneTree(scene) }, options, assets);
  const forTrees = [
    'lods',
    'collider',
    ...(subject === 'landscape' ? [] : (['textured', 'paletted'] as const)),
  ] as const;
  const stray = forTrees.find((key) => options[key]);
  if (stray) throw new InputError(`"${stray}" is for a tree, and the scene's subject is "${subject}".`);
  if (subject === 'landscape') return modelLandscape(scene, options, assets);
  const filled = { ...scene, polyhedra: { ...scene.polyhedra, stage: 'filled' as const } };
  const { scenery, materials, shading } = buildWorld(filled, { assets });
  return [{ name: subject, parts: [colouredMesh(subject, flatten(scenery), new Inks(materials.table, shading))] }];
}

const finishOf = ({ textured, paletted }: ModelOptions): Finish =>
  paletted ? 'paletted' : textured ? 'textured' : 'plain';

function modelTree(scene: Scene, options: ModelOptions, assets?: Assets): Model[] {
  const { triangles, lods, collider, name = 'tree' } = options;
  const modeller = new TreeModeller(scene, finishOf(options), assets);
  const levels = lods && [...lods.map((budget) => modeller.parts(budget)), [modeller.impostor()]];
  return [
    ...(levels?.map((parts, level) => ({ name: `${name}_LOD${level}`, parts })) ?? [
      { name, parts: modeller.parts(triangles) },
    ]),
    ...(collider ? [{ name: `${name}_trunk-convcolonly`, parts: modeller.collider() }] : []),
  ];
}

/** Trees that are only images have no shape, and are left out. */
function modelLandscape(scene: Scene, options: ModelOptions, assets?: Assets): Model[] {
  const list = new MaterialList();
  // With no backdrop, the rivers stop at the map's edge.
  const bare = { ...scene, backdrop: 'none' } as const;
  const { wooded, strata, rivers, around, ground, relief, planting } = buildLand({
    scene: bare,
    assets,
    cache: new BuildCache(),
    materials: list,
  });
  const shading = shadingOf({ ...scene, backdrop: 'sky' }, ground.colour, list.ramps);
  const level = levelOf(relief, list.solid(GROUND_RAMP));
  const land = terrainMesh(relief, scene.relief.shading, wooded, scene.relief.occlusion);
  const water = stratified(waterMesh(relief, around), strata, list);
  const surfaces = {
    land: stratified(land, strata, list),
    rivers: rivers ? joinMeshes(rivers.mesh, water) : water,
    [scene.relief.surround]: level,
  };
  const inks = new Inks(list.materials, shading);
  const partsOf = ({ source, placements }: Stand) => {
    if (!('section' in source) || placements.length === 0) return [];
    const modeller = new TreeModeller({ ...scene, tree: source.section, seed: source.seed }, finishOf(options), assets);
    return modeller.parts(options.triangles ?? FOREST_TREE_BUDGET);
  };
  return [
    ...Object.entries(surfaces).map(([name, mesh]) => ({ name, parts: [colouredMesh(name, mesh, inks)] })),
    ...standsOf(planting, scene).map((stand) => ({
      name: stand.name,
      parts: partsOf(stand),
      placements: stand.placements,
      rotations: quaternionsOf(stand),
    })),
  ];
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
