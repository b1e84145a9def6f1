// The twin of src/models/tree/rig.ts.
#include table.glsl;

#ifdef POSED
uniform isampler2D u_pose;

vec4 poseRow(int row) {
  return intBitsToFloat(lookUp(u_pose, row));
}

vec3 posed(vec3 position, int bone) {
  vec4 end = poseRow(FLUTTERS + (bone >> SHARE_BITS));
  vec3 start = poseRow(int(end[POSE_PARENT])).xyz;
  return position + (start + (end.xyz - start) * (float(bone & WHOLE_SHARE) / float(WHOLE_SHARE)));
}
#else
vec3 posed(vec3 position, int bone) {
  return position;
}
#endif
