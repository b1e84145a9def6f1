#include light.glsl;
#include projection.glsl;
#include vertex.glsl;

flat out int v_surface;
out float v_depth;

#ifdef PAINTER
#include order.glsl;
flat out float v_place;
#endif

void main() {
  Vertex vertex = readVertex();
  vec3 view = toView(vertex.fromEye);
  gl_Position = vertex.isDropped ? NOWHERE : clipPosition(view);
  v_depth = 0.5 - view.z * u_depthScale;
  v_surface = lightSurface(materialOf(vertex.paint), vertex.paint, vertex.normal);
#ifdef PAINTER
  v_place = paintersPlace(vertex.group, vertex.anchor);
#endif
}
