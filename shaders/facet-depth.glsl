#define DEPTH_OF_VERTICES
#include projection.glsl;

in float v_depth;

// In perspective, depth is in proportion to 1/w, which GL has already interpolated. gl_FragCoord.z would not do: on
// Direct3D, ANGLE may compute it without regard to clip control.
float facetDepth() {
  return u_perspective ? u_depthScale * gl_FragCoord.w : v_depth;
}
