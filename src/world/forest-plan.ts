// How each tree of a forest is drawn in one picture, decided once for both renderers.
import { withRoom } from '../math/buffers.ts';
import { atan2, hypot, TURN } from '../math/elementary.ts';
import { jitter } from '../math/random.ts';
import { vector } from '../math/vector.ts';
import { countPrimitives, type Mesh } from '../mesh/mesh.ts';
import { type Draw, drawOf } from './draws.ts';
import {
  CARD_WORDS,
  type Forest,
  IMAGE_TEXELS_PER_METRE,
  IMAGE_WORDS,
  REDUCTIONS,
  SQUASH_ONE,
  type TreeImages,
  type TreeModel,
  type Viewer,
} from './forest.ts';
import { Frustum, type Projection, relativeTo } from './projection.ts';

/** The most that one picture draws from meshes. The trees that look largest come first, and the rest are cards. */
export const MESH_BUDGET = { trees: 1024, primitives: 8_000_000 };
/** A tree takes a coarser mesh rather than more than this share of the primitives left, so that many trees get one. */
const LARGEST_SHARE = 1 / 64;

/** One is reused from frame to frame. */
export class ForestPlan {
  draws: Draw[] = [];
  private cards = new Int32Array(0);
  private cardCount = 0;
  /** Per tree: how many pixels a metre of its model covers; 0 if it is out of view, or already has its draw. */
  private pixelsPerMetre = new Float64Array(0);

  chosenCards(): Int32Array {
    return this.cards.subarray(0, CARD_WORDS * this.cardCount);
  }

  /** The sun sees only cards, each with the image drawn from its own direction. */
  choose(forest: Forest | undefined, treeImages: TreeImages | undefined, projection: Projection, viewer: Viewer): void {
    this.cardCount = 0;
    this.draws = [];
    if (!forest || !treeImages) return;
    const large = this.measure(forest, projection);
    if (viewer === 'eye') this.chooseMeshes(forest, large, projection);
    this.chooseCards(forest, treeImages, projection, viewer);
  }

  /** Fills in `pixelsPerMetre`, and returns the trees that look large enough for a mesh. */
  private measure({ trees, modelOf, models, directAbove }: Forest, projection: Projection): number[] {
    const { perspective, eye, forward, focal } = projection;
    const frustum = new Frustum(projection);
    const sphere = new Float32Array(4);
    const large: number[] = [];
    this.pixelsPerMetre = withRoom(this.pixelsPerMetre, modelOf.length).fill(0);
    const { pixelsPerMetre } = this;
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
      const ahead = (footX - eye[0]) * forward[0] + (middleY - eye[1]) * forward[1] + (footZ - eye[2]) * forward[2];
      pixelsPerMetre[tree] = (scale * focal[0]) / (perspective ? Math.max(ahead, 1e-3) : 1);
      if (pixelsPerMetre[tree] * model.size > directAbove && model.meshes.length > 0) large.push(tree);
    }
    return large;
  }

  private chooseMeshes({ trees, modelOf, models }: Forest, large: number[], projection: Projection): void {
    const { draws, pixelsPerMetre } = this;
    const pixelsOf = (tree: number) => pixelsPerMetre[tree] * models[modelOf[tree]].size;
    let primitivesLeft = MESH_BUDGET.primitives;
    for (const tree of large.sort((a, b) => pixelsOf(b) - pixelsOf(a))) {
      if (draws.length === MESH_BUDGET.trees) break;
      const mesh = meshFor(models[modelOf[tree]], pixelsOf(tree), LARGEST_SHARE * primitivesLeft);
      if (countPrimitives(mesh) > primitivesLeft) continue;
      primitivesLeft -= countPrimitives(mesh);
      const foot = vector(trees[4 * tree], trees[4 * tree + 1], trees[4 * tree + 2]);
      draws.push(drawOf(mesh, relativeTo(projection, foot, trees[4 * tree + 3])));
      pixelsPerMetre[tree] = 0;
    }
  }

  private chooseCards(forest: Forest, { images, sets }: TreeImages, projection: Projection, viewer: Viewer): void {
    const { trees, modelOf, models } = forest;
    const { perspective, eye, right, forward } = projection;
    const turns = atan2(-right[2], right[0]) / TURN + 1;
    this.cards = withRoom(this.cards, CARD_WORDS * modelOf.length);
    const { cards } = this;

    for (let tree = 0; tree < modelOf.length; tree++) {
      const pixelsPerMetre = this.pixelsPerMetre[tree];
      if (pixelsPerMetre === 0) continue;
      const { first, azimuths, rises } = sets[modelOf[tree]];
      let side = azimuths * rises.length;
      let squash = 1;
      if (viewer === 'eye') {
        const x = trees[4 * tree] - eye[0];
        const y = trees[4 * tree + 1] + (trees[4 * tree + 3] * models[modelOf[tree]].height) / 2 - eye[1];
        const z = trees[4 * tree + 2] - eye[2];
        const rise = perspective ? -y / Math.max(hypot(x, y, z), 1e-3) : -forward[1];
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

/** The coarsest mesh that is good for so many pixels, or the finest that has few enough primitives, or else the first. */
function meshFor({ meshes }: TreeModel, pixels: number, primitives: number): Mesh {
  let level = 0;
  while (level + 1 < meshes.length && meshes[level].pixels < pixels) level++;
  while (level > 0 && countPrimitives(meshes[level].mesh) > primitives) level--;
  return meshes[level].mesh;
}
