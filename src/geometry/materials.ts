// A material is one word of a table, which says what all the facets made of it have in common:
//
//   bits 30–20   bits 19–14    bit 13   bit 12      bits 11–8      bits 7–0
//   snow line    snow's ramp   BARE     TWO_SIDED   translucency   ramp
//
// Translucency is the eighths of the sunlight on a facet's back that show on its front. A line that is not two-sided
// lies on a face, and is hidden with it. A facet takes the snow's ramp, if there is one, where the y of its packed normal is
// over the snow line.
import { PACKED_ONE } from './mesh.ts';

export const TRANSLUCENCY_SHIFT = 8;
export const TRANSLUCENCY_MASK = 15;
export const TWO_SIDED = 1 << 12;
/** No snow lies on it. */
export const BARE = 1 << 13;
export const SNOW_RAMP_SHIFT = 14;
export const SNOW_LINE_SHIFT = 20;

/** Bark, rock and walls. */
export const SOLID = 0;
/** Leaves, twigs and water. */
export const THIN = TWO_SIDED | (3 << TRANSLUCENCY_SHIFT);

export const translucencyOf = (material: number): number => (material >> TRANSLUCENCY_SHIFT) & TRANSLUCENCY_MASK;

/** Under snow of a depth from 0 to 1. */
export function snowedOn(material: number, ramp: number, depth: number): number {
  const line = Math.round(PACKED_ONE * (1 - Math.sqrt(depth) * 0.66));
  return material & BARE ? material : material | (ramp << SNOW_RAMP_SHIFT) | (line << SNOW_LINE_SHIFT);
}
