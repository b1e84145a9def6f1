// A tree for a game engine. Its skeleton is the picture's; a budget only coarsens facets and drops the finest twigs.

import { vec3 } from 'gl-matrix';
import { shadingOf } from '../../build/colours.ts';
import { MaterialList } from '../../build/material-list.ts';
import { boxOfTree, leafRoom, materialsOfTree, poseOf, treeOf } from '../../build/tree.ts';
import { cos, sin, TURN } from '../../core/elementary.ts';
import { perpendicular, read, type Vec3, vector } from '../../core/vector.ts';
import type { ColouredMesh } from '../../formats/glb.ts';
import { MeshBuilder } from '../../geometry/builder.ts';
import { DEFAULT_GRAIN, evenDetail } from '../../geometry/detail.ts';
import { expand } from '../../geometry/expand.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { countTriangles } from '../../geometry/geometry.ts';
import { joinMeshes } from '../../geometry/join.ts';
import type { Mesh } from '../../geometry/mesh.ts';
import { meshTree } from '../../geometry/tree.ts';
import { sprayLength } from '../../models/leaf/spray.ts';
import { edgeOf } from '../../models/tree/rig.ts';
import { firstDaughter, type Skeleton } from '../../models/tree/skeleton.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import { colouredMesh, smoothed } from './coloured.ts';

/** Detail, as the pixels that the whole tree or one spray would span: the least, the usual and the most. */
const TREE_PIXELS = { least: 8, usual: 700, most: 3000 };
const LEAF_PIXELS = { least: 0.005, usual: 12, most: 150 };
/** No edge is thinner than this share of the tree, so that none is too faint to be meshed. */
const THINNEST = 1 / 2000;
/** Shares of a budget for the cones, and for cones and twigs together, when there are leaves to pay for too. */
const LEAFY_SHARES = [0.25, 0.45];
const BARE_SHARES = [0.5, 1];

/** The scene's tree as bark and leaves: whole, or within a number of triangles. */
export function modelTree(scene: Scene, assets?: Assets, budget = Infinity): ColouredMesh[] {
  const section = scene.tree;
  const tree = treeOf(section, scene.seed, assets);
  const list = new MaterialList();
  const materials = materialsOfTree(section, list, 1, tree.foliage.tint);
  const shading = shadingOf({ ...scene, backdrop: 'plain' }, scene.ground.colour, list.ramps);
  const { min, max } = boxOfTree(tree.skeleton, leafRoom(section));
  const size = Math.max(...vec3.subtract(vector(), max, min));
  const skeleton = {
    ...tree.skeleton,
    thickness: tree.skeleton.thickness.map((own) => Math.max(own, THINNEST * size)),
  };

  const style = tree.drawing.style === 'cones' ? 'cones' : 'branchements';
  const plain = {
    ...tree,
    bark: { ...tree.bark, density: 0, moss: 0 },
    drawing: { ...tree.drawing, style, outlines: false },
  } as const;
  const woodAlone = { ...plain, skeleton, foliage: { ...tree.foliage, count: 0 } };
  const leavesAlone = { ...plain, skeleton: { ...skeleton, thickness: skeleton.thickness.map(() => 0) } };

  const [forCones, forWood] = (tree.foliage.count > 0 ? LEAFY_SHARES : BARE_SHARES).map((share) => share * budget);
  const cones = finestWithin(forCones, TREE_PIXELS, (pixels) =>
    meshTree(woodAlone, materials, evenDetail(pixels / size)),
  );
  const pose = poseOf(tree.skeleton, section.foliage.wind);
  const wood = expand(cones, pose);
  const twigs = meshTwigs(wood, cones.bones ?? new Int32Array(0), skeleton, forWood - countTriangles(cones));
  const bark = colouredMesh('bark', smoothed(joinMeshes(wood, twigs)), list.materials, shading);
  // With no grain, not even the smallest leaf is thinned out.
  const grain = budget === Infinity ? 0 : DEFAULT_GRAIN;
  // With no budget, a spray of many leaves has a few triangles more than a single leaf has.
  const usual = LEAF_PIXELS.usual * Math.sqrt(Math.sqrt(section.foliage.spray));
  const leaves = finestWithin(budget - bark.indices.length / 3, { ...LEAF_PIXELS, usual }, (pixels) =>
    meshTree(leavesAlone, materials, evenDetail(pixels / sprayLength(section.foliage), grain)),
  );
  return [bark, colouredMesh('leaves', expand(leaves, pose), list.materials, shading)];
}

/** Searches by halving, on a scale of ratios. */
function finestWithin(
  budget: number,
  { least, usual, most }: typeof TREE_PIXELS,
  meshAt: (pixels: number) => Geometry,
): Geometry {
  if (budget === Infinity) return meshAt(usual);
  let [fits, overflows, best] = [least, most, meshAt(least)];
  while (overflows > 1.03 * fits) {
    const pixels = Math.sqrt(fits * overflows);
    const geometry = meshAt(pixels);
    if (countTriangles(geometry) <= budget) [fits, best] = [pixels, geometry];
    else overflows = pixels;
  }
  return best;
}

/** Turns the lines that stand for thin edges into three-sided tubes, thickest first. */
function meshTwigs(
  { lines, positions, paints }: Mesh,
  bones: Int32Array,
  { thickness, end }: Skeleton,
  budget: number,
): Mesh {
  const twigs = Array.from({ length: lines.length / 2 }, (_, line) => {
    const [from, to] = [0, 1].map((side) => read(vector(), positions, lines[2 * line + side]));
    const edge = edgeOf(bones[lines[2 * line + 1]]);
    const tip = firstDaughter(end, edge) < 0 ? 0 : thickness[edge + 1];
    return { from, to, base: thickness[edge], tip, paint: paints[lines[2 * line + 1]] };
  }).sort((a, b) => b.base - a.base);

  // Twigs of one thickness stay or go together, or some would be left hanging in the air.
  let spent = 0;
  const firstDropped = twigs.find(({ tip }) => {
    spent += tip > 0 ? 6 : 3;
    return spent > budget;
  });
  const builder = new MeshBuilder();
  for (const twig of twigs) if (twig.base > (firstDropped?.base ?? 0)) addTube(builder, twig);
  return builder.finish();
}

function addTube(builder: MeshBuilder, twig: { from: Vec3; to: Vec3; base: number; tip: number; paint: number }): void {
  const [axis, across, over, corner] = [vector(), vector(), vector(), vector()];
  vec3.normalize(axis, vec3.subtract(axis, twig.to, twig.from));
  vec3.cross(over, axis, perpendicular(across, axis));
  const ring = (centre: Vec3, diameter: number) =>
    [0, 1, 2].map((side) => {
      vec3.scaleAndAdd(corner, centre, across, (diameter / 2) * cos((TURN * side) / 3));
      vec3.scaleAndAdd(corner, corner, over, (diameter / 2) * sin((TURN * side) / 3));
      return builder.vertex(corner, twig.paint, 0, 0);
    });
  const [low, high] = [ring(twig.from, twig.base), ring(twig.to, twig.tip)];
  // At a pointed tip, half of each quad has no area, and is dropped later.
  for (const side of [0, 1, 2]) builder.faces.quad(low[side], low[(side + 1) % 3], high[(side + 1) % 3], high[side]);
}
