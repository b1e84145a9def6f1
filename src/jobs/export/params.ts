import * as z from 'zod/mini';

const budget = z.int().check(z.gte(100), z.lte(10_000_000));

export const modelSchema = z.strictObject({
  /** The most triangles in one tree, whether it stands alone or in a forest. */
  triangles: z.optional(budget),
  /** Bark textures, cards of leafy twigs, and the wind's data. */
  textured: z.optional(z.boolean()),
  /** The same, with coarse textures in the scene's palette. */
  paletted: z.optional(z.boolean()),
  /** The most triangles in each level of detail of a lone tree. An impostor follows the last. */
  lods: z.optional(
    z.array(budget).check(
      z.minLength(1),
      z.maxLength(8),
      z.refine(
        (budgets) => budgets.every((own, at) => at === 0 || own < budgets[at - 1]),
        'expected the largest first',
      ),
    ),
  ),
  /** Add a convex shape round a lone tree's trunk, named as Godot expects. */
  collider: z.optional(z.boolean()),
  /** What a lone tree's nodes are named after. */
  name: z.optional(z.string().check(z.minLength(1))),
});

export const glbSchema = z.extend(modelSchema, {
  /** Write a forest with EXT_mesh_gpu_instancing. */
  instanced: z.optional(z.boolean()),
});

export const heightmapSchema = z.strictObject({
  /** Samples along a side. By default, the least power of two, plus one, that is as fine as the map. */
  side: z.optional(z.int().check(z.gte(2), z.lte(4097))),
  /** Also write splat maps, a water mask, a colour map and the list of trees. */
  maps: z.optional(z.boolean()),
});

export type ModelOptions = z.input<typeof modelSchema>;
export type GlbOptions = z.input<typeof glbSchema>;
export type HeightmapOptions = z.input<typeof heightmapSchema>;
