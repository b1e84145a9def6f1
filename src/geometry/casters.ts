// What the sun sees of a tree (§7.3.7): the wood as rectangles and triangles that face it, the leaves as rectangles.
// Only a Z-buffer draws them, so they need no order and no light.

import type { Vec3 } from '../core/vector.ts';
import { type Blade, buildBlade } from '../models/leaf/blade.ts';
import { type Foliage, leafLength } from '../models/leaf/foliage.ts';
import { edgeOf } from '../models/tree/rig.ts';
import { firstDaughter, secondDaughter } from '../models/tree/skeleton.ts';
import { MeshBuilder } from './builder.ts';
import { FlatWood } from './flat.ts';
import type { Geometry } from './geometry.ts';
import { enlargementOf } from './leaves.ts';
import { allocateOrgans, type Organs, oneShape } from './organs.ts';
import { TemplateBuilder } from './template.ts';
import type { Tree } from './tree.ts';

/** Twigs thinner than this many texels cast no shadow: as whole texels they would cast far too much. */
const FAINTEST = { bare: 0.25, leafy: 1 };
/** Leaves shorter than this many texels are thinned out, and the rest enlarged to it. */
const GRAIN = 3;

/** With `thesis`, every twig and every leaf is kept, however small. */
export function meshCasters(tree: Tree, toSun: Vec3, texelsPerMetre: number, thesis: boolean): Geometry {
  const builder = new MeshBuilder();
  addWood(builder, tree, toSun, texelsPerMetre, thesis);
  const kite = buildBlade(tree.spray.leaf, tree.spray.seed, 0);
  const organs = leafCasters(tree.foliage, kite, thesis ? Infinity : texelsPerMetre / GRAIN);
  return { mesh: builder.finish(0), organs, bones: builder.finishBones() };
}

function addWood(builder: MeshBuilder, { skeleton, foliage, bark }: Tree, facing: Vec3, scale: number, all: boolean) {
  const { end } = skeleton;
  const bearsLeaves = new Uint8Array(end.length);
  for (let leaf = 0; leaf < foliage.count; leaf++) bearsLeaves[edgeOf(foliage.bone[leaf])] = 1;
  const wood = new FlatWood(builder, skeleton, {
    style: 'filled',
    facing,
    scale,
    shows: (edge, texels) => all || texels >= (bearsLeaves[edge] ? FAINTEST.leafy : FAINTEST.bare),
    materialOf: () => 0,
    bark,
  });
  for (let node = 0; node < end.length; node++) {
    const first = firstDaughter(end, node);
    if (first >= 0) wood.addBranchement(0, node, first, secondDaughter(end, node));
  }
}

/** Each rectangle has the kite's length and area. */
function leafCasters(foliage: Foliage, kite: Blade, grainsPerMetre: number): Organs {
  const [, foot, halfKite] = kite.points;
  const side = halfKite / 2;
  const corners: Vec3[] = [
    [side, foot, 0],
    [-side, foot, 0],
    [-side, 1, 0],
    [side, 1, 0],
  ];
  const rectangle = new TemplateBuilder().polygon(corners, 0).finish();
  const enlargementAt = (leaf: number) => enlargementOf(leafLength(foliage, leaf) * grainsPerMetre, foliage.rank[leaf]);
  let count = 0;
  for (let leaf = 0; leaf < foliage.count; leaf++) if (enlargementAt(leaf) > 0) count++;
  const organs = allocateOrgans(foliage, oneShape(rectangle), [count]);
  for (let leaf = 0, copy = 0; leaf < foliage.count; leaf++) {
    const enlargement = enlargementAt(leaf);
    if (enlargement === 0) continue;
    organs.frameOf[copy] = leaf;
    organs.enlargements[copy++] = enlargement;
  }
  return organs;
}
