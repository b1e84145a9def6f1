// Quantises each pixel's light to the palette: the twin of src/render/software/shade.ts.
#include mist.glsl;
#include precipitation.glsl;
#include shadow.glsl;
#include sunshade.glsl;
#include water.glsl;

uniform isampler2D u_gBuffer;
uniform usampler2D u_shadeTable;
uniform usampler2D u_overlays;
uniform float u_haze;
// Only a landscape's surfaces fade.
uniform bool u_hazy;
uniform int u_groundSunlight;
// See `Backdrop` in src/world/backdrop.ts.
uniform int u_groundRamp;
uniform int u_snowRamp;
uniform int u_snowLine;

// The palette index, then the two bytes of the tone.
out vec4 o_indexAndTone;

int fogAt(float depth) {
  return max(0, int(float(FULL_FOG + CLEAR_FOG) / (1.0 + depth * u_haze)) - CLEAR_FOG);
}

int backdropNoiseAt(ivec2 point, bool isSky) {
#ifdef FLOWING
  return isSky ? cloudAt(point) : noiseAt(point);
#else
  return noiseAt(isSky ? point + u_flow.xy : point);
#endif
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 drawn = texelFetch(u_gBuffer, pixel, 0).rg;
  ivec4 row[2] = ivec4[](wordsAround(0, pixel.y), wordsAround(4, pixel.y));
  int cell = cellAt(pixel);
  int tone, tint = -1, overlay = -1, veil = 0;

  float groundDepth = FLOAT(row, ROW_DEPTH);
  bool isDrawn = drawn.x != 0 && intBitsToFloat(drawn.y) >= groundDepth;
#ifdef GROUNDED
  const bool isSky = false;
#else
  bool isSky = !isDrawn;
#endif
  float depth = isDrawn ? intBitsToFloat(drawn.y) : groundDepth;
#ifdef MISTY
  veil = mistAt(ivec2(isSky ? pixel.x & -NOISE_STRIDE : pixel.x, pixel.y), depth);
#endif

  // The backdrop's noise is read at every fourth pixel, and blended in between.
  ivec2 perPixel = ivec2(WORD(row, ROW_STEP_U), WORD(row, ROW_STEP_V));
  ivec2 point = ivec2(WORD(row, ROW_U), WORD(row, ROW_V)) + perPixel * (pixel.x & -NOISE_STRIDE);
  ivec4 points = ivec4(point, point + perPixel * NOISE_STRIDE);
  ivec2 noise = ivec2(0);
  if (!isDrawn) noise = ivec2(backdropNoiseAt(points.xy, isSky), backdropNoiseAt(points.zw, isSky));

#ifndef GROUNDED
  if (isSky) {
    int cloud = between(cloudsAt(points, noise, WORD(row, ROW_GAIN), WORD(row, ROW_FOG)), pixel.x);
    int densest = u_sky.cloudRamp > 0 ? FULL_FOG + (FOG_STEPS << FOG_BITS) : FULL_FOG;
    tone = skyToneAt(skyLightAt(pixel), clamp(cloud, 0, densest), veil, cell);
#ifdef LIGHTS
    addLights(pixel, veil, tone, overlay);
#endif
  } else
#endif
  {
#ifdef GROUNDED
    int light = WORD(row, ROW_LIGHT) + between((noise * WORD(row, ROW_GAIN)) >> GAIN_BITS, pixel.x);
    int ground = between(noise, pixel.x) > u_snowLine ? u_snowRamp : u_groundRamp;
    int surface = isDrawn ? drawn.x : ground | lights(clamp(light, 0, FULL_LIGHT), clamp(u_groundSunlight + min(light, 0), 0, FULL_LIGHT));
#else
    int surface = drawn.x;
#endif
    int direct = directOf(surface);
    vec4 view = viewOfPixel(gl_FragCoord.xy, depth);
    if (direct > 0 && isShadowed(view, depth, cell, shadowBiasOf(surface))) direct = 0;
#ifdef SUNSHADE
    if (direct > 0) direct = dimmedSunlight(direct, view);
#endif
    int fog = !isDrawn ? WORD(row, ROW_FOG) : u_hazy ? fogAt(depth) : 0;
    fog += ((FULL_FOG - fog) * veil) >> 8;
    tone = toneOf(surface & RAMP_MASK, fogStep(fog, cell, u_dither), min(ambientOf(surface) + direct, FULL_LIGHT));
#ifdef WET
    if ((surface & WATER) != 0) shadeWater(pixel, (surface & ~DIRECT_MASK) | lights(0, direct), view.z, veil, cell, tone, tint, overlay);
#endif
  }

  int index = lookUpByte(u_shadeTable, tone * CELLS + cell);
#ifdef FALLING
  markFalls(pixel, overlay);
#endif
#ifdef OVERLAID
  if (tint >= 0) index = lookUpByte(u_overlays, 256 * tint + index);
  if (overlay >= 0) index = lookUpByte(u_overlays, 256 * overlay + index);
#endif
  o_indexAndTone = vec4(index, tone & 255, tone >> 8, 255) / 255.0;
}
