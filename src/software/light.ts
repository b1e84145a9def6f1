// Lambert plus ambient (§7.3.6). shaders/light.glsl is its twin.
import { packedDot } from '../mesh/mesh.ts';
import { ambientOf, directOf, RAMP_MASK } from '../mesh/paint.ts';
import { LIGHT_BITS, type Light, TRANSLUCENCY } from '../world/sun.ts';

/** Lights a paint into a surface. A sheet also shows some of the sunlight that falls on its back. */
export function lightSurface(light: Light, paint: number, normal: number, isSheet: boolean): number {
  const facing = packedDot(normal, light.sun);
  const lambert = Math.max(facing, isSheet ? (-facing * TRANSLUCENCY) >> 3 : 0);
  const direct = Math.imul(directOf(paint), lambert) >> LIGHT_BITS;
  const ambient = Math.imul(ambientOf(paint), light.ambient + packedDot(normal, light.sky)) >> LIGHT_BITS;
  return (paint & (0xff000000 | RAMP_MASK)) | (Math.min(ambient, 255) << 8) | (Math.min(direct, 255) << 16);
}
