// The words of src/mesh/mesh.ts and src/mesh/paint.ts.

ivec3 unpacked(int word) {
  return (ivec3(word) << ivec3(22, 12, 2)) >> 22;
}

int packedDot(int word, ivec3 by) {
  ivec3 products = unpacked(word) * by;
  return products.x + products.y + products.z;
}

int ambientOf(int word) {
  return (word >> 8) & 255;
}

int directOf(int word) {
  return (word >> 16) & 255;
}

int leewayOf(int word) {
  return (word >> 24) & 255;
}
