// Tree images as rectangular facets of the Z-buffer (§8.3). shaders/card.vert and card.frag are its twins.
import { MATERIAL_MASK } from '../../geometry/paint.ts';
import {
  CARD_AMBIENT,
  CARD_DEPTH,
  CARD_DEPTH_STEP,
  CARD_DEPTH_X,
  CARD_DEPTH_Y,
  CARD_FROM,
  CARD_LIGHT,
  CARD_SIZE,
  CARD_START,
  CARD_TO,
  CARD_U,
  CARD_U_X,
  CARD_U_Y,
  CARD_V,
  CARD_V_X,
  CARD_V_Y,
  CARD_WORDS,
  type Cards,
  firstOf,
  normalOfRelief,
  RELIEF_DEPTH_SHIFT,
  RELIEF_ONE,
  secondOf,
  TEXEL_BITS,
  TEXEL_PAINT,
  TEXEL_RELIEF,
  TEXEL_WORDS,
} from '../../world/images.ts';
import type { Light } from '../../world/sun.ts';
import type { GBuffer } from './g-buffer.ts';
import { lightSurface } from './light.ts';
import { DEPTH, LEFT, RIGHT, SHAPE_FLOATS, SHAPE_INTS, type Shapes, SURFACE } from './shapes.ts';

/** Draws the cards of one picture. A card is known by where its words begin. */
export class CardRasteriser {
  private readonly words: Int32Array;
  private readonly floats: Float32Array;
  private readonly atlas: Int32Array;
  private readonly materials: Int32Array;
  private readonly light: Light = { sun: new Int32Array(3), sky: new Int32Array(3), ambient: 0 };

  constructor({ list, images }: Cards, materials: Int32Array) {
    this.words = list;
    this.floats = new Float32Array(list.buffer, list.byteOffset, list.length);
    this.atlas = images.atlas;
    this.materials = materials;
  }

  /** Lists the cards for the scanline Z-buffer. Such a shape holds its card for a surface, and its nearest depth. */
  addShapes(shapes: Shapes): void {
    const { words, floats } = this;
    for (let card = 0; card < words.length; card += CARD_WORDS) {
      const from = words[card + CARD_FROM];
      const to = words[card + CARD_TO];
      const at = shapes.add(card, secondOf(from), secondOf(to), secondOf(to), firstOf(from), firstOf(to));
      if (at < 0) continue;
      const across = Math.max(floats[card + CARD_DEPTH_X] * (firstOf(to) - firstOf(from)), 0);
      const down = Math.max(floats[card + CARD_DEPTH_Y] * (secondOf(to) - secondOf(from)), 0);
      shapes.floats[at + DEPTH] =
        floats[card + CARD_DEPTH] + across + down + RELIEF_ONE * floats[card + CARD_DEPTH_STEP];
    }
  }

  /** Draws one row of a card's shape into a row of the eye's Z-buffer. In a forest most are hidden, and end here. */
  drawRow(shapes: Shapes, shape: number, y: number, row: GBuffer): void {
    const { ints, floats } = shapes;
    const { depths } = row;
    const nearest = floats[SHAPE_FLOATS * shape + DEPTH];
    const right = ints[SHAPE_INTS * shape + RIGHT];
    let x = ints[SHAPE_INTS * shape + LEFT];
    while (x < right && nearest < depths[x]) x++;
    if (x < right) this.drawSpan(shapes, shape, x, y, row);
  }

  private drawSpan(shapes: Shapes, shape: number, left: number, y: number, { depths, surfaces }: GBuffer): void {
    const { ints } = shapes;
    const card = ints[SHAPE_INTS * shape + SURFACE];
    const right = ints[SHAPE_INTS * shape + RIGHT];
    const nearest = shapes.floats[SHAPE_FLOATS * shape + DEPTH];
    const { words, floats, atlas, materials, light } = this;
    const from = words[card + CARD_FROM];
    const row = y - secondOf(from);
    const start = words[card + CARD_START];
    const size = words[card + CARD_SIZE];
    const stepU = words[card + CARD_U_X];
    const stepV = words[card + CARD_V_X];
    const depthX = floats[card + CARD_DEPTH_X];
    const depthStep = floats[card + CARD_DEPTH_STEP];
    const column = left - firstOf(from);
    let u = (words[card + CARD_U] + Math.imul(column, stepU) + Math.imul(row, words[card + CARD_U_Y])) | 0;
    let v = (words[card + CARD_V] + Math.imul(column, stepV) + Math.imul(row, words[card + CARD_V_Y])) | 0;
    let plane = floats[card + CARD_DEPTH] + column * depthX + row * floats[card + CARD_DEPTH_Y];
    let isLit = false;
    for (let x = left; x < right; x++, u = (u + stepU) | 0, v = (v + stepV) | 0, plane += depthX) {
      if (nearest < depths[x]) continue;
      const texel = texelAt(start, size, u, v);
      if (texel < 0) continue;
      const paint = atlas[texel + TEXEL_PAINT];
      if (paint === 0) continue;
      const relief = atlas[texel + TEXEL_RELIEF];
      const depth = Math.fround(plane + (relief >> RELIEF_DEPTH_SHIFT) * depthStep);
      if (depth <= depths[x]) continue;
      if (!isLit) this.loadLight(card);
      isLit = true;
      depths[x] = depth;
      surfaces[x] = lightSurface(light, materials[paint & MATERIAL_MASK], paint, normalOfRelief(relief));
    }
  }

  /** Draws every card whole into the sun's Z-buffer, which holds only depths, `stride` to a row. */
  castShadows(depths: Float32Array, stride: number): void {
    for (let card = 0; card < this.words.length; card += CARD_WORDS) this.castShadow(card, depths, stride);
  }

  private castShadow(card: number, depths: Float32Array, stride: number): void {
    const { words, floats, atlas } = this;
    const from = words[card + CARD_FROM];
    const columns = firstOf(words[card + CARD_TO]) - firstOf(from);
    const rows = secondOf(words[card + CARD_TO]) - secondOf(from);
    const start = words[card + CARD_START];
    const size = words[card + CARD_SIZE];
    const stepU = words[card + CARD_U_X];
    const stepV = words[card + CARD_V_X];
    const depthX = floats[card + CARD_DEPTH_X];
    const depthStep = floats[card + CARD_DEPTH_STEP];
    for (let row = 0; row < rows; row++) {
      let u = (words[card + CARD_U] + Math.imul(row, words[card + CARD_U_Y])) | 0;
      let v = (words[card + CARD_V] + Math.imul(row, words[card + CARD_V_Y])) | 0;
      let plane = floats[card + CARD_DEPTH] + row * floats[card + CARD_DEPTH_Y];
      let at = (Math.imul(secondOf(from) + row, stride) + firstOf(from)) | 0;
      for (const end = at + columns; at < end; at++, u = (u + stepU) | 0, v = (v + stepV) | 0, plane += depthX) {
        const texel = texelAt(start, size, u, v);
        if (texel < 0 || atlas[texel + TEXEL_PAINT] === 0) continue;
        depths[at] = Math.max(depths[at], plane + (atlas[texel + TEXEL_RELIEF] >> RELIEF_DEPTH_SHIFT) * depthStep);
      }
    }
  }

  private loadLight(card: number): void {
    const { words, light } = this;
    for (let axis = 0; axis < 3; axis++) {
      light.sun[axis] = firstOf(words[card + CARD_LIGHT + axis]);
      light.sky[axis] = secondOf(words[card + CARD_LIGHT + axis]);
    }
    light.ambient = words[card + CARD_AMBIENT];
  }
}

/** Where a texel's words begin in the atlas, or −1 if (u, v) is outside the image. */
function texelAt(start: number, size: number, u: number, v: number): number {
  const column = u >>> TEXEL_BITS;
  const row = v >>> TEXEL_BITS;
  return column < firstOf(size) && row < secondOf(size)
    ? (TEXEL_WORDS * (start + Math.imul(row, firstOf(size)) + column)) | 0
    : -1;
}
