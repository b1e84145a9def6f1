// A tree image as a rectangular facet. Its words are those of src/world/images.ts.
#include packed.glsl;
#include projection.glsl;
#include table.glsl;

layout(location = 0) in int a_vertex;

uniform isampler2D u_cards;

// The card's first pixel, its image's first texel, and its image's size.
flat out ivec3 v_image;
// Each is a value at the first pixel, then its steps across and down.
flat out ivec3 v_u;
flat out ivec3 v_v;
// The same, then the step of a texel's own depth.
flat out vec4 v_depth;
#ifndef CASTER
flat out ivec4 v_light;
#endif

const bvec2 IS_FAR_CORNER[6] = bvec2[](bvec2(0, 0), bvec2(1, 0), bvec2(0, 1), bvec2(0, 1), bvec2(1, 0), bvec2(1, 1));

void main() {
  RECORD(card, u_cards, CARD_WORDS, a_vertex / 6);
  v_image = ivec3(WORD(card, CARD_FROM), WORD(card, CARD_START), WORD(card, CARD_SIZE));
  v_u = ivec3(WORD(card, CARD_U), WORD(card, CARD_U_X), WORD(card, CARD_U_Y));
  v_v = ivec3(WORD(card, CARD_V), WORD(card, CARD_V_X), WORD(card, CARD_V_Y));
  v_depth = vec4(FLOAT(card, CARD_DEPTH), FLOAT(card, CARD_DEPTH_X), FLOAT(card, CARD_DEPTH_Y), FLOAT(card, CARD_DEPTH_STEP));
#ifndef CASTER
  v_light = ivec4(WORD(card, CARD_LIGHT), WORD(card, CARD_LIGHT + 1), WORD(card, CARD_LIGHT + 2), WORD(card, CARD_AMBIENT));
#endif
  vec2 from = vec2(unpaired(WORD(card, CARD_FROM)));
  vec2 to = vec2(unpaired(WORD(card, CARD_TO)));
  gl_Position = clipPositionOfPixel(mix(from, to, IS_FAR_CORNER[a_vertex % 6]));
}
