// See `depthShareOf` in src/render/webgl2/visibility-pass.ts.
uniform float u_depthShare;

// What the depth buffer holds for a depth.
float buffered(float depth) {
  return clamp(depth * u_depthShare, 0.0, 1.0);
}
