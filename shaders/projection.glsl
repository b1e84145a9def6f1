// The twin of src/render/software/project.ts. Rows run downward here too, so GL holds the picture upside down and its rule
// for pixels on an edge becomes the top-left rule.

uniform bool u_perspective;
uniform vec3 u_eye;
uniform vec3 u_right;
uniform vec3 u_down;
uniform vec3 u_forward;
uniform vec2 u_focal;
uniform vec2 u_halfSize;
uniform float u_depthScale;

// x × w and y × w from the picture's centre, then the distance ahead of the eye.
vec3 toView(vec3 position) {
  vec3 fromEye = position - u_eye;
  return vec3(vec2(dot(fromEye, u_right), dot(fromEye, u_down)) * u_focal, dot(fromEye, u_forward));
}

float wOf(float ahead) {
  return u_perspective ? ahead : 1.0;
}

bool isBehindNearPlane(vec3 view) {
  return u_perspective && view.z < u_depthScale;
}

vec2 snappedPixels(vec3 view) {
  return floor(view.xy / wOf(view.z) * float(SUBPIXELS) + 0.5) / float(SUBPIXELS);
}

float depthAt(float ahead) {
  return u_perspective ? u_depthScale / ahead : 0.5 - ahead * u_depthScale;
}

float distanceAt(float depth) {
  return u_perspective ? u_depthScale / depth : (0.5 - depth) / u_depthScale;
}

// The true w is kept, so that GL cuts facets at the near plane just where the software does.
vec4 clipPosition(vec3 view) {
  float w = wOf(view.z);
  vec2 pixels = isBehindNearPlane(view) ? view.xy : snappedPixels(view) * w;
  return vec4(pixels / u_halfSize, u_perspective ? w - 2.0 * u_depthScale : 0.0, w);
}

// For what is placed in pixels from the top left, and computes its own depth.
vec4 clipPositionOfPixel(vec2 pixel) {
  return vec4(pixel / u_halfSize - 1.0, 0.0, 1.0);
}

// What `unprojection` in src/world/projection.ts takes.
vec4 viewOfPixel(vec2 pixel, float depth) {
  float ahead = distanceAt(depth);
  return vec4((pixel - u_halfSize) * wOf(ahead), ahead, 1.0);
}

// A vertex shader drops a primitive by putting all its vertices here.
const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0);
