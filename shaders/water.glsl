// The twin of src/render/software/water.ts.
#include sky.glsl;

// See `WaterPass` in src/world/water.ts.
struct Water {
  int foamRamp;
  int iceRamp;
  float tolerance;
  int calm;
  int chop;
  int glitter;
  ivec4 window;
};

uniform Water u_water;
uniform isampler2D u_waterRows;
// The frame of what the water reflects, whose green and blue bytes are tones.
uniform sampler2D u_mirror;

// `tone` comes in as the water's own.
void shadeWater(ivec2 pixel, int surface, float ahead, int skyLight, int veil, int cell, inout int tone, inout int tint, inout int overlay) {
  int ramp = surface & RAMP_MASK;
  if (ramp == u_water.foamRamp) {
    overlay = FOAM_OVERLAY + ((pixel.y + 128 + noiseAt(pixel << ivec2(STREAK_ACROSS, STREAK_DOWN))) >> 2) % PHASES;
    return;
  }
  RECORD(row, u_waterRows, WATER_WORDS, pixel.y);
  ivec2 point = ivec2(WORD(row, WATER_U), WORD(row, WATER_V)) + pixel.x * (ivec2(WORD(row, WATER_STEP)) >> ivec2(0, RIPPLE_SLANT));
  int ripple = noiseAt(point);
  int phase = (WORD(row, WATER_PHASE) + ((ripple + 128) >> 4)) % PHASES;
  bool isIce = ramp == u_water.iceRamp;
  bool isLit = directOf(surface) > 0;
  if (!isIce && ripple > CREST) overlay = RIPPLE_OVERLAY + phase;

  int strength = WORD(row, WATER_FRESNEL) + ((ripple * u_water.chop) >> 8) + (cell >> 1) + veil;
  strength -= SHALLOW_LOSS * max(ambientOf(surface) - u_water.calm, 0) + (isIce ? ICE_LOSS : 0);
  int seen;
  bool isInWindow = all(greaterThanEqual(pixel, u_water.window.xy)) && all(lessThan(pixel, u_water.window.zw));
  if (isInWindow && abs(FLOAT(row, WATER_ALTITUDE) + FLOAT(row, WATER_RISE) * ahead) < u_water.tolerance) {
    int shift = WORD(row, WATER_SHIFT) >> int(isIce);
    ivec2 source = clamp(pixel + ((ivec2(ripple, ripple + 128) * shift) >> 8), u_water.window.xy, u_water.window.zw - 1);
    source.y = int(2.0 * u_halfSize.y) - 1 - source.y;
    ivec2 bytes = ivec2(texelFetch(u_mirror, source >> 1, 0).gb * 255.0 + 0.5);
    seen = bytes.x | (bytes.y << 8);
  } else {
    strength -= UNMIRRORED_LOSS + (isLit ? 0 : SHADED_LOSS);
    seen = skyToneAt(skyLight, 0, veil, cell);
  }
  int seenRamp = seen / (FOG_STEPS * LEVELS);
  bool isSky = seenRamp == SKY_RAMP || seenRamp == u_sky.cloudRamp;
  int flash = WORD(row, WATER_GLITTER) - ((abs(pixel.x - u_water.glitter) * WORD(row, WATER_GLITTER_FALL)) >> 8);
  if (flash > 0 && isLit && !isIce && (isSky || seenRamp == u_sky.lightsRamp)) {
    int excess = noiseAt(point * SPARKLE) + flash - (veil >> 2) - FLASH;
    if (excess > 0) {
      tone = toneOf(u_sky.lightsRamp, 0, min(4 * excess, FULL_LIGHT));
      return;
    }
  }
  if (isIce) strength = ripple > DRIFT ? 0 : max(strength, LEAST_REFLECTION);
  if (strength < LEAST_REFLECTION) {
    int level = tone & (LEVELS - 1);
    int change = isIce ? 2 * (ripple - DEEP_DRIFT) : ((ripple * u_water.chop) >> 10) - (isSky ? 0 : MIRRORED_SHADE);
    tone += clamp(level + (change >> LEVEL_SHIFT), 0, LEVELS - 1) - level;
    return;
  }
  tint = TINT_OVERLAY + max(TINTS - 1 - ((strength - LEAST_REFLECTION) >> TINT_BITS), 0);
  tone = seen;
}
