// A facet as the sun sees it. Only its depth counts, and GL's own interpolation gives that.
#include packed.glsl;
#include projection.glsl;
#include vertex.glsl;

void main() {
  Vertex vertex = readVertex();
  vec3 view = toView(vertex.fromEye);
  gl_Position = vertex.isDropped ? NOWHERE : clipPosition(view);
}
