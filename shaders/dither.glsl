// The twin of src/world/dither.ts.

int cellAt(ivec2 pixel) {
  ivec2 place = pixel & (DITHER_SIDE - 1);
  int cells = place.y < 2 ? (place.y == 0 ? BAYER_0 : BAYER_1) : (place.y == 2 ? BAYER_2 : BAYER_3);
  return (cells >> (place.x << 3)) & (CELLS - 1);
}

int veilStep(int veil, int cell, bool dither) {
  return (veil + (dither ? cell * VEIL_PER_CELL + (VEIL_PER_CELL >> 1) : HALF_VEIL_STEP)) >> VEIL_BITS;
}
