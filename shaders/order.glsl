// A facet's place in the painter's order: its group's rank, then its mean depth within the group. Written as the
// fragment's depth, it lets the depth test paint in that order without any sorting. See src/world/order.ts.
#include packed.glsl;
#include table.glsl;

// Per group: twice its rank, plus 1 for a back cone; negative if it is not painted.
uniform isampler2D u_ranks;
uniform ivec3 u_towardEye;
uniform int u_depthBits;

// Negative for a facet that is not painted.
float paintersPlace(int group, int anchor) {
  int rank = lookUp(u_ranks, group).r;
  if (rank < 0 || ((rank & 1) == 1 && (anchor & COMMON) != 0)) return -1.0;
  int nearness = (packedDot(anchor, u_towardEye) + (1 << (ANCHOR_BITS - 1))) >> (ANCHOR_BITS - u_depthBits);
  return float(((rank >> 1) << u_depthBits) + nearness) / float(1 << ORDER_BITS);
}
