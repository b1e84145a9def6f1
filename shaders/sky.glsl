// The twin of src/render/software/sky.ts.
#include dither.glsl;
#include noise.glsl;
#include packed.glsl;
#include projection.glsl;

// See `SkyPass` in src/world/sky.ts.
struct Sky {
  int cloudRamp;
  int lightsRamp;
  float rightward;
  float halo;
  int cloudShade;
  ivec2 lightward;
  int hazeLight;
  ivec3 maria;
};

uniform Sky u_sky;
// See src/world/backdrop.ts.
uniform isampler2D u_rows;
uniform bool u_dither;

// The texel of a row that holds one of its words.
ivec4 wordsAround(int field, int y) {
  return lookUp(u_rows, ROW_WORDS / 4 * y + field / 4);
}

int toneOf(int ramp, int fogStep, int light) {
  return (ramp * FOG_STEPS + fogStep) * LEVELS + (light >> LEVEL_SHIFT);
}

int skyToneAt(int light, int cloud, int veil, int cell) {
  int fog = fogStep((cloud * (256 - veil)) >> 8, cell, u_dither);
  int veiled = light + (((u_sky.hazeLight - light) * veil) >> 8);
  return fog < FOG_STEPS ? toneOf(SKY_RAMP, fog, veiled) : toneOf(u_sky.cloudRamp, fog - FOG_STEPS, veiled);
}

#ifdef LIGHTS
// Lays the disc and the stars over the sky.
void addLights(ivec2 pixel, int veil, inout int tone, inout int overlay) {
  ivec4 words = wordsAround(ROW_DISC, pixel.y);
  ivec2 span = unpaired(words[ROW_DISC % 4]);
  if (pixel.x >= span.x && pixel.x < span.y && tone < VEILING_STEP * LEVELS) {
    int sea = noiseAt((pixel - u_sky.maria.xy) << MARIA_SHIFT);
    tone = toneOf(u_sky.lightsRamp, 0, max(FULL_LIGHT - ((max(sea, 0) * u_sky.maria.z) >> 8) - (veil >> 1), 0));
  }
  ivec3 stars = words.yzw * ivec3(equal(words.yzw & 0xffff, ivec3(pixel.x)));
  int star = stars.x != 0 ? stars.x : stars.y != 0 ? stars.y : stars.z;
  if (star == 0 || tone >= toneOf(SKY_RAMP, 0, STARRY_BELOW)) return;
  tone = toneOf(u_sky.lightsRamp, 0, (star >> 16) & 255);
  if (star >> 24 != STEADY) overlay = STAR_OVERLAY + (star >> 24);
}
#endif
