import { type Blade, type BladeDetail, buildBlade } from '../leaf/blade.ts';
import type { Foliage } from '../leaf/foliage.ts';
import type { LeafParams } from '../leaf/params.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Skeleton } from '../tree/skeleton.ts';
import { MeshBuilder } from './builder.ts';
import { type Detail, evenDetail } from './detail.ts';
import { FlatWood } from './flat.ts';
import { meshBranchements } from './hierarchy.ts';
import { Leaves } from './leaves.ts';
import { type TreeRamps, WoodLook } from './look.ts';
import { LEAVES, type Mesh } from './mesh.ts';
import { GROUND_RAMP } from './paint.ts';
import type { BarkParams, DrawingParams } from './params.ts';
import { Wood } from './wood.ts';

/** A tree that is ready to be meshed. */
export interface Tree {
  skeleton: Skeleton;
  foliage: Foliage;
  leaf: LeafParams;
  bark: BarkParams;
  drawing: DrawingParams;
  seed: number;
}

export const isSolid = ({ style }: DrawingParams): boolean => style === 'branchements' || style === 'cones';

export function meshTree(tree: Tree, ramps: TreeRamps, detail: Detail): Mesh {
  const { skeleton, foliage, drawing, bark } = tree;
  const look = new WoodLook(skeleton, drawing, bark, ramps, foliage);
  const rampOf = (edge: number) => look.rampOf(edge);
  return meshBranchements(skeleton, (builder) => ({
    wood: isSolid(drawing)
      ? new Wood(builder, skeleton, look, detail)
      : new FlatWood(builder, skeleton, {
          style: drawing.style,
          facing: [0, 0, 1],
          scale: detail.scale,
          shows: () => true,
          rampOf,
          bark,
        }),
    leaves: new Leaves(builder, foliage, (level) => buildBlade(tree.leaf, tree.seed, level), ramps.leaves, detail),
  })).finish();
}

/** Twigs thinner than this many texels cast no shadow: as whole texels they would cast far too much. */
const FAINTEST_CASTER = { bare: 0.25, leafy: 1 };

/**
 * What the sun sees of a tree (§7.3.7): the wood as rectangles and triangles that face it, the leaves as rectangles.
 * With `thesis`, every twig and every leaf is kept, however small.
 */
export function meshCasters(tree: Tree, toSun: Vec3, texelsPerMetre: number, thesis: boolean): Mesh {
  const { skeleton, foliage, bark } = tree;
  const rectangle = rectangleOf(buildBlade(tree.leaf, tree.seed, 0));
  const rampOf = () => GROUND_RAMP;
  const bearsLeaves = new Uint8Array(skeleton.parent.length);
  for (let leaf = 0; leaf < foliage.count; leaf++) bearsLeaves[foliage.node[leaf]] = 1;
  return meshBranchements(skeleton, (builder) => ({
    wood: new FlatWood(builder, skeleton, {
      style: 'filled',
      facing: toSun,
      scale: texelsPerMetre,
      shows: (edge, texels) => thesis || texels >= (bearsLeaves[edge] ? FAINTEST_CASTER.leafy : FAINTEST_CASTER.bare),
      rampOf,
      bark,
    }),
    leaves: new Leaves(builder, foliage, () => rectangle, [], { ...evenDetail(texelsPerMetre, 3), thesis }),
  })).finish(0);
}

/** The reference leaf alone, in full detail, one metre long, standing on the origin and facing +Z. */
export function meshLeaf(leaf: LeafParams, seed: number, ramp: number): Mesh {
  const origin = new Float32Array(3);
  const foliage: Foliage = {
    count: 1,
    node: Uint32Array.of(0),
    origin,
    along: Float32Array.of(0, 1, 0),
    across: Float32Array.of(1, 0, 0),
    normal: Float32Array.of(0, 0, 1),
    exposure: Float32Array.of(1),
    tint: Uint8Array.of(0),
    rank: Float32Array.of(0),
    woodExposure: Float32Array.of(1),
  };
  const builder = new MeshBuilder();
  const bladeOf = (level: BladeDetail) => buildBlade(leaf, seed, level);
  new Leaves(builder, foliage, bladeOf, [ramp], evenDetail(1e6)).addBranchement(LEAVES, 0, 0, -1, origin);
  return builder.finish();
}

/** The rectangle with a kite's length and area. */
function rectangleOf({ points }: Blade): Blade {
  const halfWidth = Math.max(...points.filter((_, i) => i % 2 === 0).map(Math.abs)) / 2;
  const foot = Math.min(...points.filter((_, i) => i % 2 === 1));
  return {
    points: Float32Array.of(-halfWidth, foot, halfWidth, foot, halfWidth, 1, -halfWidth, 1),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
    zone: Float32Array.of(0.5, 0.5),
    veins: new Float32Array(0),
  };
}
