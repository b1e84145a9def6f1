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

/** A fog counts in steps shifted by this. */
export const FOG_BITS = 8;
/** What is added to a fog before it is cut to a step: so much for each cell with dither, and half a step without. */
export const FOG_PER_CELL = (1 << FOG_BITS) / CELLS;
export const HALF_FOG_STEP = 1 << (FOG_BITS - 1);

export const cellsOfRow = (y: number): number => BAYER[y & (DITHER_SIDE - 1)];

/** A pixel's cell, from 0 to 15. A shift wraps round at 32 bits, as the pattern does. */
export const cellAt = (cells: number, x: number): number => (cells >> (x << 3)) & (CELLS - 1);

/** A fog as a whole step. With dither, the cell decides which way it is rounded. */
export const fogStep = (fog: number, cell: number, dither: boolean): number =>
  (fog + (dither ? cell * FOG_PER_CELL + (FOG_PER_CELL >> 1) : HALF_FOG_STEP)) >> FOG_BITS;
