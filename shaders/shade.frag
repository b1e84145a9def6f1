// Quantises each pixel's light to the palette: the twin of src/software/shade.ts.
#include noise.glsl;
#include packed.glsl;
#include projection.glsl;
#include shadow.glsl;

uniform isampler2D u_canvas;
// Two texels a row: see src/world/backdrop.ts.
uniform isampler2D u_rows;
uniform usampler2D u_shadeTable;
uniform float u_haze;
// Only a landscape's surfaces fade.
uniform bool u_hazy;
uniform int u_groundSunlight;
uniform bool u_dither;

// The palette index, then the two bytes of the tone.
out vec4 o_indexAndTone;

// The 4×4 Bayer matrix of src/world/dither.ts.
int cellAt(ivec2 pixel) {
  int mixed = pixel.x ^ pixel.y;
  return ((mixed & 1) << 3) | ((pixel.y & 1) << 2) | (mixed & 2) | ((pixel.y & 2) >> 1);
}

int veilAt(float depth) {
  return max(0, int(float(FULL_VEIL + CLEAR_VEIL) / (1.0 + depth * u_haze)) - CLEAR_VEIL);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 drawn = texelFetch(u_canvas, pixel, 0).rg;
  ivec4 row = lookUp(u_rows, 2 * pixel.y);
  ivec4 rowEnd = lookUp(u_rows, 2 * pixel.y + 1);
  int cell = cellAt(pixel);

  float groundDepth = intBitsToFloat(row.x);
  bool isSurface = drawn.x != 0 && intBitsToFloat(drawn.y) >= groundDepth;
  float depth = isSurface ? intBitsToFloat(drawn.y) : groundDepth;
  bool shadowed = isShadowed(viewOfPixel(gl_FragCoord.xy, depth), cell, isSurface ? leewayOf(drawn.x) : 0);
  int along = pixel.x & (NOISE_STRIDE - 1);
  ivec2 noiseStep = ivec2(row.w, rowEnd.x);
  ivec2 point = row.yz + noiseStep * (pixel.x - along);
  ivec2 samples = (ivec2(noiseAt(point), noiseAt(point + noiseStep * NOISE_STRIDE)) * rowEnd.w) >> 8;
  int noise = (samples.x * (NOISE_STRIDE - along) + samples.y * along) >> 2;

  int ramp = SKY_RAMP;
  int light = rowEnd.y;
  int veil = rowEnd.z;
  if (isSurface) {
    ramp = drawn.x & RAMP_MASK;
    light = ambientOf(drawn.x) + (shadowed ? 0 : directOf(drawn.x));
    veil = u_hazy ? veilAt(depth) : 0;
  } else if (groundDepth != float(NO_GROUND)) {
    ramp = GROUND_RAMP;
    light = max(light + noise + (shadowed ? 0 : u_groundSunlight), 0);
  } else {
    veil = clamp(veil + noise, 0, FULL_VEIL);
  }

  int veilStep = (veil + (u_dither ? 16 * cell + 8 : 128)) >> 8;
  int tone = (ramp * VEILS + veilStep) * LEVELS + (min(light, 255) >> 2);
  o_indexAndTone = vec4(lookUpByte(u_shadeTable, tone * CELLS + cell), tone & 255, tone >> 8, 255) / 255.0;
}
