#define DEPTH_OF_VERTICES
#include fragment.glsl;
#include table.glsl;

uniform usampler2D u_masks;

flat in ivec4 v_tones;
flat in vec3 v_middle;
flat in vec4 v_toMask;

void main() {
  vec2 offset = gl_FragCoord.xy - v_middle.xy;
  vec2 place = offset.x * v_toMask.xy + offset.y * v_toMask.zw + 0.5 * float(MASK_SIDE);
  // The mask's border is empty.
  ivec2 texel = ivec2(clamp(place, 0.0, float(MASK_SIDE - 1)));
  int tone = lookUpByte(u_masks, (v_tones.w + texel.y) * MASK_SIDE + texel.x);
  if (tone == 0) discard;
  emit(tone == 1 ? v_tones.x : tone == 2 ? v_tones.y : v_tones.z, v_middle.z);
}
