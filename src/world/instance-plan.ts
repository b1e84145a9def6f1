// How each instance is drawn in one picture: not at all, from one of its prototype's levels, or as an image.

import { vec3 } from 'gl-matrix';
import { withRoom } from '../math/buffers.ts';
import { atan2, hypot, TURN } from '../math/elementary.ts';
import type { Part } from '../math/parts.ts';
import { jitter } from '../math/random.ts';
import type { Vec3 } from '../math/vector.ts';
import { vector } from '../math/vector.ts';
import { countLines, countTriangles, type Geometry } from '../mesh/geometry.ts';
import { type Draw, drawOf } from './draws.ts';
import {
  CARD_WORDS,
  type Cards,
  IMAGE_TEXELS_PER_METRE,
  IMAGE_WORDS,
  REDUCTIONS,
  SQUASH_ONE,
  type TreeImages,
  type Viewer,
} from './images.ts';
import { Frustum, type Projection } from './projection.ts';
import { type Instances, inOwnAxes, type Prototype, type Scenery } from './scenery.ts';
import type { Light } from './sun.ts';
import type { Moment } from './world.ts';

/** The most that one picture draws from geometry. What looks largest comes first, and the rest become images. */
export const MESH_BUDGET = { instances: 1024, primitives: 8_000_000 };
/** An instance takes a coarser level rather than more than this share of the primitives left, so that many get one. */
const LARGEST_SHARE = 1 / 64;

/** One is reused from frame to frame. */
export class InstancePlanner {
  private cards = new Int32Array(0);
  /** Per instance: how many pixels a metre of its prototype covers; 0 if it is out of view, or already has its draw. */
  private pixelsPerMetre = new Float64Array(0);

  plan(scenery: Scenery, moment: Moment, projection: Projection, viewer: Viewer): { draws: Draw[]; cards?: Cards } {
    const { prototypes, instances, images } = scenery;
    if (!instances) return { draws: [] };
    const large = this.measure(prototypes, instances, projection);
    const draws = this.chooseLevels(prototypes, instances, large).map(({ instance, geometry }) =>
      drawOf(geometry, seenFrom(instances, instance, projection), litIn(instances, instance, moment.light)),
    );
    const list = images && this.chooseCards(prototypes, instances, images, projection, viewer);
    return { draws, cards: list?.length ? { list, instances, images: images as Part<TreeImages> } : undefined };
  }

  /** Fills in `pixelsPerMetre`, and returns the instances that look large enough for geometry. */
  private measure(prototypes: Prototype[], { prototypeOf, placements, rotations }: Instances, projection: Projection) {
    const { perspective, eye, forward, focal } = projection;
    const frustum = new Frustum(projection);
    const sphere = new Float32Array(4);
    const large: number[] = [];
    this.pixelsPerMetre = withRoom(this.pixelsPerMetre, prototypeOf.length).fill(0);
    const { pixelsPerMetre } = this;
    for (let instance = 0; instance < prototypeOf.length; instance++) {
      const { size, middle, radius, levels, imageUpTo = 0 } = prototypes[prototypeOf[instance]];
      const scale = placements[4 * instance + 3];
      const x = placements[4 * instance];
      const y = placements[4 * instance + 1] + scale * middle;
      const z = placements[4 * instance + 2];
      sphere[0] = x;
      sphere[1] = y;
      sphere[2] = z;
      // Leaning moves the middle along an arc.
      sphere[3] = scale * (radius + Math.abs(middle * rotations[2 * instance + 1]));
      if (!frustum.meets(sphere, 0)) continue;
      const ahead = (x - eye[0]) * forward[0] + (y - eye[1]) * forward[1] + (z - eye[2]) * forward[2];
      pixelsPerMetre[instance] = (scale * focal[0]) / (perspective ? Math.max(ahead, 1e-3) : 1);
      if (pixelsPerMetre[instance] * size > imageUpTo && levels.length > 0) large.push(instance);
    }
    return large;
  }

  /** What has no image is drawn whatever the budget. */
  private chooseLevels(prototypes: Prototype[], { prototypeOf }: Instances, large: number[]) {
    const { pixelsPerMetre } = this;
    const pixelsOf = (instance: number) => pixelsPerMetre[instance] * prototypes[prototypeOf[instance]].size;
    const chosen: { instance: number; geometry: Part<Geometry> }[] = [];
    let primitivesLeft = MESH_BUDGET.primitives;
    for (const instance of large.sort((a, b) => pixelsOf(b) - pixelsOf(a))) {
      const prototype = prototypes[prototypeOf[instance]];
      const geometry = levelFor(prototype, pixelsOf(instance), LARGEST_SHARE * primitivesLeft);
      const fits = chosen.length < MESH_BUDGET.instances && countPrimitives(geometry) <= primitivesLeft;
      if (!fits && prototype.imageUpTo !== undefined) continue;
      primitivesLeft -= countPrimitives(geometry);
      chosen.push({ instance, geometry });
      pixelsPerMetre[instance] = 0;
    }
    return chosen;
  }

  /** The sun sees each prototype's image from its own direction. */
  private chooseCards(
    prototypes: Prototype[],
    { prototypeOf, placements, rotations }: Instances,
    { images, sets }: TreeImages,
    { perspective, eye, right, forward }: Projection,
    viewer: Viewer,
  ): Int32Array {
    const turns = atan2(-right[2], right[0]) / TURN + 1;
    this.cards = withRoom(this.cards, CARD_WORDS * prototypeOf.length);
    const { cards } = this;
    let card = 0;
    for (let instance = 0; instance < prototypeOf.length; instance++) {
      const pixelsPerMetre = this.pixelsPerMetre[instance];
      if (pixelsPerMetre === 0) continue;
      const { first, azimuths, rises } = sets[prototypeOf[instance]];
      let side = azimuths * rises.length;
      let squash = 1;
      if (viewer === 'eye') {
        const at = 4 * instance;
        const x = placements[at] - eye[0];
        const y = placements[at + 1] + placements[at + 3] * prototypes[prototypeOf[instance]].middle - eye[1];
        const z = placements[at + 2] - eye[2];
        const rise = perspective ? -y / Math.max(hypot(x, y, z), 1e-3) : -forward[1];
        let row = 0;
        while (row + 1 < rises.length && 2 * rise > rises[row] + rises[row + 1]) row++;
        // Each tree changes image at an azimuth of its own, so that a forest never changes all at once.
        const own = turns + 1 - ((rotations[2 * instance] / TURN) % 1);
        side = row * azimuths + (Math.round(own * azimuths + 0.4 * jitter(instance, 0)) % azimuths);
        if (rises.length === 1) squash = Math.sqrt(Math.max(1 - rise * rise, 0));
      }
      let image = first + REDUCTIONS * side;
      const smallest = image + REDUCTIONS - 1;
      while (image < smallest && images[IMAGE_WORDS * image + IMAGE_TEXELS_PER_METRE] > 1.6 * pixelsPerMetre) image++;
      cards[card++] = instance;
      cards[card++] = image;
      cards[card++] = Math.max(SQUASH_ONE * squash, 16);
    }
    return cards.subarray(0, card);
  }
}

const countPrimitives = (geometry: Geometry): number => countTriangles(geometry) + countLines(geometry);

/** The coarsest level that is good for so many pixels, or the finest that has few enough primitives, or else the first. */
function levelFor({ levels }: Prototype, pixels: number, primitives: number): Part<Geometry> {
  let level = 0;
  while (level + 1 < levels.length && levels[level].pixels < pixels) level++;
  while (level > 0 && countPrimitives(levels[level].geometry) > primitives) level--;
  return levels[level].geometry;
}

/** The same picture, in the axes and at the scale of an instance's prototype. */
function seenFrom(instances: Instances, instance: number, projection: Projection): Projection {
  const [x, y, z, scale] = instances.placements.subarray(4 * instance);
  const { perspective, focal, depthScale } = projection;
  const own = (direction: Vec3) => inOwnAxes(instances, instance, direction);
  const eye = own(vec3.subtract(vector(), projection.eye, [x, y, z]) as Vec3);
  vec3.scale(eye, eye, 1 / scale);
  const turned = {
    ...projection,
    eye,
    right: own(projection.right),
    down: own(projection.down),
    forward: own(projection.forward),
  };
  if (perspective) return { ...turned, depthScale: depthScale / scale };
  return { ...turned, focal: [focal[0] * scale, focal[1] * scale], depthScale: depthScale * scale };
}

function litIn(instances: Instances, instance: number, { sun, sky, ambient }: Light): Light {
  const own = (direction: Int32Array) => Int32Array.from(inOwnAxes(instances, instance, direction), Math.round);
  return { sun: own(sun), sky: own(sky), ambient };
}
