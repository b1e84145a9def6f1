// What every fragment of the visibility pass leaves behind: the twin of src/render/software/g-buffer.ts.

#ifdef PAINTER
flat in float v_place;
#endif

layout(location = 0) out ivec2 o_surfaceAndDepth;

void emit(int surface, float depth) {
  o_surfaceAndDepth = ivec2(surface, floatBitsToInt(depth));
#ifdef PAINTER
  if (v_place < 0.0) discard;
  gl_FragDepth = v_place;
#else
  gl_FragDepth = depth;
#endif
}
