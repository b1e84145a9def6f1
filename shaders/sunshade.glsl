// The twin of src/render/software/sunshade.ts.
#include noise.glsl;

// See `SunshadePass` in src/world/air.ts.
struct Sunshade {
  mat4x3 toShade;
  int cloudLine;
  int darkest;
};

uniform Sunshade u_sunshade;

int dimmedSunlight(int direct, vec4 view) {
  vec3 place = u_sunshade.toShade * view;
  int cloud = cloudAt(ivec2(place.xz) << BLEND_SHIFT);
  int left = min(256 - clamp((cloud - u_sunshade.cloudLine) * CLOUD_EDGE, 0, u_sunshade.darkest), int(place.y + 0.5));
  return (direct * max(left, 0)) >> 8;
}
