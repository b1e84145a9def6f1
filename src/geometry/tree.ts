import type { Foliage } from '../models/leaf/foliage.ts';
import type { LeafParams } from '../models/leaf/params.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';
import { LEAVES } from './branch-order.ts';
import { MeshBuilder } from './builder.ts';
import { type Detail, evenDetail } from './detail.ts';
import { FlatWood } from './flat.ts';
import type { Geometry } from './geometry.ts';
import { meshBranchements } from './hierarchy.ts';
import { Leaves } from './leaves.ts';
import type { TreeMaterials } from './look.ts';
import { WoodLook } from './look.ts';
import { oneShape, templateAt } from './organs.ts';
import type { BarkParams, DrawingParams } from './params.ts';
import type { SprayShape } from './sprays.ts';
import { Wood } from './wood.ts';

/** A tree that is ready to be meshed. */
export interface Tree {
  skeleton: Skeleton;
  foliage: Foliage;
  spray: SprayShape;
  bark: BarkParams;
  drawing: DrawingParams;
}

export const isSolid = ({ style }: DrawingParams): boolean => style === 'branchements' || style === 'cones';

export function meshTree(tree: Tree, materials: TreeMaterials, detail: Detail): Geometry {
  const { skeleton, foliage, drawing, bark } = tree;
  const look = new WoodLook(skeleton, drawing, bark, materials, foliage);
  const { builder, leaves } = meshBranchements(skeleton, (builder) => ({
    wood: isSolid(drawing)
      ? new Wood(builder, skeleton, look, detail)
      : new FlatWood(builder, skeleton, {
          style: drawing.style,
          facing: [0, 0, 1],
          scale: detail.scale,
          shows: () => true,
          materialOf: (edge) => look.twigMaterial(edge),
          bark,
        }),
    leaves: new Leaves(builder, tree, materials.leaves, detail),
  }));
  return { mesh: builder.finish(), organs: leaves.organs, bones: builder.finishBones(), order: builder.finishOrder() };
}

/** The reference leaf alone, in full detail, one metre long, standing on the origin and facing +Z. */
export function meshLeaf(leaf: LeafParams, seed: number, material: number): Geometry {
  const origin = new Float32Array(3);
  const foliage: Foliage = {
    count: 1,
    fruitTint: -1,
    bone: Int32Array.of(0),
    flutter: Uint8Array.of(0),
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
  const leaves = new Leaves(
    builder,
    { foliage, spray: { leaf, leaves: 1, depth: 0, seed } },
    [material],
    evenDetail(1e6),
  );
  leaves.addBranchement(LEAVES, 0, 0, -1, origin);
  const organs = { ...leaves.organs, ...oneShape(templateAt(leaves.organs, 0, Infinity)), uses: [1] };
  return { mesh: builder.finish(), organs, order: builder.finishOrder() };
}
