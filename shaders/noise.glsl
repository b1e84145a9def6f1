// The twin of src/software/noise.ts.
#include table.glsl;

uniform isampler2D u_noise;

int noiseAt(ivec2 point) {
  ivec2 texel = (point >> (32 - NOISE_BITS)) & (NOISE_SIDE - 1);
  ivec2 share = (point >> (24 - NOISE_BITS)) & 255;
  ivec4 corners = (ivec4(lookUp(u_noise, (texel.y << NOISE_BITS) | texel.x).r) >> ivec4(0, 8, 16, 24)) & 255;
  ivec2 rows = corners.xz * (256 - share.x) + corners.yw * share.x;
  return ((rows.x * (256 - share.y) + rows.y * share.y) >> 16) - 128;
}
