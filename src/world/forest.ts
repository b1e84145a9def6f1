// Trees in a relief (§8.3): far ones as images on rectangular facets, here called cards; near ones from their meshes.
import type { Mesh } from '../mesh/mesh.ts';

export interface Forest {
  /** x, y, z of the foot, and a scale, per tree. */
  trees: Float32Array;
  /** Each tree's place in `models`. */
  modelOf: Uint16Array;
  models: TreeModel[];
  /** Trees larger than this many pixels are drawn from their meshes, as far as a frame's budget goes. */
  directAbove: number;
}

export interface TreeModel {
  height: number;
  /** The greater of its height and its width. */
  size: number;
  /** From coarse to fine, each good for a tree of up to so many pixels. None for a tree that is only an image. */
  meshes: { pixels: number; mesh: Mesh }[];
}

/** Every model's images, drawn beforehand under the scene's sun. */
export interface TreeImages {
  /** Lit surfaces, ATLAS_WIDTH to a row; 0 is the background that is keyed out. */
  atlas: Int32Array;
  /** IMAGE_WORDS per image. */
  images: Float32Array;
  /** Per model. */
  sets: ImageSet[];
}

/** A model's images: for each elevation each azimuth, then the sun's view; every one at REDUCTIONS sizes. */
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

/** The words of a card: its tree, its image, and its height as a share of SQUASH_ONE. */
export const CARD_WORDS = 3;
export const SQUASH_ONE = 256;
/** A card's texels per pixel are rounded to this many steps, so that both renderers land on the same texels. */
export const ZOOM_STEPS = 4096;

export type Viewer = 'eye' | 'sun';
