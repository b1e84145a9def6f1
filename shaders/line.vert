// GL's own lines differ from driver to driver. Each line is instead one thin triangle around the 8514/A's pixels,
// which line.frag picks out.
//
//     1 ┌──────._
//       │ start ━━━━━━━━━━ end ──────._ 2
//     0 └──────'‾
#include light.glsl;
#include projection.glsl;
#include segment.glsl;

layout(location = 0) in int a_vertex;

uniform vec2 u_pull;

flat out int v_surface;
flat out ivec4 v_ends;
flat out vec2 v_depths;

#ifdef PAINTER
#include order.glsl;
flat out float v_place;
#endif

// `from` and `to` say how far inside each of four planes the line's ends are.
vec2 stretchInside(vec4 from, vec4 to) {
  vec4 crossings = from / max(abs(from - to), 1e-30);
  vec4 entries = mix(vec4(0.0), mix(-crossings, vec4(2.0), lessThan(to, vec4(0.0))), lessThan(from, vec4(0.0)));
  vec4 exits = mix(vec4(1.0), crossings, lessThan(to, vec4(0.0)));
  return vec2(max(max(entries.x, entries.y), max(entries.z, entries.w)), min(min(exits.x, exits.y), min(exits.z, exits.w)));
}

// The twin of `Clipper.line`: the shares of the way at which the line enters and leaves the space that it may use.
vec2 visibleStretch(vec3 start, vec3 end) {
  vec4 startInBand = float(GUARD_BAND) * wOf(start.z) + vec4(start.xy, -start.xy);
  vec4 endInBand = float(GUARD_BAND) * wOf(end.z) + vec4(end.xy, -end.xy);
  vec2 nearPlane = stretchInside(vec4(wOf(start.z - u_depthScale)), vec4(wOf(end.z - u_depthScale)));
  vec2 band = stretchInside(startInBand, endInBand);
  return vec2(max(nearPlane.x, band.x), min(nearPlane.y, band.y));
}

void main() {
  int line = a_vertex / 3;
  int corner = a_vertex - 3 * line;
  Segment segment = readSegment(line);

  vec3 start = toView(segment.start);
  vec3 end = toView(segment.end);
  vec4 pixels = vec4(snappedPixels(start), snappedPixels(end));
  start = snappedView(start);
  end = snappedView(end);
  vec2 stretch = visibleStretch(start, end);
  vec3 entry = mix(start, end, stretch.x);
  vec3 exit = mix(start, end, stretch.y);
  if (stretch.x > 0.0) pixels.xy = entry.xy / wOf(entry.z);
  if (stretch.y < 1.0) pixels.zw = exit.xy / wOf(exit.z);
  pixels = floor(pixels + u_halfSize.xyxy);

  int material = materialOf(segment.paint);
  v_surface = lightSurface(material, segment.paint, segment.normal);
  v_ends = ivec4(pixels);
  v_depths = vec2(depthAt(stretch.x > 0.0 ? entry.z : start.z), depthAt(stretch.y < 1.0 ? exit.z : end.z)) * u_pull.x + u_pull.y;

  // `along` is one pixel on the major axis. At the end's pixel the triangle is still 1.5 pixels across.
  vec2 extent = pixels.zw - pixels.xy;
  bool steep = abs(extent.y) >= abs(extent.x);
  float major = max(abs(extent.x), abs(extent.y));
  vec2 along = major > 0.0 ? extent / major : vec2(0.0, 1.0);
  vec2 across = steep ? vec2(1.5, 0.0) : vec2(0.0, 1.5);
  vec2 offset = corner == 2 ? along * (2.0 * major + 1.0) : (corner == 0 ? across : -across) - 0.5 * along;
  bool isSeenFromBehind = (material & TWO_SIDED) == 0 && dot(vec3(unpacked(segment.normal)), u_perspective ? segment.restingEnd : u_forward) >= 0.0;
  bool isOut = stretch.x >= stretch.y || isSeenFromBehind;
#ifdef PAINTER
  v_place = paintersPlace(segment.group, segment.anchor);
  isOut = isOut || v_place < 0.0;
#endif
  gl_Position = isOut ? NOWHERE : clipPositionOfPixel(pixels.xy + 0.5 + offset);
}
