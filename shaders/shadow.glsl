// The twin of `ShadowTest` in src/render/software/shadows.ts.

uniform sampler2D u_shadowMap;
// 0 when nothing casts a shadow.
uniform float u_shadowSize;
uniform mat4x3 u_toSun;
uniform float u_bias;
uniform float u_biasDepth;
uniform float u_softness;

bool isShadowed(vec4 view, int cell, int shadowBias) {
  vec3 point = u_toSun * view;
  point.xy += (vec2(cell >> SAMPLE_BITS, cell & (SAMPLES - 1)) - float(MIDDLE_SAMPLE)) / float(SAMPLES) * u_softness;
  if (!(point.x >= 0.0 && point.x < u_shadowSize && point.y >= 0.0 && point.y < u_shadowSize)) return false;
  float margin = u_bias + float(shadowBias * shadowBias) * u_biasDepth;
  return texelFetch(u_shadowMap, ivec2(point.xy), 0).r > max(point.z + margin, 0.0);
}
