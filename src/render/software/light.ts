// Lambert plus ambient (§7.3.6). shaders/light.glsl is its twin.
import { SNOW_LINE_SHIFT, SNOW_RAMP_SHIFT, translucencyOf } from '../../geometry/materials.ts';
import { packedDot, packedY } from '../../geometry/mesh.ts';
import { ambientOf, directOf, lights, RAMP_MASK, SHADOW_BIAS_MASK, shaded } from '../../geometry/paint.ts';
import type { Light } from '../../world/sun.ts';
import { LIGHT_BITS } from '../../world/sun.ts';

/** Lights a paint, which is of this material, into a surface. */
export function lightSurface(light: Light, material: number, paint: number, normal: number): number {
  const facing = packedDot(normal, light.sun);
  const lambert = Math.max(facing, Math.imul(-facing, translucencyOf(material)) >> 3);
  const direct = Math.imul(directOf(paint), lambert) >> LIGHT_BITS;
  const ambient = Math.imul(ambientOf(paint), light.ambient + packedDot(normal, light.sky)) >> LIGHT_BITS;
  const snow = (material >> SNOW_RAMP_SHIFT) & RAMP_MASK;
  const ramp = snow > 0 && packedY(normal) > material >> SNOW_LINE_SHIFT ? snow : material & RAMP_MASK;
  return (paint & SHADOW_BIAS_MASK) | lights(Math.min(ambient, 255), Math.min(direct, 255)) | ramp;
}

/** Gives the word that a primitive leaves on the G-buffer, and the word of a darker or lighter part of it. */
export const LIGHTING = { light: lightSurface, shade: shaded };

export type Lighting = typeof LIGHTING;
