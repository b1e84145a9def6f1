// Far trees as images on rectangular facets (§8.3), here called cards.
//
// An image holds no light. A texel is two words: a paint (see paint.ts), or 0 for the background; then its relief.
//
//   bits 31–24   23–16      15–8       7–0
//        depth   normal z   normal y   normal x
//
// Each is a signed byte. The normal is in the image's axes: x to the right, y up the trunk, and z level, toward the eye.
// The depth counts steps toward the eye from the tree's middle.
import type { Part } from '../core/parts.ts';
import { PACKED_BITS } from '../geometry/mesh.ts';

/** Every prototype's images, drawn beforehand. They depend on neither the sun nor the camera. */
export interface TreeImages {
  /** The texels of each image in turn, row by row. */
  atlas: Int32Array;
  /** IMAGE_WORDS per image. */
  images: Float32Array;
  /** Per prototype. */
  sets: ImageSet[];
}

/** A prototype's images: for each ring each azimuth, every one at MIPS sizes. */
export interface ImageSet {
  first: number;
  /** From the lowest up. `rise` is the sine of an elevation, seen from so many evenly spaced azimuths. */
  rings: { rise: number; azimuths: number }[];
  /**
   * Between two rings, an image is stretched as the outline of an ellipsoid would be that is this many times as wide as
   * it is high. At 0 the tree is a flat board, which the view's tilt squashes.
   */
  girth: number;
  /** The metres in one step of a texel's depth. */
  depthStep: number;
  /** A picture that has its own light and shade keeps them, wherever the sun is. */
  isPrelit: boolean;
}

/** Each image comes at this many sizes, every one half the last. */
export const MIPS = 6;

export const TEXEL_WORDS = 2;
export const TEXEL_PAINT = 0;
export const TEXEL_RELIEF = 1;
export const RELIEF_BITS = 8;
export const RELIEF_DEPTH_SHIFT = 3 * RELIEF_BITS;
/** What 1 becomes in a normal, and the greatest depth. */
export const RELIEF_ONE = 127;

export const packRelief = (x: number, y: number, z: number, depth: number): number =>
  byteOf(x) | (byteOf(y) << RELIEF_BITS) | (byteOf(z) << (2 * RELIEF_BITS)) | (byteOf(depth) << RELIEF_DEPTH_SHIFT);

const byteOf = (value: number): number => Math.round(value) & 255;

/** Fields 0 to 2 are the normal, and 3 the depth. */
export const reliefField = (relief: number, field: number): number =>
  (relief << (RELIEF_DEPTH_SHIFT - RELIEF_BITS * field)) >> RELIEF_DEPTH_SHIFT;

const WIDER = PACKED_BITS - RELIEF_BITS;

/** The normal, packed as a mesh's are. */
export const normalOfRelief = (relief: number): number =>
  ((relief & 0xff) << WIDER) | ((relief & 0xff00) << (2 * WIDER)) | ((relief & 0xff0000) << (3 * WIDER));

/** The words of an image: its first texel in the atlas, its size, and where the tree's middle is in it, all in texels. */
export const IMAGE_WORDS = 6;
export const IMAGE_START = 0;
export const IMAGE_WIDTH = 1;
export const IMAGE_HEIGHT = 2;
export const IMAGE_MIDDLE_X = 3;
export const IMAGE_MIDDLE_Y = 4;
export const IMAGE_TEXELS_PER_METRE = 5;

/** The cards of one picture. */
export interface Cards {
  /** CARD_WORDS per card. */
  list: Int32Array;
  /** The most cards that any picture of the same scenery has. */
  capacity: number;
  images: Part<TreeImages>;
}

// The words of a card. A pair is two signed halves of a word, the first in the low bits.
export const CARD_WORDS = 20;
/** Pairs: its first pixel, and the one past its last. What follows counts x and y from the first. */
export const CARD_FROM = 0;
export const CARD_TO = 1;
/** Its image's first texel in the atlas; and a pair, the image's width and height. */
export const CARD_START = 2;
export const CARD_SIZE = 3;
/** A pixel shows the image's column U + x × U_X + y × U_Y, and its row likewise, with TEXEL_BITS of fraction. */
export const CARD_U = 4;
export const CARD_U_X = 5;
export const CARD_U_Y = 6;
export const CARD_V = 7;
export const CARD_V_X = 8;
export const CARD_V_Y = 9;
/** Floats: a pixel's depth is DEPTH + x × DEPTH_X + y × DEPTH_Y + its texel's depth × DEPTH_STEP. */
export const CARD_DEPTH = 10;
export const CARD_DEPTH_X = 11;
export const CARD_DEPTH_Y = 12;
export const CARD_DEPTH_STEP = 13;
/** The `Light` in the image's axes: for each axis a pair, the sun's and the sky's; then the ambient. */
export const CARD_LIGHT = 14;
export const CARD_AMBIENT = 17;

export const TEXEL_BITS = 16;
export const PAIR_BITS = 16;

export const pair = (first: number, second: number): number => (first & 0xffff) | (second << PAIR_BITS);
export const firstOf = (word: number): number => (word << PAIR_BITS) >> PAIR_BITS;
export const secondOf = (word: number): number => word >> PAIR_BITS;
