// A facet as the sun sees it. Only its depth counts, and GL's own interpolation gives that.
#include projection.glsl;

layout(location = POSITION_ATTRIBUTE) in vec3 a_position;

void main() {
  vec3 view = toView(a_position);
  gl_Position = vec4(snappedPixels(view) / u_halfSize, 2.0 * depthAt(view.z) - 1.0, 1.0);
}
