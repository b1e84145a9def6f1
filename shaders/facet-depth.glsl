#include projection.glsl;

in float v_depth;

// In perspective, depth is in proportion to 1/w, which GL has already interpolated.
float facetDepth() {
  return u_perspective ? u_depthScale * gl_FragCoord.w : v_depth;
}
