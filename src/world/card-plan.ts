// Lays a tree's image on the picture (§8.3): which image, over which pixels, at what depths and in what light.
// Vectors are in the picture's axes: right, down and forward. Cards are many, so nothing here builds an array, and the
// vectors have helpers of their own: gl-matrix's see several kinds of array, which slows them.
import { withRoom } from '../core/buffers.ts';
import { atan2, cos, sin, TURN } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { jitter } from '../core/random.ts';
import { PACKED_ONE } from '../geometry/mesh.ts';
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
  IMAGE_HEIGHT,
  IMAGE_MIDDLE_X,
  IMAGE_MIDDLE_Y,
  IMAGE_START,
  IMAGE_TEXELS_PER_METRE,
  IMAGE_WIDTH,
  IMAGE_WORDS,
  type ImageSet,
  MIPS,
  pair,
  TEXEL_BITS,
  type TreeImages,
} from './images.ts';
import type { Projection } from './projection.ts';
import type { Prototype, Swaying } from './scenery.ts';
import { LIGHT_BITS, type Light } from './sun.ts';

/** A smaller mip is taken once a pixel would span more texels than this. */
const MOST_TEXELS_PER_PIXEL = 1.6;
/** A flat tree still shows from straight above. */
const LEAST_STRETCH = 1 / 16;
/** Each tree changes image at an azimuth of its own, within this share of a step, so that not all change at once. */
const STAGGER = 0.2;
const TEXEL_ONE = 1 << TEXEL_BITS;
const FORWARD = Float64Array.of(0, 0, 1);
const UPWARD = Float64Array.of(0, -1, 0);

/** One is reused from frame to frame. */
export class CardPlanner {
  private words = new Int32Array(0);
  private floats = new Float32Array(0);
  private length = 0;

  // The picture's: its right, down and forward in the world, and its light.
  private readonly axes = new Float64Array(9);
  private readonly sun = new Float64Array(3);
  private readonly sky = new Float64Array(3);
  // The instance's: its middle, its own +X and +Y, and the way to the eye.
  private readonly middle = new Float64Array(3);
  private readonly ownX = new Float64Array(3);
  private readonly up = new Float64Array(3);
  private readonly toEye = new Float64Array(3);
  // Its card's: across the image, down the image, and level with the tree's foot toward the eye.
  private readonly right = new Float64Array(3);
  private readonly down = new Float64Array(3);
  private readonly front = new Float64Array(3);
  /**
   * How the chosen image is fitted to the eye's elevation: how much its rows are stretched, the metres that it leans
   * toward the eye for each metre up, and the angle from its own elevation.
   */
  private readonly fit = { stretch: 1, lean: 0, cosTilt: 1, sinTilt: 0 };

  /** Makes a card of each of the `chosen` instances, in their order, unless it covers no pixel's centre. */
  plan(
    prototypes: Prototype[],
    instances: Swaying,
    chosen: Int32Array,
    pixelsPerMetre: Float64Array,
    images: Part<TreeImages>,
    projection: Projection,
    light: Light,
  ): Cards | undefined {
    const { prototypeOf, placements } = instances;
    this.axes.set([...projection.right, ...projection.down, ...projection.forward]);
    this.sun.set(light.sun);
    this.sky.set(light.sky);
    intoPicture(this.sun, this.axes);
    intoPicture(this.sky, this.axes);
    this.length = 0;
    for (let i = 0; i < chosen.length; i++) {
      const instance = chosen[i];
      const prototype = prototypes[prototypeOf[instance]];
      const set = images.sets[prototypeOf[instance]];
      if (!this.face(instances, instance, prototype, projection)) continue;
      let image = IMAGE_WORDS * this.chooseView(set, instance);
      const smallest = image + IMAGE_WORDS * (MIPS - 1);
      const finest = MOST_TEXELS_PER_PIXEL * pixelsPerMetre[instance];
      while (image < smallest && images.images[image + IMAGE_TEXELS_PER_METRE] > finest) image += IMAGE_WORDS;
      if (!this.lay(images.images, image, set, prototype, placements, instance, projection)) continue;
      this.light(set, light);
      this.length += CARD_WORDS;
    }
    if (this.length === 0) return undefined;
    return { list: this.words.subarray(0, this.length), capacity: prototypeOf.length, images };
  }

  /** Turns the card to the eye, with its columns along the trunk. False if the tree's middle is not ahead. */
  private face(
    { placements, rotations, tilts }: Swaying,
    instance: number,
    prototype: Prototype,
    projection: Projection,
  ) {
    const { middle, ownX, up, toEye, right } = this;
    const { perspective, eye, depthScale } = projection;
    const turn = rotations[2 * instance];
    const lean = rotations[2 * instance + 1];
    const sinTurn = turn === 0 ? 0 : sin(turn);
    const cosTurn = turn === 0 ? 1 : cos(turn);
    const sinLean = lean === 0 ? 0 : sin(lean);
    ownX[0] = cosTurn;
    ownX[1] = 0;
    ownX[2] = -sinTurn;
    up[0] = sinLean * sinTurn;
    up[1] = lean === 0 ? 1 : cos(lean);
    up[2] = sinLean * cosTurn;
    if (tilts) {
      up[0] += tilts[2 * instance];
      up[2] += tilts[2 * instance + 1];
      normalise(up);
    }
    const at = 4 * instance;
    for (let axis = 0; axis < 3; axis++) middle[axis] = placements[at + axis] - eye[axis];
    intoPicture(ownX, this.axes);
    intoPicture(up, this.axes);
    intoPicture(middle, this.axes);
    for (let axis = 0; axis < 3; axis++) middle[axis] += up[axis] * placements[at + 3] * prototype.middle;
    if (perspective && middle[2] < 2 * depthScale) return false;

    for (let axis = 0; axis < 3; axis++) toEye[axis] = perspective ? -middle[axis] : -FORWARD[axis];
    normalise(toEye);
    cross(right, up, toEye);
    // Straight down the trunk, any side will do.
    if (Math.abs(right[0]) + Math.abs(right[1]) + Math.abs(right[2]) < 1e-6) cross(right, UPWARD, toEye);
    normalise(right);
    cross(this.down, right, toEye);
    cross(this.front, right, up);
    return true;
  }

  /** Returns the largest mip of the image drawn from nearest the eye's direction, and fits it to that direction. */
  private chooseView({ first, rings, girth }: ImageSet, instance: number): number {
    const { fit } = this;
    const rise = dot(this.toEye, this.up);
    let view = 0;
    let ring = 0;
    while (ring + 1 < rings.length && 2 * rise > rings[ring].rise + rings[ring + 1].rise)
      view += rings[ring++].azimuths;
    const { azimuths, rise: drawnRise } = rings[ring];
    view += this.chooseAzimuth(azimuths, instance);

    const drawnHeight = heightSeen(drawnRise, girth);
    fit.stretch = Math.max(heightSeen(rise, girth) / drawnHeight, LEAST_STRETCH);
    fit.lean = (depthSpanned(rise, girth) - depthSpanned(drawnRise, girth)) / drawnHeight;
    const level = cosineOf(rise);
    const drawnLevel = cosineOf(drawnRise);
    fit.cosTilt = level * drawnLevel + rise * drawnRise;
    fit.sinTilt = rise * drawnLevel - level * drawnRise;
    return first + MIPS * view;
  }

  private chooseAzimuth(azimuths: number, instance: number): number {
    const turns = atan2(dot(this.front, this.ownX), dot(this.right, this.ownX)) / TURN + 1;
    return (Math.floor(turns * azimuths + 0.5 + STAGGER * jitter(instance, 0)) | 0) % azimuths;
  }

  /** Writes the card's pixels, texels and depths. False if it has no pixel. */
  private lay(
    images: Float32Array,
    image: number,
    set: ImageSet,
    { radius }: Prototype,
    placements: Float32Array,
    instance: number,
    projection: Projection,
  ) {
    const scale = placements[4 * instance + 3];
    const { middle, right, down, toEye } = this;
    const { perspective, focal, depthScale } = projection;
    const shrink = perspective ? 1 / middle[2] : 1;
    const slantX = perspective ? middle[0] * shrink : 0;
    const slantY = perspective ? middle[1] * shrink : 0;
    const metres = scale / images[image + IMAGE_TEXELS_PER_METRE];
    const rowMetres = metres * this.fit.stretch;

    // The pixels that one column and one row of the image move by, and where the image's corner falls.
    const xPerU = (right[0] - slantX * right[2]) * focal[0] * shrink * metres;
    const yPerU = (right[1] - slantY * right[2]) * focal[1] * shrink * metres;
    const xPerV = (down[0] - slantX * down[2]) * focal[0] * shrink * rowMetres;
    const yPerV = (down[1] - slantY * down[2]) * focal[1] * shrink * rowMetres;
    const middleU = images[image + IMAGE_MIDDLE_X];
    const middleV = images[image + IMAGE_MIDDLE_Y];
    const cornerX = projection.width / 2 + middle[0] * focal[0] * shrink - middleU * xPerU - middleV * xPerV;
    const cornerY = projection.height / 2 + middle[1] * focal[1] * shrink - middleU * yPerU - middleV * yPerV;
    const width = images[image + IMAGE_WIDTH];
    const height = images[image + IMAGE_HEIGHT];
    const left = Math.max(firstPixel(cornerX, width * xPerU, height * xPerV), 0);
    const top = Math.max(firstPixel(cornerY, width * yPerU, height * yPerV), 0);
    const endX = Math.min(endPixel(cornerX, width * xPerU, height * xPerV), projection.width);
    const endY = Math.min(endPixel(cornerY, width * yPerU, height * yPerV), projection.height);
    if (!(left < endX && top < endY)) return false;

    const perArea = 1 / (xPerU * yPerV - xPerV * yPerU);
    const uPerX = yPerV * perArea;
    const uPerY = -xPerV * perArea;
    const vPerX = -yPerU * perArea;
    const vPerY = xPerU * perArea;
    const u = (left + 0.5 - cornerX) * uPerX + (top + 0.5 - cornerY) * uPerY;
    const v = (left + 0.5 - cornerX) * vPerX + (top + 0.5 - cornerY) * vPerY;

    // Depth is taken as linear about the middle. A card that the eye is almost in is flattened, to stay between 0 and 1.
    const depth = perspective ? depthScale * shrink : 0.5 - middle[2] * depthScale;
    const perMetre = perspective ? -depth / Math.max(middle[2], 2 * radius * scale) : -depthScale;
    const depthPerU = perMetre * metres * right[2];
    const depthPerV = perMetre * (rowMetres * down[2] - metres * this.fit.lean * toEye[2]);

    const at = this.length;
    if (at === this.words.length) this.makeRoom();
    const { words, floats } = this;
    words[at + CARD_FROM] = pair(left, top);
    words[at + CARD_TO] = pair(endX, endY);
    words[at + CARD_START] = images[image + IMAGE_START];
    words[at + CARD_SIZE] = pair(width, height);
    words[at + CARD_U] = u * TEXEL_ONE;
    words[at + CARD_U_X] = uPerX * TEXEL_ONE;
    words[at + CARD_U_Y] = uPerY * TEXEL_ONE;
    words[at + CARD_V] = v * TEXEL_ONE;
    words[at + CARD_V_X] = vPerX * TEXEL_ONE;
    words[at + CARD_V_Y] = vPerY * TEXEL_ONE;
    floats[at + CARD_DEPTH] = depth + (u - middleU) * depthPerU + (v - middleV) * depthPerV;
    floats[at + CARD_DEPTH_X] = uPerX * depthPerU + vPerX * depthPerV;
    floats[at + CARD_DEPTH_Y] = uPerY * depthPerU + vPerY * depthPerV;
    floats[at + CARD_DEPTH_STEP] = perMetre * toEye[2] * set.depthStep * scale;
    return true;
  }

  /**
   * The card's axes follow the eye and not the direction that its image was drawn from, so the sunny side stays where it
   * is when one image gives way to the next. A prelit picture gets full light, square on.
   */
  private light({ isPrelit }: ImageSet, { ambient }: Light): void {
    const { words, length: at, sun, sky, right, up, front } = this;
    const { cosTilt, sinTilt } = this.fit;
    const sunUp = dot(sun, up);
    const skyUp = dot(sky, up);
    const sunFront = dot(sun, front);
    const skyFront = dot(sky, front);
    words[at + CARD_LIGHT] = pair(dot(sun, right), dot(sky, right));
    words[at + CARD_LIGHT + 1] = pair(cosTilt * sunUp - sinTilt * sunFront, cosTilt * skyUp - sinTilt * skyFront);
    words[at + CARD_LIGHT + 2] = pair(sinTilt * sunUp + cosTilt * sunFront, sinTilt * skyUp + cosTilt * skyFront);
    words[at + CARD_AMBIENT] = ambient;
    if (!isPrelit) return;
    // A picture's normals all lie along its third axis.
    words[at + CARD_LIGHT + 2] = pair(PACKED_ONE, 0);
    words[at + CARD_AMBIENT] = 1 << LIGHT_BITS;
  }

  private makeRoom(): void {
    this.words = withRoom(this.words, this.length + CARD_WORDS);
    this.floats = new Float32Array(this.words.buffer);
  }
}

/** Takes a vector from the world's axes to the picture's, in place. */
function intoPicture(out: Float64Array, axes: Float64Array): void {
  const x = out[0];
  const y = out[1];
  const z = out[2];
  out[0] = x * axes[0] + y * axes[1] + z * axes[2];
  out[1] = x * axes[3] + y * axes[4] + z * axes[5];
  out[2] = x * axes[6] + y * axes[7] + z * axes[8];
}

const dot = (a: Float64Array, b: Float64Array): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function cross(out: Float64Array, a: Float64Array, b: Float64Array): void {
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

function normalise(out: Float64Array): void {
  const shrink = 1 / Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
  for (let axis = 0; axis < 3; axis++) out[axis] *= shrink;
}

const cosineOf = (sine: number): number => Math.sqrt(Math.max(1 - sine * sine, 0));

/** How high an upright ellipsoid of height 1 and width `girth` looks, from an elevation whose sine is `rise`. */
const heightSeen = (rise: number, girth: number): number =>
  Math.sqrt(Math.max(1 - rise * rise * (1 - girth * girth), 1e-12));

/** How much nearer the top of that outline is than its bottom. */
const depthSpanned = (rise: number, girth: number): number =>
  ((1 - girth * girth) * rise * cosineOf(rise)) / heightSeen(rise, girth);

/** Along one axis: the first pixel whose centre is past the start of a parallelogram, and the first past its end. */
const firstPixel = (corner: number, side: number, otherSide: number): number =>
  Math.ceil(corner + Math.min(side, 0) + Math.min(otherSide, 0) - 0.5);
const endPixel = (corner: number, side: number, otherSide: number): number =>
  Math.ceil(corner + Math.max(side, 0) + Math.max(otherSide, 0) - 0.5);
