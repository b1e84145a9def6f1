// A tree image as a rectangular facet: the twin of `addCards` in src/software/cards.ts.
#include projection.glsl;
#include table.glsl;

layout(location = 0) in int a_vertex;

// See src/world/images.ts. An image takes two texels.
uniform isampler2D u_cards;
uniform isampler2D u_placements;
uniform isampler2D u_images;

// The foot in pixels, and the texels per pixel.
flat out vec4 v_footAndZoom;
// The foot in the image, and the image's corner in the atlas.
flat out vec4 v_imageFootAndCorner;
flat out float v_depth;

const vec2 CORNERS[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1));

void main() {
  ivec3 card = lookUp(u_cards, a_vertex / 6).xyz;
  vec4 tree = intBitsToFloat(lookUp(u_placements, card.x));
  vec4 rectangle = intBitsToFloat(lookUp(u_images, 2 * card.y));
  vec4 image = intBitsToFloat(lookUp(u_images, 2 * card.y + 1));

  vec3 view = toView(tree.xyz);
  float middle = image.w * tree.w;
  float toMiddle = view.z + middle * u_forward.y;
  float toCard = min(view.z, toMiddle) - middle / 4.0;
  float texels = image.z / tree.w * wOf(toMiddle);
  vec2 zoom = texels * vec2(1.0, float(SQUASH_ONE) / float(card.z)) / u_focal;
  zoom = max(floor(zoom * float(ZOOM_STEPS) + 0.5), 1.0) / float(ZOOM_STEPS);
  vec2 foot = snappedPixels(view) + u_halfSize;

  v_footAndZoom = vec4(foot, zoom);
  v_imageFootAndCorner = vec4(image.xy, rectangle.xy);
  v_depth = depthAt(toCard);

  // The card's sides lie between pixels: those whose centres fall in the image are inside. A centre may fall exactly
  // on the image's side, which a division that is a bit off must not move.
  vec2 side = CORNERS[a_vertex % 6] * rectangle.zw;
  vec2 pixel = floor(foot + (side - image.xy) / zoom);
  pixel += vec2(lessThan(image.xy + (pixel + 0.5 - foot) * zoom, side));
  gl_Position = u_perspective && toCard < u_depthScale ? NOWHERE : clipPositionOfPixel(clamp(pixel, vec2(0.0), 2.0 * u_halfSize));
}
