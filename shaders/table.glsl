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
