/** The 4×4 Bayer matrix: the cell of pixel (x, y) is at `4 * (y & 3) + (x & 3)`. */
export const BAYER = Uint8Array.of(0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
