#include light.glsl;
#include projection.glsl;

layout(location = POSITION_ATTRIBUTE) in vec3 a_position;
layout(location = PAINT_ATTRIBUTE) in int a_paint;
layout(location = NORMAL_ATTRIBUTE) in int a_normal;

flat out int v_surface;
out float v_depth;

#ifdef PAINTER
#include order.glsl;
layout(location = ANCHOR_ATTRIBUTE) in int a_anchor;
layout(location = GROUP_ATTRIBUTE) in int a_group;
flat out float v_place;
#endif

void main() {
  vec3 view = toView(a_position);
  gl_Position = clipPosition(view);
  v_depth = 0.5 - view.z * u_depthScale;
  v_surface = lightSurface(materialOf(a_paint), a_paint, a_normal);
#ifdef PAINTER
  v_place = paintersPlace(a_group, a_anchor);
#endif
}
