#define DEPTH_OF_VERTICES
#include projection.glsl;

in float v_depth;

float facetDepth() {
#ifdef ZERO_TO_ONE
  return gl_FragCoord.z;
#else
  // In perspective, depth is in proportion to 1/w, which GL has already interpolated.
  return u_perspective ? u_depthScale * gl_FragCoord.w : v_depth;
#endif
}
