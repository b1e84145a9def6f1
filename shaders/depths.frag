// A depth texture cannot be read back, so its floats are first copied out as bytes.

uniform sampler2D u_depths;

out vec4 o_bytes;

void main() {
  int bits = floatBitsToInt(texelFetch(u_depths, ivec2(gl_FragCoord.xy), 0).r);
  o_bytes = vec4((ivec4(bits) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
}
