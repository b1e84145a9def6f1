// The sky and the ground plane, for each four pixels of a row: the twin of `sampleNoise` in
// src/render/software/backdrop.ts, and of `sampleClouds` and `lightAt` in sky.ts.
#include sky.glsl;

// See `backdropAt` in shade.frag.
out ivec4 o_backdrop;

int skyLightAt(ivec2 pixel) {
  ivec4 words = wordsAround(ROW_SKY, pixel.y);
  vec4 floats = intBitsToFloat(words);
  float right = u_perspective ? (float(pixel.x + NOISE_STRIDE / 2) - u_halfSize.x) / u_focal.x : 0.0;
  float gap = 1.0 - (floats[ROW_TOWARD % 4] + right * u_sky.rightward) / sqrt(floats[ROW_LENGTH % 4] + right * right);
  float share = floats[ROW_GLOW % 4] / (1.0 + gap * float(WIDE_FALL)) + u_sky.halo / (1.0 + gap * float(HALO_FALL));
  return words[ROW_SKY % 4] + int(float(FULL_LIGHT - words[ROW_SKY % 4]) * min(share, 1.0));
}

int backdropNoiseAt(ivec2 point, bool isSky) {
#ifdef FLOWING
  return isSky ? cloudAt(point) : noiseAt(point);
#else
  return noiseAt(isSky ? point + u_flow.xy : point);
#endif
}

// `here` holds the noise at the two points.
ivec2 cloudsAt(ivec4 points, ivec2 here, int gain, int fog) {
  ivec2 density = fog + ((here * gain) >> GAIN_BITS);
  if (u_sky.cloudRamp == 0 || max(density.x, density.y) <= 0) return density;
  ivec2 beyond = ivec2(cloudAt(points.xy + u_sky.lightward), cloudAt(points.zw + u_sky.lightward));
  ivec2 slope = ((beyond - here) * gain) >> GAIN_BITS;
  ivec2 shade = max(slope * SHADE_BY_SLOPE + (density - THICK_CLOUD) * SHADE_BY_THICKNESS, 0) >> 8;
  ivec2 body = min(density, FULL_FOG);
  return body + ((((shade * u_sky.cloudShade) >> 8) * max(body, 0)) >> 10);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) << ivec2(STRIDE_BITS, 0);
  ivec4 row[2] = ivec4[](wordsAround(0, pixel.y), wordsAround(4, pixel.y));
  bool isSky = FLOAT(row, ROW_DEPTH) == float(NO_GROUND);
  ivec2 perPixel = ivec2(WORD(row, ROW_STEP_U), WORD(row, ROW_STEP_V));
  ivec2 point = ivec2(WORD(row, ROW_U), WORD(row, ROW_V)) + perPixel * pixel.x;
  ivec4 points = ivec4(point, point + perPixel * NOISE_STRIDE);
  ivec2 noise = ivec2(backdropNoiseAt(points.xy, isSky), backdropNoiseAt(points.zw, isSky));
  int gain = WORD(row, ROW_GAIN);
  ivec2 ends = isSky ? cloudsAt(points, noise, gain, WORD(row, ROW_FOG)) : WORD(row, ROW_LIGHT) + ((noise * gain) >> GAIN_BITS);
  o_backdrop = ivec4(WORD(row, ROW_DEPTH), pair(ends), pair(noise), pair(ivec2(WORD(row, ROW_FOG), skyLightAt(pixel))));
}
