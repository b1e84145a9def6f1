// The twin of src/render/software/cards.ts. As a CASTER it leaves only a depth.
#include light.glsl;
#include fragment.glsl;

uniform isampler2D u_atlas;

flat in ivec3 v_image;
flat in ivec3 v_u;
flat in ivec3 v_v;
flat in vec4 v_depth;
#ifndef CASTER
flat in ivec4 v_light;
#endif

int normalOfRelief(int relief) {
  ivec3 bytes = (ivec3(relief) >> (RELIEF_BITS * ivec3(0, 1, 2))) & ((1 << RELIEF_BITS) - 1);
  ivec3 fields = bytes << (PACKED_BITS * ivec3(1, 2, 3) - RELIEF_BITS);
  return fields.x | fields.y | fields.z;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) - unpaired(v_image.x);
  ivec2 place = ivec2(v_u.x + pixel.x * v_u.y + pixel.y * v_u.z, v_v.x + pixel.x * v_v.y + pixel.y * v_v.z) >> TEXEL_BITS;
  ivec2 size = unpaired(v_image.z);
  ivec2 inside = clamp(place, ivec2(0), size - 1);
  ivec4 texel = lookUp(u_atlas, v_image.y + inside.y * size.x + inside.x);
  int paint = texel[TEXEL_PAINT];
  int relief = texel[TEXEL_RELIEF];
  // The image's background is keyed out.
  if (paint == 0 || place != inside) discard;
  float depth = v_depth.x + dot(vec3(pixel, relief >> RELIEF_DEPTH_SHIFT), v_depth.yzw);
#ifdef CASTER
  emit(0, depth);
#else
  ivec3 sun = (v_light.xyz << PAIR_BITS) >> PAIR_BITS;
  ivec3 sky = v_light.xyz >> PAIR_BITS;
  emit(lightSurface(sun, sky, v_light.w, materialOf(paint), paint, normalOfRelief(relief)), depth);
#endif
}
