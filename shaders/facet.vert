#include light.glsl;
#include projection.glsl;

layout(location = 0) in vec3 a_position;
layout(location = 1) in int a_paint;
layout(location = 2) in int a_normal;

uniform bool u_isSheet;

flat out int v_surface;
out float v_depth;

#ifdef PAINTER
#include order.glsl;
layout(location = 3) in int a_anchor;
layout(location = 4) in int a_group;
flat out float v_place;
#endif

void main() {
  vec3 view = toView(a_position);
  gl_Position = clipPosition(view);
  v_depth = 0.5 - view.z * u_depthScale;
  v_surface = lightSurface(a_paint, a_normal, u_isSheet);
#ifdef PAINTER
  v_place = paintersPlace(a_group, a_anchor, a_paint);
#endif
}
