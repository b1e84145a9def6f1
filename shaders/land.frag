// Gouraud shading and strata: the twin of src/render/software/land.ts.
#include facet-depth.glsl;
#include fragment.glsl;
#include noise.glsl;
#include packed.glsl;

uniform ivec3 u_sun;
// See `GroundFrame` and `Strata` in src/world/land.ts.
uniform mat4x3 u_toGround;
uniform ivec2 u_origin;
uniform usampler2D u_table;
uniform float u_texelsPerMetre;
uniform vec4 u_wander;
uniform float u_mottle;
uniform float u_crags;
uniform int u_lastAspect;
// See `Pass` in src/world/plan.ts.
uniform vec2 u_ceiling;

in vec4 v_ground;
flat in int v_water;

#ifdef ORIENTED
in vec2 v_facing;
#endif

int aspectOf(vec2 facing, float shift) {
  float size = abs(facing.x) + abs(facing.y);
  if (size < float(LEVEL_BELOW)) return LEVEL;
  float quarterTurns = facing.y >= 0.0 ? facing.x / size : 2.0 - facing.x / size;
  return 1 + (int(floor(quarterTurns * float(ASPECTS / 4) + shift + 0.5)) & (ASPECTS - 1));
}

void main() {
  float depth = facetDepth();
#ifdef MIRRORED
  if (depth > u_ceiling.x + u_ceiling.y * floor(gl_FragCoord.y)) discard;
#endif
  vec4 view = viewOfPixel(gl_FragCoord.xy, depth);
  vec3 ground = u_toGround * view;

  ivec2 point = u_origin + (ivec2(ground.xz) << BLEND_SHIFT);
  ivec2 sunward = u_sun.xz << SUNWARD_BITS;
  float patches = float(noiseAt(point));
  float crag = float(CRAG_GAIN) * (patches - float(noiseAt(point + sunward)));
  float fadeFrom = float(OCTAVE_DISTANCE) / u_texelsPerMetre;
  for (int scale = OCTAVE_RATIO; u_perspective && view.z < fadeFrom && scale <= FINEST_OCTAVE; scale *= OCTAVE_RATIO) {
    crag += float(CRAG_GAIN) * float(noiseAt(point * scale) - noiseAt(point * scale + sunward)) * (1.0 - view.z / fadeFrom);
    fadeFrom /= float(OCTAVE_RATIO);
  }

  float stray = patches + crag;
  int height = int(clamp(ground.y + u_wander.x * stray, 0.0, float(ALTITUDE_STEPS - 1)));
  int slope = int(clamp(v_ground.z + u_wander.y * stray, 0.0, float(SLOPE_STEPS - 1)));
  bool wooded = v_ground.w - u_wander.z * stray * (v_water == 0 ? 1.0 : v_ground.w / float(WOODED_ABOVE)) > float(WOODED_ABOVE);
#ifdef ORIENTED
  int aspect = aspectOf(v_facing, u_wander.w * stray);
#else
  int aspect = LEVEL;
#endif
  if (v_water > 0) aspect = u_lastAspect + v_water;
  float dry = float(v_water == 0);
  int ramp = lookUpByte(u_table, ((2 * aspect + int(wooded)) * SLOPE_STEPS + slope) * ALTITUDE_STEPS + height);

  float roughness = u_crags * (dry * float(LEVEL_CRAGS) + v_ground.z * v_ground.z / float(SLOPE_STEPS * SLOPE_STEPS));
  ivec2 light = ivec2(clamp(v_ground.xy * (1.0 + dry * u_mottle * patches + roughness * crag) + float(LIGHT_ROUNDING), 0.0, float(FULL_LIGHT)));
  emit(ramp | lights(light.x, light.y), depth);
}
