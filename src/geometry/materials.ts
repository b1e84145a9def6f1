// A material is one word of a table, which says what all the facets made of it have in common:
//
//   bit 12      bits 11–8      bits 7–0
//   TWO_SIDED   translucency   ramp
//
// Translucency is the eighths of the sunlight on a facet's back that show on its front. A line that is not two-sided
// lies on a face, and is hidden with it.

export const TRANSLUCENCY_SHIFT = 8;
export const TRANSLUCENCY_MASK = 15;
export const TWO_SIDED = 1 << 12;

/** Bark, rock and walls. */
export const SOLID = 0;
/** Leaves, twigs and water. */
export const THIN = TWO_SIDED | (3 << TRANSLUCENCY_SHIFT);

export const translucencyOf = (material: number): number => (material >> TRANSLUCENCY_SHIFT) & TRANSLUCENCY_MASK;
