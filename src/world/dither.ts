// Ordered dither. shaders/dither.glsl is its twin.
import { CELLS } from '../models/palette/shading.ts';

/** The pattern repeats after this many pixels, both ways. */
export const DITHER_SIDE = 4;

/** The 4×4 Bayer matrix: a word for each row, and from its low end a byte for each cell. */
export const BAYER_0 = 0x0a_02_08_00;
export const BAYER_1 = 0x06_0e_04_0c;
export const BAYER_2 = 0x09_01_0b_03;
export const BAYER_3 = 0x05_0d_07_0f;
const BAYER = Int32Array.of(BAYER_0, BAYER_1, BAYER_2, BAYER_3);

/** A veil counts in steps shifted by this. */
export const VEIL_BITS = 8;
/** What is added to a veil before it is cut to a step: so much for each cell with dither, and half a step without. */
export const VEIL_PER_CELL = (1 << VEIL_BITS) / CELLS;
export const HALF_VEIL_STEP = 1 << (VEIL_BITS - 1);

export const cellsOfRow = (y: number): number => BAYER[y & (DITHER_SIDE - 1)];

/** A pixel's cell, from 0 to 15. A shift wraps round at 32 bits, as the pattern does. */
export const cellAt = (cells: number, x: number): number => (cells >> (x << 3)) & (CELLS - 1);

/** A veil as a whole step. With dither, the cell decides which way it is rounded. */
export const veilStep = (veil: number, cell: number, dither: boolean): number =>
  (veil + (dither ? cell * VEIL_PER_CELL + (VEIL_PER_CELL >> 1) : HALF_VEIL_STEP)) >> VEIL_BITS;
