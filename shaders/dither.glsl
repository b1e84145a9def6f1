// The twin of src/world/dither.ts.

int cellAt(ivec2 pixel) {
  ivec2 place = pixel & (DITHER_SIDE - 1);
  int cells = place.y < 2 ? (place.y == 0 ? BAYER_0 : BAYER_1) : (place.y == 2 ? BAYER_2 : BAYER_3);
  return (cells >> (place.x << 3)) & (CELLS - 1);
}

int fogStep(int fog, int cell, bool dither) {
  return (fog + (dither ? cell * FOG_PER_CELL + (FOG_PER_CELL >> 1) : HALF_FOG_STEP)) >> FOG_BITS;
}
