// Bresenham's rule in closed form: the twin of `addLine` in src/render/software/shapes.ts.
#include fragment.glsl;

flat in int v_surface;
flat in ivec4 v_ends;
flat in vec2 v_depths;

void main() {
  ivec2 extent = v_ends.zw - v_ends.xy;
  ivec2 taken = (ivec2(gl_FragCoord.xy) - v_ends.xy) * ivec2(extent.x < 0 ? -1 : 1, extent.y < 0 ? -1 : 1);
  int bias = extent.x > 0 ? 1 : 0;
  extent = abs(extent);
  // From here on, x is the major axis.
  if (extent.y >= extent.x) {
    extent = extent.yx;
    taken = taken.yx;
  }
  int major = max(extent.x, 1);
  int error = 2 * (extent.y * taken.x - major * taken.y) + major - bias;
  if (taken.x < 0 || taken.x > extent.x || error < 0 || error >= 2 * major) discard;
  // The ends take their own depths exactly, so that lines that meet are level.
  float between = v_depths.x + (v_depths.y - v_depths.x) * (float(taken.x) / float(major));
  emit(v_surface, taken.x == major ? v_depths.y : between);
}
