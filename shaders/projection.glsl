// The twin of src/render/software/project.ts. Rows run downward here too, so GL holds the picture upside down and its rule
// for pixels on an edge becomes the top-left rule.
#include depth-buffer.glsl;

uniform bool u_perspective;
uniform vec3 u_eye;
uniform vec3 u_right;
uniform vec3 u_down;
uniform vec3 u_forward;
uniform vec2 u_focal;
uniform vec2 u_halfSize;
// With its margin: see `marginAround` in src/render/webgl2/uniforms.ts.
uniform vec2 u_halfViewport;
uniform float u_depthScale;

// x × w and y × w from the picture's centre, then the distance ahead of the eye.
vec3 toView(vec3 fromEye) {
  return vec3(vec2(dot(fromEye, u_right), dot(fromEye, u_down)) * u_focal, dot(fromEye, u_forward));
}

float wOf(float ahead) {
  return u_perspective ? ahead : 1.0;
}

vec2 snappedPixels(vec3 view) {
  return floor(view.xy / wOf(view.z) * float(SUBPIXELS) + 0.5) / float(SUBPIXELS);
}

// What is level with the eye has no place in the picture to be snapped to.
vec3 snappedView(vec3 view) {
  return u_perspective && abs(view.z) < u_depthScale ? view : vec3(snappedPixels(view) * wOf(view.z), view.z);
}

float depthAt(float ahead) {
  return u_perspective ? u_depthScale / ahead : 0.5 - ahead * u_depthScale;
}

float distanceAt(float depth) {
  return u_perspective ? u_depthScale / depth : (0.5 - depth) / u_depthScale;
}

// Where GL's z runs from −1 to 1, a small depth loses its last bits on the way. See src/render/webgl2/clip-control.ts.
float clipZ(float depthTimesW, float w) {
#ifdef ZERO_TO_ONE
  return depthTimesW;
#else
  return 2.0 * depthTimesW - w;
#endif
}

// The true w is kept, so that GL cuts facets at the near plane just where the software does. Without perspective
// the software cuts nothing.
vec4 clipPosition(vec3 view) {
  float w = wOf(view.z);
  return vec4(snappedView(view).xy / u_halfViewport, clipZ(u_perspective ? u_depthScale : buffered(depthAt(view.z)), w), w);
}

// For what is placed in pixels from the top left.
vec4 clipPositionOfPixel(vec2 pixel, float depth) {
  return vec4((pixel - u_halfSize) / u_halfViewport, clipZ(buffered(depth), 1.0), 1.0);
}

// For what also computes its own depth.
vec4 clipPositionOfPixel(vec2 pixel) {
  return clipPositionOfPixel(pixel, 0.5);
}

// What `unprojection` in src/world/projection.ts takes.
vec4 viewOfPixel(vec2 pixel, float depth) {
  float ahead = distanceAt(depth);
  return vec4((pixel - u_halfSize) * wOf(ahead), ahead, 1.0);
}

// A vertex shader drops a primitive by putting all its vertices here.
const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0);
