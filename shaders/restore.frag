// The painter leaves places in its order in the depth buffer. This puts true depths there, for what is drawn next.
#include depth-buffer.glsl;

uniform isampler2D u_gBuffer;

void main() {
  gl_FragDepth = buffered(intBitsToFloat(texelFetch(u_gBuffer, ivec2(gl_FragCoord.xy), 0).g));
}
