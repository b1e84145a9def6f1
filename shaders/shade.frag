// Quantises each pixel's light to the palette: the twin of src/render/software/shade.ts.
#include dither.glsl;
#include noise.glsl;
#include packed.glsl;
#include projection.glsl;
#include shadow.glsl;

uniform isampler2D u_gBuffer;
// See src/world/backdrop.ts.
uniform isampler2D u_rows;
uniform usampler2D u_shadeTable;
uniform float u_haze;
// Only a landscape's surfaces fade.
uniform bool u_hazy;
uniform int u_groundSunlight;
uniform bool u_dither;

// The palette index, then the two bytes of the tone.
out vec4 o_indexAndTone;

int fogAt(float depth) {
  return max(0, int(float(FULL_FOG + CLEAR_FOG) / (1.0 + depth * u_haze)) - CLEAR_FOG);
}

// What the noise adds to a pixel of the backdrop. It is read at every fourth pixel, and blended in between.
int noiseAlong(int x, ivec2 first, ivec2 perPixel, int gain) {
  int along = x & (NOISE_STRIDE - 1);
  ivec2 point = first + perPixel * (x - along);
  ivec2 samples = (ivec2(noiseAt(point), noiseAt(point + perPixel * NOISE_STRIDE)) * gain) >> GAIN_BITS;
  return (samples.x * (NOISE_STRIDE - along) + samples.y * along) >> STRIDE_BITS;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 drawn = texelFetch(u_gBuffer, pixel, 0).rg;
  RECORD(row, u_rows, ROW_WORDS, pixel.y);
  int cell = cellAt(pixel);

  float groundDepth = FLOAT(row, ROW_DEPTH);
  bool isSurface = drawn.x != 0 && intBitsToFloat(drawn.y) >= groundDepth;
  float depth = isSurface ? intBitsToFloat(drawn.y) : groundDepth;
  bool facesSun = isSurface ? directOf(drawn.x) > 0 : groundDepth != float(NO_GROUND);
  bool shadowed = facesSun && isShadowed(viewOfPixel(gl_FragCoord.xy, depth), depth, cell, isSurface ? shadowBiasOf(drawn.x) : 0);

  int ramp, light, fog;
  if (isSurface) {
    ramp = drawn.x & RAMP_MASK;
    light = ambientOf(drawn.x) + (shadowed ? 0 : directOf(drawn.x));
    fog = u_hazy ? fogAt(depth) : 0;
  } else {
    int noise = noiseAlong(pixel.x, ivec2(WORD(row, ROW_U), WORD(row, ROW_V)), ivec2(WORD(row, ROW_STEP_U), WORD(row, ROW_STEP_V)), WORD(row, ROW_GAIN));
    bool isSky = groundDepth == float(NO_GROUND);
    ramp = isSky ? SKY_RAMP : GROUND_RAMP;
    light = isSky ? WORD(row, ROW_LIGHT) : max(WORD(row, ROW_LIGHT) + noise + (shadowed ? 0 : u_groundSunlight), 0);
    fog = isSky ? clamp(WORD(row, ROW_FOG) + noise, 0, FULL_FOG) : WORD(row, ROW_FOG);
  }

  int tone = (ramp * FOG_STEPS + fogStep(fog, cell, u_dither)) * LEVELS + (min(light, FULL_LIGHT) >> LEVEL_SHIFT);
  o_indexAndTone = vec4(lookUpByte(u_shadeTable, tone * CELLS + cell), tone & 255, tone >> 8, 255) / 255.0;
}
