// What the sun sees of a tree (§7.3.7): the wood as rectangles and triangles that face it, the leaves as rectangles.
// Only a Z-buffer draws them, so they need no order and no light.

import { type Blade, buildBlade } from '../leaf/blade.ts';
import { type Foliage, leafLength } from '../leaf/foliage.ts';
import type { Vec3 } from '../math/vector.ts';
import { firstDaughter, secondDaughter } from '../tree/skeleton.ts';
import { MeshBuilder } from './builder.ts';
import { FlatWood } from './flat.ts';
import type { Geometry } from './geometry.ts';
import { enlargementOf } from './leaves.ts';
import type { Tree } from './tree.ts';

/** Twigs thinner than this many texels cast no shadow: as whole texels they would cast far too much. */
const FAINTEST = { bare: 0.25, leafy: 1 };
/** Leaves shorter than this many texels are thinned out, and the rest enlarged to it. */
const GRAIN = 3;

/** With `thesis`, every twig and every leaf is kept, however small. */
export function meshCasters(tree: Tree, toSun: Vec3, texelsPerMetre: number, thesis: boolean): Geometry {
  const builder = new MeshBuilder();
  addWood(builder, tree, toSun, texelsPerMetre, thesis);
  addLeaves(builder, tree.foliage, buildBlade(tree.leaf, tree.seed, 0), thesis ? Infinity : texelsPerMetre / GRAIN);
  return { mesh: builder.finish(0) };
}

function addWood(builder: MeshBuilder, { skeleton, foliage, bark }: Tree, facing: Vec3, scale: number, all: boolean) {
  const { end } = skeleton;
  const bearsLeaves = new Uint8Array(end.length);
  for (let leaf = 0; leaf < foliage.count; leaf++) bearsLeaves[foliage.node[leaf]] = 1;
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
function addLeaves(builder: MeshBuilder, foliage: Foliage, kite: Blade, grainsPerMetre: number): void {
  const { count, origin, along, across, rank } = foliage;
  const [, foot, halfKite] = kite.points;
  builder.expect(builder.vertexCount + 4 * count, builder.sheets, builder.sheets.length + 6 * count);
  const { positions, sheets } = builder;
  for (let leaf = 0; leaf < count; leaf++) {
    const enlargement = enlargementOf(leafLength(foliage, leaf) * grainsPerMetre, rank[leaf]);
    if (enlargement === 0) continue;
    const first = builder.allocate(4);
    for (let from = 3 * leaf, to = 3 * first; from < 3 * leaf + 3; from++, to++) {
      const side = 0.5 * halfKite * enlargement * across[from];
      const base = origin[from] + (0.5 + (foot - 0.5) * enlargement) * along[from];
      const tip = origin[from] + (0.5 + 0.5 * enlargement) * along[from];
      positions[to] = base + side;
      positions[to + 3] = base - side;
      positions[to + 6] = tip - side;
      positions[to + 9] = tip + side;
    }
    sheets.quad(first + 1, first + 2, first + 3, first);
  }
}
