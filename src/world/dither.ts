// Ordered dither. shaders/shade.frag has the twins.

/** The 4×4 Bayer matrix: a word for each row, and from its low end a byte for each cell. */
const BAYER = Int32Array.of(0x0a_02_08_00, 0x06_0e_04_0c, 0x09_01_0b_03, 0x05_0d_07_0f);

export const cellsOfRow = (y: number): number => BAYER[y & 3];

/** A pixel's cell, from 0 to 15. A shift wraps round at 32 bits, as the pattern does. */
export const cellAt = (cells: number, x: number): number => (cells >> (x << 3)) & 15;

/** A veil as a whole step. With dither, the cell decides which way it is rounded. */
export const veilStep = (veil: number, cell: number, dither: boolean): number =>
  (veil + (dither ? (cell << 4) + 8 : 128)) >> 8;
