// The twin of `ShadowTest` in src/render/software/shadows.ts.

// See `ShadowLookup` in src/world/sun.ts. A map that is not in use has no size, and serves no depth.
struct Lookup {
  mat4x3 toSun;
  float size;
  float bias;
  float biasDepth;
  float softness;
  float from;
};

// From the whole subject's to the finest. They are no array, as drivers differ on the unused end of one.
uniform sampler2D u_shadowMap0, u_shadowMap1, u_shadowMap2;
uniform Lookup u_shadow0, u_shadow1, u_shadow2;

bool isShadowedIn(sampler2D map, Lookup lookup, vec4 view, int cell, int shadowBias) {
  vec3 point = lookup.toSun * view;
  point.xy += (vec2(cell >> SAMPLE_BITS, cell & (SAMPLES - 1)) - float(MIDDLE_SAMPLE)) / float(SAMPLES) * lookup.softness;
  if (!(point.x >= 0.0 && point.x < lookup.size && point.y >= 0.0 && point.y < lookup.size)) return false;
  float margin = lookup.bias + float(shadowBias * shadowBias) * lookup.biasDepth;
  return texelFetch(map, ivec2(point.xy), 0).r > max(point.z + margin, 0.0);
}

bool isShadowed(vec4 view, float depth, int cell, int shadowBias) {
#ifdef CASCADES
  float dithered = depth * (1.0 + float(cell) * (OVERLAP / float(CELLS)));
  if (dithered > u_shadow2.from) return isShadowedIn(u_shadowMap2, u_shadow2, view, cell, shadowBias);
  if (dithered > u_shadow1.from) return isShadowedIn(u_shadowMap1, u_shadow1, view, cell, shadowBias);
#endif
  return isShadowedIn(u_shadowMap0, u_shadow0, view, cell, shadowBias);
}
