// Tree images as rectangular facets of the Z-buffer (§8.3). shaders/card.vert and card.frag are its twins.

import type { Cards } from '../world/images.ts';
import {
  ATLAS_WIDTH,
  CARD_WORDS,
  IMAGE_FOOT_X,
  IMAGE_FOOT_Y,
  IMAGE_HEIGHT,
  IMAGE_LEFT,
  IMAGE_MIDDLE,
  IMAGE_TEXELS_PER_METRE,
  IMAGE_TOP,
  IMAGE_WIDTH,
  IMAGE_WORDS,
  SQUASH_ONE,
  ZOOM_STEPS,
} from '../world/images.ts';
import type { Projection } from '../world/projection.ts';
import type { Canvas } from './canvas.ts';
import { distanceAt, project } from './project.ts';
import { BOTTOM, DEPTH, LEFT, LONG, REALS, RIGHT, type Shapes, SURFACE, TOP, UPPER, WHOLES } from './shapes.ts';

/** In place of edges, a card has the image's column at x = 0 and its step, and the same for rows. */
const U = LONG;
const STEP_U = LONG + 1;
const V = UPPER;
const STEP_V = UPPER + 1;

/** In place of a surface, a card holds where its image begins in the atlas. */
export function addCards(
  shapes: Shapes,
  { list: cards, instances: { placements }, images: { images } }: Cards,
  projection: Projection,
): void {
  const { perspective, forward, focal, depthScale } = projection;
  const foot = new Float32Array(3);
  for (let card = 0; card < cards.length; card += CARD_WORDS) {
    const tree = 4 * cards[card];
    const image = IMAGE_WORDS * cards[card + 1];
    for (let axis = 0; axis < 3; axis++) foot[axis] = placements[tree + axis];
    project(foot, foot, 0, 1, projection);
    if (foot[2] <= 0) continue;

    // The card stands at the nearer of the tree's foot and its middle, and a little nearer still, clear of the slope.
    const scale = placements[tree + 3];
    const middle = images[image + IMAGE_MIDDLE] * scale;
    const toFoot = distanceAt(foot[2], perspective, depthScale);
    const toMiddle = toFoot + middle * forward[1];
    const toCard = Math.min(toFoot, toMiddle) - middle / 4;
    if (perspective && toCard < depthScale) continue;

    const texels = (images[image + IMAGE_TEXELS_PER_METRE] / scale) * (perspective ? toMiddle : 1);
    const stepU = roundZoom(texels / focal[0]);
    const stepV = roundZoom((texels * SQUASH_ONE) / (focal[1] * cards[card + 2]));
    const u = images[image + IMAGE_FOOT_X] + (0.5 - foot[0]) * stepU;
    const v = images[image + IMAGE_FOOT_Y] + (0.5 - foot[1]) * stepV;
    const corner = images[image + IMAGE_TOP] * ATLAS_WIDTH + images[image + IMAGE_LEFT];
    const bottom = Math.ceil((images[image + IMAGE_HEIGHT] - v) / stepV);
    const right = Math.ceil((images[image + IMAGE_WIDTH] - u) / stepU);
    const at = shapes.add(corner, Math.ceil(-v / stepV), bottom, bottom, Math.ceil(-u / stepU), right);
    if (at < 0) continue;
    const { reals } = shapes;
    reals[at + DEPTH] = Math.fround(perspective ? depthScale / toCard : 0.5 - toCard * depthScale);
    reals[at + U] = u;
    reals[at + STEP_U] = stepU;
    reals[at + V] = v;
    reals[at + STEP_V] = stepV;
  }
}

/** Draws one row of a card into a row of the Z-buffer, with the image's background keyed out. */
export function drawCardRow(
  { reals, wholes }: Shapes,
  card: number,
  y: number,
  atlas: Int32Array,
  row: Pick<Canvas, 'surfaces' | 'depths'>,
): void {
  const { depths, surfaces } = row;
  const at = REALS * card;
  const depth = reals[at + DEPTH];
  const right = wholes[WHOLES * card + RIGHT];
  const step = reals[at + STEP_U];
  const texels = wholes[WHOLES * card + SURFACE] + ((reals[at + V] + reals[at + STEP_V] * y) | 0) * ATLAS_WIDTH;
  let x = wholes[WHOLES * card + LEFT];
  for (let u = reals[at + U] + step * x; x < right; x++, u += step) {
    if (depth <= depths[x]) continue;
    const surface = atlas[texels + (u | 0)];
    if (surface === 0) continue;
    depths[x] = depth;
    surfaces[x] = surface;
  }
}

/** Draws the shapes from `first` on, which are cards, into the sun's Z-buffer. */
export function castCardShadows(shapes: Shapes, first: number, atlas: Int32Array, depths: Float32Array): void {
  const { wholes, width, height } = shapes;
  const unused = new Int32Array(width);
  const rows = Array.from({ length: height }, (_, y) => ({ surfaces: unused, depths: depths.subarray(y * width) }));
  for (let card = first; card < shapes.count; card++) {
    for (let y = wholes[WHOLES * card + TOP]; y < wholes[WHOLES * card + BOTTOM]; y++)
      drawCardRow(shapes, card, y, atlas, rows[y]);
  }
}

const roundZoom = (texelsPerPixel: number): number =>
  Math.max(Math.floor(texelsPerPixel * ZOOM_STEPS + 0.5), 1) / ZOOM_STEPS;
