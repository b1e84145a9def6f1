// A facet's vertex: one of a mesh, or with ORGAN one of a template in a run of copies.
#include projection.glsl;
#include rig.glsl;

struct Vertex {
  vec3 fromEye;
  int paint;
  int normal;
  int anchor;
  int group;
  bool isDropped;
};

#ifdef ORGAN
#include organ.glsl;

// See src/render/webgl2/organ-buffers.ts.
layout(location = POSITION_ATTRIBUTE) in vec4 a_corner;

uniform int u_firstCopy;
uniform int u_lastCopy;
uniform int u_perRun;

Vertex readVertex() {
  int copy = u_firstCopy + gl_InstanceID * u_perRun + (int(a_corner.w) >> RUN_SHIFT);
  Organ organ = organAt(min(copy, u_lastCopy));
  int paint = shaded(organ.paint, int(a_corner.w) & ((1 << RUN_SHIFT) - 1));
  return Vertex(placeOrgan(organ, a_corner.xyz), paint, organ.normal, organ.anchor, organ.group, copy > u_lastCopy);
}
#else
layout(location = POSITION_ATTRIBUTE) in vec3 a_position;
layout(location = PAINT_ATTRIBUTE) in int a_paint;
layout(location = NORMAL_ATTRIBUTE) in int a_normal;
layout(location = BONE_ATTRIBUTE) in int a_bone;
#ifdef PAINTER
layout(location = ANCHOR_ATTRIBUTE) in int a_anchor;
layout(location = GROUP_ATTRIBUTE) in int a_group;
#else
const int a_anchor = 0;
const int a_group = 0;
#endif

Vertex readVertex() {
  return Vertex(posed(a_position, a_bone) - u_eye, a_paint, a_normal, a_anchor, a_group, false);
}
#endif
