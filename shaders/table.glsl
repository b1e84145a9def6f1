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

// Fetches one record of a table that has four words a texel. Its fields are then read by their offsets in words.
#define RECORD(name, table, words, item) ivec4 name[(words) / 4]; for (int i = 0; i < (words) / 4; i++) name[i] = lookUp(table, (words) / 4 * (item) + i)
#define WORD(record, field) record[(field) / 4][(field) % 4]
#define FLOAT(record, field) intBitsToFloat(WORD(record, field))
#define VECTOR(record, field) vec3(FLOAT(record, field), FLOAT(record, (field) + 1), FLOAT(record, (field) + 2))
