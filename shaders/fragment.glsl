// What every fragment of the visibility pass leaves behind: the twin of src/render/software/g-buffer.ts.
#include depth-buffer.glsl;

#ifdef PAINTER
flat in float v_place;
#endif

layout(location = 0) out ivec2 o_surfaceAndDepth;

// A shader that writes its own depth must run before the depth test, and so runs for hidden fragments too. One whose
// depth is that of its vertices defines DEPTH_OF_VERTICES, and need not write it if GL's is as precise.
void emit(int surface, float depth) {
  o_surfaceAndDepth = ivec2(surface, floatBitsToInt(depth));
#ifdef PAINTER
  gl_FragDepth = v_place;
#elif !defined(DEPTH_OF_VERTICES) || !defined(ZERO_TO_ONE)
  gl_FragDepth = buffered(depth);
#endif
}
