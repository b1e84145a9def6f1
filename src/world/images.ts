// Far trees as images on rectangular facets (§8.3), here called cards.
import type { Part } from '../math/parts.ts';

/** The cards of one picture. */
export interface Cards {
  /** CARD_WORDS per card. */
  list: Int32Array;
  /** As in `Instances`. */
  instances: Part<{ placements: Float32Array; rotations: Float32Array }>;
  images: Part<TreeImages>;
}

/** Every prototype's images, drawn beforehand under the scene's sun. */
export interface TreeImages {
  /** Lit surfaces, ATLAS_WIDTH to a row; 0 is the background that is keyed out. */
  atlas: Int32Array;
  /** IMAGE_WORDS per image. */
  images: Float32Array;
  /** Per prototype. */
  sets: ImageSet[];
}

/** A prototype's images: for each elevation each azimuth, then the sun's view; every one at REDUCTIONS sizes. */
export interface ImageSet {
  first: number;
  azimuths: number;
  /** The sines of the elevations, ascending. With a single one, the image is squashed for the view's tilt instead. */
  rises: number[];
}

/** The widest texture that WebGL2 promises. */
export const ATLAS_WIDTH = 2048;
/** Each image comes with smaller copies, every one half the size of the last. */
export const REDUCTIONS = 6;

/** The words of an image: its rectangle in the atlas, then where the tree's foot is in it, all in texels. */
export const IMAGE_WORDS = 8;
export const IMAGE_LEFT = 0;
export const IMAGE_TOP = 1;
export const IMAGE_WIDTH = 2;
export const IMAGE_HEIGHT = 3;
export const IMAGE_FOOT_X = 4;
export const IMAGE_FOOT_Y = 5;
export const IMAGE_TEXELS_PER_METRE = 6;
/** The height of the tree's middle, in metres, where a card takes its scale and its depth. */
export const IMAGE_MIDDLE = 7;

/** The words of a card: its instance, its image, and its height as a share of SQUASH_ONE. */
export const CARD_WORDS = 3;
export const SQUASH_ONE = 256;
/** A card's texels per pixel are rounded to this many steps, so that both renderers land on the same texels. */
export const ZOOM_STEPS = 4096;

export type Viewer = 'eye' | 'sun';
