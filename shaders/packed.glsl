// The words of src/geometry/mesh.ts and src/geometry/paint.ts.

ivec3 unpacked(int word) {
  return (ivec3(word) << (32 - PACKED_BITS * ivec3(1, 2, 3))) >> (32 - PACKED_BITS);
}

int packedDot(int word, ivec3 by) {
  ivec3 products = unpacked(word) * by;
  return products.x + products.y + products.z;
}

int lights(int ambient, int direct) {
  return (ambient << AMBIENT_SHIFT) | (direct << DIRECT_SHIFT);
}

int ambientOf(int word) {
  return (word >> AMBIENT_SHIFT) & 255;
}

int directOf(int word) {
  return (word >> DIRECT_SHIFT) & 255;
}

int shadowBiasOf(int word) {
  return (word >> SHADOW_BIAS_SHIFT) & 255;
}

// The two signed halves of a word: see `pair` in src/world/images.ts.
ivec2 unpaired(int word) {
  return ivec2(word << PAIR_BITS, word) >> PAIR_BITS;
}

int pair(ivec2 halves) {
  return (halves.x & ((1 << PAIR_BITS) - 1)) | (halves.y << PAIR_BITS);
}

int shaded(int paint, int shade) {
  ivec2 both = min((ivec2(ambientOf(paint), directOf(paint)) * shade) >> SHADE_BITS, 255);
  return (paint & (SHADOW_BIAS_MASK | MATERIAL_MASK)) | lights(both.x, both.y);
}
