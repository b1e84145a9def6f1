// Quantises each pixel's light to the palette: the twin of src/render/software/shade.ts.
#include mist.glsl;
#include precipitation.glsl;
#include shadow.glsl;
#include sunshade.glsl;
#include water.glsl;

uniform isampler2D u_gBuffer;
uniform isampler2D u_backdrop;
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

struct Backdrop {
  // NO_GROUND in the sky.
  float depth;
  // The ground's ambient light, or the sky's cloud.
  int level;
  int noise;
  int fog;
  int skyLight;
};

int between(ivec2 ends, int x) {
  return ends.x + (((ends.y - ends.x) * (x & (NOISE_STRIDE - 1))) >> STRIDE_BITS);
}

// backdrop.frag has found it at every fourth pixel, and it is blended in between.
Backdrop backdropAt(ivec2 pixel) {
  ivec4 words = texelFetch(u_backdrop, pixel >> ivec2(STRIDE_BITS, 0), 0);
  ivec2 last = unpaired(words.w);
  return Backdrop(intBitsToFloat(words.x), between(unpaired(words.y), pixel.x), between(unpaired(words.z), pixel.x), last.x, last.y);
}

int groundSurface(Backdrop ground) {
  int direct = clamp(u_groundSunlight + min(ground.level, 0), 0, FULL_LIGHT);
  return (ground.noise > u_snowLine ? u_snowRamp : u_groundRamp) | lights(clamp(ground.level, 0, FULL_LIGHT), direct);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 drawn = texelFetch(u_gBuffer, pixel, 0).rg;
  Backdrop backdrop = backdropAt(pixel);
  int cell = cellAt(pixel);
  int tone, tint = -1, overlay = -1, veil = 0;

  bool isDrawn = drawn.x != 0 && intBitsToFloat(drawn.y) >= backdrop.depth;
  bool isSky = !isDrawn && backdrop.depth == float(NO_GROUND);
  float depth = isDrawn ? intBitsToFloat(drawn.y) : backdrop.depth;
#ifdef MISTY
  veil = mistAt(ivec2(isSky ? pixel.x & -NOISE_STRIDE : pixel.x, pixel.y), depth);
#endif

  if (isSky) {
    int densest = u_sky.cloudRamp > 0 ? FULL_FOG + (FOG_STEPS << FOG_BITS) : FULL_FOG;
    tone = skyToneAt(backdrop.skyLight, clamp(backdrop.level, 0, densest), veil, cell);
#ifdef LIGHTS
    addLights(pixel, veil, tone, overlay);
#endif
  } else {
    int surface = isDrawn ? drawn.x : groundSurface(backdrop);
    int direct = directOf(surface);
    vec4 view = viewOfPixel(gl_FragCoord.xy, depth);
    if (direct > 0 && isShadowed(view, depth, cell, shadowBiasOf(surface))) direct = 0;
#ifdef SUNSHADE
    if (direct > 0) direct = dimmedSunlight(direct, view);
#endif
    int fog = !isDrawn ? backdrop.fog : u_hazy ? fogAt(depth) : 0;
    fog += ((FULL_FOG - fog) * veil) >> 8;
    tone = toneOf(surface & RAMP_MASK, fogStep(fog, cell, u_dither), min(ambientOf(surface) + direct, FULL_LIGHT));
#ifdef WET
    if ((surface & WATER) != 0) shadeWater(pixel, (surface & ~DIRECT_MASK) | lights(0, direct), view.z, backdrop.skyLight, veil, cell, tone, tint, overlay);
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
