// The only place where colour appears: the 8514/A's palette look-up, or else the colour that was wanted.
#include table.glsl;

uniform sampler2D u_frame;
// RGBA per palette index, or per tone if `u_unquantised`.
uniform sampler2D u_colours;
uniform bool u_unquantised;
uniform int u_lastRow;
// Pixels of the frame to one of the drawing buffer: 1, unless the browser has given less than the canvas asked for.
uniform vec2 u_scale;

out vec4 o_colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy * u_scale);
  ivec3 bytes = ivec3(texelFetch(u_frame, ivec2(pixel.x, u_lastRow - pixel.y), 0).rgb * 255.0 + 0.5);
  o_colour = texelFetch(u_colours, tablePlace(u_unquantised ? bytes.g | (bytes.b << 8) : bytes.r), 0);
}
