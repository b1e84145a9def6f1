// A list of any length, held in a texture TABLE_WIDTH texels wide.

ivec2 tablePlace(int item) {
  return ivec2(item & (TABLE_WIDTH - 1), item >> TABLE_BITS);
}

ivec4 lookUp(isampler2D table, int item) {
  return texelFetch(table, tablePlace(item), 0);
}

int lookUpByte(usampler2D table, int item) {
  return int(texelFetch(table, tablePlace(item), 0).r);
}

// Fetches one record, of up to five texels of four words. Its fields are then read by their offsets in words. A loop
// would be shorter, but not every driver unrolls one, and then the record is kept in memory.
#define TEXEL(table, words, item, i) (4 * i < (words) ? lookUp(table, (words) / 4 * (item) + i) : ivec4(0))
#define RECORD(name, table, words, item) ivec4 name[5] = ivec4[](TEXEL(table, words, item, 0), TEXEL(table, words, item, 1), TEXEL(table, words, item, 2), TEXEL(table, words, item, 3), TEXEL(table, words, item, 4))
#define WORD(record, field) record[(field) / 4][(field) % 4]
#define FLOAT(record, field) intBitsToFloat(WORD(record, field))
#define VECTOR(record, field) vec3(FLOAT(record, field), FLOAT(record, (field) + 1), FLOAT(record, (field) + 2))
