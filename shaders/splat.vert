// A far spray as one point, whose pixels splat.frag picks out: the twin of src/render/software/splats.ts.
#include light.glsl;
#include organ.glsl;

layout(location = 0) in int a_vertex;

// See `Splats` in src/geometry/splats.ts.
uniform vec2 u_reach;
uniform float u_plumpness;
// See src/render/webgl2/splat-outlines.ts.
uniform mat4 u_outlines[MASKS];

// The surface of each tone, and the first row of the mask.
flat out ivec4 v_tones;
// The middle pixel's centre, and the depth.
flat out vec3 v_middle;
// From pixels to texels of the mask.
flat out vec4 v_toMask;

#ifdef PAINTER
#include order.glsl;
flat out float v_place;
#endif

// The least and the greatest place of an outline's corners on one axis of the picture.
vec2 extentOf(mat4 outline, vec2 steps) {
  vec4 some = outline[0] * steps.x + outline[2] * steps.y;
  vec4 others = outline[1] * steps.x + outline[3] * steps.y;
  vec4 least = min(some, others);
  vec4 most = max(some, others);
  return vec2(min(min(least.x, least.y), min(least.z, least.w)), max(max(most.x, most.y), max(most.z, most.w)));
}

void main() {
  Organ organ = organAt(a_vertex);
  vec3 middle = toView(organ.origin + 0.5 * organ.along);
  vec2 place = middle.xy / wOf(middle.z);
  float scale = organ.enlargement / wOf(middle.z);
  float size = scale * u_focal.x * length(organ.along);
  vec2 slant = u_perspective ? place : vec2(0.0);
  vec3 along = toView(organ.along);
  vec3 across = toView(organ.across);
  vec2 tip = scale * (along.xy - slant * along.z);
  vec2 side = scale * (across.xy - slant * across.z);

  float squaredLength = dot(tip, tip) + 1e-9;
  float area = tip.x * side.y - tip.y * side.x;
  vec2 squaredSizes = vec2(squaredLength, area * area / squaredLength) + u_plumpness * size * size;
  vec2 roots = (floor(min(SPLAT_FINENESS * sqrt(sqrt(squaredSizes)), float(SPLAT_SIZES - 1))) + 0.5) / SPLAT_FINENESS;
  vec2 sizes = roots * roots;

  float share = tip.x / (abs(tip.x) + abs(tip.y) + 1e-9);
  float turn = floor((tip.y < 0.0 ? 3.0 + share : 1.0 - share) * float(SPLAT_TURNS / 4) + 0.5);
  float quarterTurns = turn / float(SPLAT_TURNS / 4);
  float diamondX = abs(quarterTurns - 2.0) - 1.0;
  vec2 heading = normalize(vec2(diamondX, sign(2.0 - quarterTurns) * (1.0 - abs(diamondX))));
  vec2 reach = u_reach * sizes;
  float radius = floor(max(length(reach * heading), length(reach * heading.yx)));
  int mask = int(size >= SECOND_MASK_FROM) + int(size >= THIRD_MASK_FROM);

  // The smallest square that holds the leaves, within the radius. Its first pixel is counted from the middle one.
  mat4 outline = u_outlines[mask];
  vec4 extents = vec4(extentOf(outline, vec2(heading.x, -heading.y) * sizes), extentOf(outline, heading.yx * sizes));
  vec2 first = max(ceil(extents.xz), -radius);
  vec2 spans = min(floor(extents.yw), radius) - first;
  float span = max(max(spans.x, spans.y), 0.0);
  first = min(first, radius - span);

  int surface = lightSurface(materialOf(organ.paint), organ.paint, organ.normal);
  v_tones = ivec4(
    shaded(surface, DARKEST_TONE),
    shaded(surface, DARKEST_TONE + TONE_STEP),
    shaded(surface, DARKEST_TONE + 2 * TONE_STEP),
    MASK_SIDE * mask
  );
  v_middle = vec3(floor(place + u_halfSize) + 0.5, depthAt(middle.z));
  v_toMask = vec4(heading.x, -heading.y, heading.y, heading.x) / sizes.xyxy * (float(MASK_SIDE) / MASK_SPAN);

  // Some drivers drop a point whose centre is outside the viewport. Moved in, it still covers its part of the picture.
  vec2 inside = clamp(v_middle.xy + first + 0.5 * span, u_halfSize - u_halfViewport + 0.5, u_halfSize + u_halfViewport - 0.5);
  bool isOut = u_perspective && middle.z < u_depthScale || any(greaterThan(abs(place), u_halfSize + size));
#ifdef PAINTER
  v_place = paintersPlace(organ.group, organ.anchor);
  isOut = isOut || v_place < 0.0;
#endif
  gl_PointSize = span + 1.0;
  // The far plane drops it on every driver.
  gl_Position = isOut ? vec4(0.0, 0.0, 2.0, 1.0) : clipPositionOfPixel(inside, v_middle.z);
}
