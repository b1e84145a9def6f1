// The only place where colour appears: the 8514/A's palette look-up, or else the colour that was wanted.
#include table.glsl;

uniform sampler2D u_frame;
// RGBA per palette index, or per tone if `u_unquantised`.
uniform sampler2D u_colours;
uniform bool u_unquantised;
uniform int u_lastRow;

out vec4 o_colour;

void main() {
  ivec3 bytes = ivec3(texelFetch(u_frame, ivec2(gl_FragCoord.x, u_lastRow - int(gl_FragCoord.y)), 0).rgb * 255.0 + 0.5);
  o_colour = texelFetch(u_colours, tablePlace(u_unquantised ? bytes.g | (bytes.b << 8) : bytes.r), 0);
}
