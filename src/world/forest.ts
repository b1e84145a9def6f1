// Trees in a relief (§8.3): far ones as images on rectangular facets, here called cards; near ones from their meshes.
import { withRoom } from '../math/buffers.ts';
import { atan2, hypot, TURN } from '../math/elementary.ts';
import { jitter } from '../math/random.ts';
import { vector } from '../math/vector.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { type Draw, drawOf } from './draws.ts';
import { Frustum, type Projection, relativeTo } from './projection.ts';

export interface Forest {
  /** x, y, z of the foot, and a scale, per tree. */
  trees: Float32Array;
  /** Each tree's place in `models`. */
  modelOf: Uint16Array;
  models: TreeModel[];
  /** Trees larger than this many pixels are drawn from their meshes. */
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

/** Chooses how each tree is drawn in one picture. One is reused from frame to frame. */
export class ForestPlan {
  draws: Draw[] = [];
  private cards = new Int32Array(0);
  private cardCount = 0;

  chosenCards(): Int32Array {
    return this.cards.subarray(0, CARD_WORDS * this.cardCount);
  }

  /** The sun sees only cards, each with the image drawn from its own direction. */
  choose(forest: Forest | undefined, treeImages: TreeImages | undefined, projection: Projection, viewer: Viewer): void {
    this.cardCount = 0;
    this.draws = [];
    if (!forest || !treeImages) return;
    const { images, sets } = treeImages;
    const { trees, modelOf, models } = forest;
    const { perspective, eye, right, forward, focal } = projection;
    const frustum = new Frustum(projection);
    const sphere = new Float32Array(4);
    const turns = atan2(-right[2], right[0]) / TURN + 1;
    const cards = withRoom(this.cards, CARD_WORDS * modelOf.length);
    this.cards = cards;

    for (let tree = 0; tree < modelOf.length; tree++) {
      const model = models[modelOf[tree]];
      const scale = trees[4 * tree + 3];
      const footX = trees[4 * tree];
      const middleY = trees[4 * tree + 1] + (scale * model.height) / 2;
      const footZ = trees[4 * tree + 2];
      sphere[0] = footX;
      sphere[1] = middleY;
      sphere[2] = footZ;
      sphere[3] = 0.75 * scale * model.size;
      if (!frustum.meets(sphere, 0)) continue;
      const x = footX - eye[0];
      const y = middleY - eye[1];
      const z = footZ - eye[2];
      const w = perspective ? x * forward[0] + y * forward[1] + z * forward[2] : 1;
      const pixelsPerMetre = (scale * focal[0]) / Math.max(w, 1e-3);

      const pixels = pixelsPerMetre * model.size;
      if (viewer === 'eye' && pixels > forest.directAbove && model.meshes.length > 0) {
        this.draws.push(
          drawOf(meshFor(model, pixels), relativeTo(projection, vector(footX, trees[4 * tree + 1], footZ), scale)),
        );
        continue;
      }

      const { first, azimuths, rises } = sets[modelOf[tree]];
      const rise = perspective ? -y / Math.max(hypot(x, y, z), 1e-3) : -forward[1];
      let side = azimuths * rises.length;
      let squash = 1;
      if (viewer === 'eye') {
        let row = 0;
        while (row + 1 < rises.length && 2 * rise > rises[row] + rises[row + 1]) row++;
        // Each tree changes image at an azimuth of its own, so that a forest never changes all at once.
        side = row * azimuths + (Math.round(turns * azimuths + 0.4 * jitter(tree, 0)) % azimuths);
        if (rises.length === 1) squash = Math.sqrt(Math.max(1 - rise * rise, 0));
      }
      let image = first + REDUCTIONS * side;
      const smallest = image + REDUCTIONS - 1;
      while (image < smallest && images[IMAGE_WORDS * image + IMAGE_TEXELS_PER_METRE] > 1.6 * pixelsPerMetre) image++;

      const card = CARD_WORDS * this.cardCount++;
      cards[card] = tree;
      cards[card + 1] = image;
      cards[card + 2] = Math.max(SQUASH_ONE * squash, 16);
    }
  }
}

const meshFor = ({ meshes }: TreeModel, pixels: number): Mesh =>
  (meshes.find((level) => level.pixels >= pixels) ?? meshes[meshes.length - 1]).mesh;
