#include light.glsl;
#include projection.glsl;

layout(location = POSITION_ATTRIBUTE) in vec3 a_position;
layout(location = PAINT_ATTRIBUTE) in int a_paint;
layout(location = NORMAL_ATTRIBUTE) in int a_normal;

// Ambient light, direct light, slope, and how wooded the ground is.
out vec4 v_ground;
out float v_depth;
// The kind of water, or 0.
flat out int v_water;

#ifdef ORIENTED
// The x and z of the packed normal.
out vec2 v_facing;
#endif

void main() {
  vec3 view = toView(a_position - u_eye);
  gl_Position = clipPosition(view);
  v_depth = 0.5 - view.z * u_depthScale;
  int surface = lightSurface(SOLID, a_paint, a_normal);
  v_water = a_paint & MATERIAL_MASK;
  vec2 facing = vec2(unpacked(a_normal).xz);
  float slope = length(facing) * (float(SLOPE_STEPS) / float(PACKED_ONE));
  v_ground = vec4(ambientOf(surface), directOf(surface), slope, shadowBiasOf(a_paint));
#ifdef ORIENTED
  v_facing = facing;
#endif
}
