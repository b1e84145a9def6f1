// The twin of src/render/software/noise.ts.
#include table.glsl;

uniform isampler2D u_noise;

int noiseAt(ivec2 point) {
  ivec2 texel = (point >> TEXEL_SHIFT) & (NOISE_SIDE - 1);
  ivec2 share = (point >> BLEND_SHIFT) & (BLEND_ONE - 1);
  ivec4 corners = (ivec4(lookUp(u_noise, (texel.y << NOISE_BITS) | texel.x).r) >> ivec4(0, 8, 16, 24)) & 255;
  ivec2 rows = corners.xz * (BLEND_ONE - share.x) + corners.yw * share.x;
  return ((rows.x * (BLEND_ONE - share.y) + rows.y * share.y) >> (2 * BLEND_BITS)) - NOISE_MEAN;
}

// See `flowOf` in src/world/sky.ts.
uniform ivec4 u_flow;
uniform ivec2 u_flowWeights;

int cloudAt(ivec2 point) {
  int first = noiseAt(point + u_flow.xy);
#ifdef FLOWING
  return (first * u_flowWeights.x + noiseAt(point + u_flow.zw) * u_flowWeights.y) >> 8;
#else
  return first;
#endif
}
