// Sums the mist along one ray: the twin of `MistVolume.sumSlice` in src/render/software/mist.ts.
#include mist.glsl;
#include noise.glsl;
#include shadow.glsl;

uniform mat3x4 u_layers;

out ivec4 o_sums;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int part = texel.x / u_mist.columns;
  vec2 pixel = vec2(ivec2(texel.x - part * u_mist.columns, texel.y) * MIST_CELL) - u_halfSize;
  float rise = u_mist.toWorld[2].y + (u_perspective ? u_mist.toWorld[1].y * pixel.y : 0.0);
  float left = 1.0;
  o_sums = ivec4(0);
  for (int slice = 1; slice <= (part + 1) * TEXEL_SLICES; slice++) {
    vec2 roots = vec2(ivec2(slice - 1, slice) + SKIPPED_SLICES) / vec2(SLICES - ivec2(slice - 1, slice));
    vec2 edges = u_mist.middle * roots * roots;
    float away = (edges.x + edges.y) / 2.0;
    float ahead = u_mist.start + away;
    vec4 view = vec4(pixel * wOf(ahead), ahead, 1.0);
    vec3 point = u_mist.toWorld * view;
    float lift = 2.0 * max(u_mist.mirror - point.y, 0.0);
    point.y += lift;
    float climb = rise * (edges.y - edges.x);
    // The columns are the layers' altitudes, thicknesses, densities and ranges.
    mat4x3 layers = transpose(u_layers);
    vec3 spread = layers[1] * layers[1] + 0.2 * climb * climb;
    vec3 bump = max(1.0 - 0.25 * (point.y - layers[0]) * (point.y - layers[0]) / spread, 0.0);
    vec3 reach = away / layers[3];
    float density = dot(layers[2] * layers[1] * bump * bump * bump, 1.0 / (sqrt(spread) * (1.0 + reach * reach)));
    if (density > 0.0) {
      float patches = float(noiseAt(ivec2(point.xz * u_mist.finePerMetre) << BLEND_SHIFT));
      float lit = 0.0;
      for (int i = 0; i < u_mist.samples; i++) {
        float own = u_mist.start + mix(edges.x, edges.y, (float(i) + 0.5) / float(u_mist.samples));
        vec4 place = vec4(pixel * wOf(own), own, 1.0) + vec4(0.0, lift * u_mist.upward, 0.0);
        lit += isShadowed(place, depthAt(ahead), 0, 0) ? u_mist.inShadow : 1.0;
      }
      left /= 1.0 + density * (edges.y - edges.x) * (lit / float(u_mist.samples)) * max(1.0 + patches / float(MIST_PATCH), 0.0);
    }
    int place = slice - part * TEXEL_SLICES;
    o_sums |= ivec4(equal(ivec4(0, 1, 2, 3), ivec4(place >> 2))) * (int(255.0 * (1.0 - left) + 0.5) << ((place & 3) << 3));
  }
}
