// The twin of src/render/software/precipitation.ts.
#include table.glsl;

// Each layer's FALL_WORDS, four by four.
uniform ivec4 u_falls[2 * FALL_LAYERS];

// The twin of `hash` in src/core/random.ts.
int hash(int key, int salt) {
  uint bits = (uint(key) ^ (uint(key) >> 15)) * 0x2c1b3c6du + uint(salt + 1) * 0x9e3779b1u;
  bits = (bits ^ (bits >> 16)) * 0x21f0aaadu;
  bits = (bits ^ (bits >> 15)) * 0x735a2d97u;
  return int(bits ^ (bits >> 15));
}

void markFall(ivec4 layer[2], int salt, ivec2 pixel, inout int overlay) {
  int laneBits = WORD(layer, FALL_LANE_BITS);
  int stepBits = WORD(layer, FALL_STEP_BITS);
  int column = pixel.x + FALL_MARGIN + ((pixel.y * WORD(layer, FALL_SLANT)) >> 8);
  int key = hash(column >> laneBits, salt);
  int row = pixel.y + (key & 1023);
  int fallen = row >> stepBits;
  int stretch = hash(key, fallen >> WORD(layer, FALL_STRETCH_BITS));
  int swung = (abs(((fallen + (stretch >> 8)) & 15) - 8) * WORD(layer, FALL_SWING)) >> 3;
  int room = (1 << laneBits) - WORD(layer, FALL_WIDTH) - WORD(layer, FALL_SWING) + 1;
  int within = (column & ((1 << laneBits) - 1)) - swung - ((((stretch >> 12) & 255) * room) >> 8);
  bool isOnPath = (row & ((1 << stepBits) - 1)) < WORD(layer, FALL_LENGTH) && within >= 0 && within < WORD(layer, FALL_WIDTH);
  if (isOnPath && (stretch & 255) < WORD(layer, FALL_DENSITY)) overlay = FALL_OVERLAY + fallen % PHASES;
}

void markFalls(ivec2 pixel, inout int overlay) {
  markFall(ivec4[](u_falls[0], u_falls[1]), 0, pixel, overlay);
  markFall(ivec4[](u_falls[2], u_falls[3]), FALL_WORDS, pixel, overlay);
}
