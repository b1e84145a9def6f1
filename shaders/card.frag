#include fragment.glsl;

uniform isampler2D u_atlas;

flat in vec4 v_footAndZoom;
flat in vec4 v_imageFootAndCorner;
flat in float v_depth;

void main() {
  vec2 texel = floor(v_imageFootAndCorner.xy + (gl_FragCoord.xy - v_footAndZoom.xy) * v_footAndZoom.zw);
  int surface = texelFetch(u_atlas, ivec2(texel + v_imageFootAndCorner.zw), 0).r;
  // The image's background is keyed out.
  if (surface == 0) discard;
  emit(surface, v_depth);
}
