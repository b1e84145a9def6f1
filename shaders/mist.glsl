// The twin of `MistVolume.at` in src/render/software/mist.ts.
//
// A ray's sums are the bytes of two texels, `columns` apart. The last slice of the first is the first of the second.
#include projection.glsl;

// See `MistPass` in src/world/air.ts.
struct Mist {
  int columns;
  mat4x3 toWorld;
  float start;
  float middle;
  float finePerMetre;
  float inShadow;
  int samples;
  float mirror;
  vec2 upward;
};

uniform Mist u_mist;
uniform isampler2D u_mistSums;

const int TEXEL_SLICES = SLICES / 2;

int sumBetween(ivec2 texel, int slice, int beyond) {
  ivec4 words = texelFetch(u_mistSums, texel, 0);
  ivec2 slices = ivec2(slice, slice + 1);
  ivec2 chosen = ivec2(slices.x < 8 ? (slices.x < 4 ? words.x : words.y) : (slices.x < 12 ? words.z : words.w),
    slices.y < 8 ? (slices.y < 4 ? words.x : words.y) : (slices.y < 12 ? words.z : words.w));
  ivec2 sums = (chosen >> ((slices & 3) << 3)) & 255;
  return sums.x * ((1 << SLICE_BITS) - beyond) + sums.y * beyond;
}

int mistAt(ivec2 pixel, float depth) {
  const int LAST = (SLICES - 1) << SLICE_BITS;
  float root = sqrt(max(distanceAt(max(depth, 1e-20)) - u_mist.start, 0.0) / u_mist.middle);
  float slice = float(SLICES + SKIPPED_SLICES) * (1.0 - 1.0 / (1.0 + root)) - float(SKIPPED_SLICES);
  int place = depth > 0.0 ? clamp(int(slice * float(1 << SLICE_BITS)), 0, LAST) : LAST;
  int part = int(place >= TEXEL_SLICES << SLICE_BITS);
  int first = min((place >> SLICE_BITS) - part * TEXEL_SLICES, TEXEL_SLICES - 1);
  int beyond = place - ((first + part * TEXEL_SLICES) << SLICE_BITS);
  ivec2 ray = (pixel >> MIST_BITS) + ivec2(part * u_mist.columns, 0);
  ivec2 share = pixel & (MIST_CELL - 1);
  int above = sumBetween(ray, first, beyond) * (MIST_CELL - share.x) + sumBetween(ray + ivec2(1, 0), first, beyond) * share.x;
  int below = sumBetween(ray + ivec2(0, 1), first, beyond) * (MIST_CELL - share.x) + sumBetween(ray + 1, first, beyond) * share.x;
  return (above * (MIST_CELL - share.y) + below * share.y) >> (2 * MIST_BITS + SLICE_BITS);
}
