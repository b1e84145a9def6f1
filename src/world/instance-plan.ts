// How each instance is drawn in one picture: not at all, from one of its prototype's levels, or as an image.

import { vec3 } from 'gl-matrix';
import { withRoom } from '../core/buffers.ts';
import type { Part } from '../core/parts.ts';
import type { Vec3 } from '../core/vector.ts';
import { vector } from '../core/vector.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { CardPlanner } from './card-plan.ts';
import { type Draw, drawOf, primitivesIn } from './draws.ts';
import { Frustum } from './frustum.ts';
import { Horizon, horizonTable } from './horizon.ts';
import type { Cards } from './images.ts';
import type { Projection } from './projection.ts';
import { type Instances, inOwnAxes, type Prototype, type Scenery, type Swaying } from './scenery.ts';
import type { Light } from './sun.ts';
import type { Moment, Poses } from './world.ts';

/** The most that one picture draws from geometry. What looks largest comes first, and the rest become images. */
export const MESH_BUDGET = { instances: 1024, primitives: 8_000_000 };
/**
 * An instance takes a coarser level rather than more than this share of the primitives left, so that many get one. The
 * first few, which the eye may be in, can have more.
 */
const LARGEST_SHARE = 1 / 64;

const DEPTH_BUCKETS = 2048;

/** All that says how large a prototype looks. */
export type Extent = Omit<Prototype, 'levels'>;

/** One is reused from frame to frame. */
export class InstancePlanner {
  private readonly cards = new CardPlanner();
  /** Per instance in view: how many pixels a metre of its prototype covers; 0 once it has its draw. */
  private pixelsPerMetre = new Float64Array(0);
  /** The instances that `measure` found in view are the first `count`. */
  private inView = new Int32Array(0);
  private count = 0;
  private readonly slopes = horizonTable();
  private order = new Int32Array(0);
  private readonly bucketStarts = new Int32Array(DEPTH_BUCKETS + 1);

  plan(scenery: Scenery, moment: Moment, projection: Projection): { draws: Draw[]; cards?: Cards } {
    const { prototypes, images, occluder, lowest } = scenery;
    if (!scenery.instances) return { draws: [] };
    const instances: Swaying = { ...scenery.instances, ...moment.sway };
    const hasLevels = (instance: number) => prototypes[instances.prototypeOf[instance]].levels.length > 0;
    const horizon = occluder && projection.perspective ? new Horizon(occluder, projection, this.slopes) : undefined;
    const large = this.measure(prototypes, instances, projection, { horizon, poses: moment.poses, lowest }).filter(
      hasLevels,
    );
    const draws = this.chooseLevels(prototypes, instances, large, (instance, geometry) =>
      drawOf(
        geometry,
        seenFrom(instances, instance, projection),
        litIn(instances, instance, moment.light),
        moment.poses?.[(instances.poseOf ?? instances.prototypeOf)[instance]],
      ),
    );
    const cards =
      images &&
      this.cards.plan(
        prototypes,
        instances,
        this.nearestFirst(instances, projection),
        this.pixelsPerMetre,
        images,
        projection,
        moment.light,
      );
    return { draws, cards };
  }

  /** Per prototype: the size in pixels of the largest instance in view that is too large for an image, or 0. */
  largestInView(extents: Extent[], instances: Instances, projection: Projection): number[] {
    const largest = extents.map(() => 0);
    for (const instance of this.measure(extents, instances, projection, { onlyLarge: true })) {
      const prototype = instances.prototypeOf[instance];
      largest[prototype] = Math.max(largest[prototype], this.pixelsPerMetre[instance] * extents[prototype].size);
    }
    return largest;
  }

  /**
   * Fills in `pixelsPerMetre` and `inView`, and returns the instances that look large enough for geometry. With
   * `onlyLarge` the others are passed over.
   */
  private measure(
    prototypes: Extent[],
    { prototypeOf, placements, rotations, tilts }: Swaying,
    projection: Projection,
    {
      horizon,
      poses,
      onlyLarge,
      lowest = -Infinity,
    }: { horizon?: Horizon; poses?: Poses; onlyLarge?: boolean; lowest?: number },
  ) {
    const { perspective, eye, forward } = projection;
    const [forwardX, forwardY, forwardZ] = forward;
    const eyeAhead = vec3.dot(eye, forward);
    const focal = projection.focal[0];
    const frustum = new Frustum(projection);
    const sphere = new Float32Array(4);
    const large: number[] = [];
    this.pixelsPerMetre = withRoom(this.pixelsPerMetre, prototypeOf.length);
    this.inView = withRoom(this.inView, prototypeOf.length);
    this.count = 0;
    const { pixelsPerMetre, inView } = this;
    // Prototypes come in several shapes of object, and a number read from such a mix is boxed each time.
    const sizes = Float64Array.from(prototypes, ({ size }) => size);
    const middles = Float64Array.from(prototypes, ({ middle }) => middle);
    const reaches = Float64Array.from(prototypes, ({ radius }, i) => radius + (poses?.[i]?.sway ?? 0));
    const imagesUpTo = Float64Array.from(prototypes, ({ imageUpTo = 0 }) => imageUpTo);
    for (let instance = 0; instance < prototypeOf.length; instance++) {
      const prototype = prototypeOf[instance];
      const middle = middles[prototype];
      const scale = placements[4 * instance + 3];
      const x = placements[4 * instance];
      const y = placements[4 * instance + 1] + scale * middle;
      const z = placements[4 * instance + 2];
      const ahead = x * forwardX + y * forwardY + z * forwardZ - eyeAhead;
      const pixels = (scale * focal) / (perspective ? Math.max(ahead, 1e-3) : 1);
      const isLarge = pixels * sizes[prototype] > imagesUpTo[prototype];
      if ((onlyLarge && !isLarge) || placements[4 * instance + 1] < lowest) continue;
      sphere[0] = x;
      sphere[1] = y;
      sphere[2] = z;
      // Leaning moves the middle along an arc.
      const tilt = tilts ? Math.abs(tilts[2 * instance]) + Math.abs(tilts[2 * instance + 1]) : 0;
      sphere[3] = scale * (reaches[prototype] + Math.abs(middle) * (Math.abs(rotations[2 * instance + 1]) + tilt));
      if (!frustum.meets(sphere, 0) || horizon?.hides(sphere)) continue;
      inView[this.count++] = instance;
      pixelsPerMetre[instance] = pixels;
      if (isLarge) large.push(instance);
    }
    return large;
  }

  /**
   * The instances that are left for cards. In perspective a counting sort puts the nearer ones first, so that most of
   * what is behind them fails the depth test before it is lit.
   */
  private nearestFirst({ placements }: Instances, { perspective }: Projection): Int32Array {
    this.order = withRoom(this.order, this.count);
    const { pixelsPerMetre, inView, order, bucketStarts } = this;
    let count = 0;
    let farthest = 0;
    for (let i = 0; i < this.count; i++) {
      const instance = inView[i];
      if (pixelsPerMetre[instance] === 0) continue;
      inView[count++] = instance;
      farthest = Math.max(farthest, placements[4 * instance + 3] / pixelsPerMetre[instance]);
    }
    if (!perspective) return inView.subarray(0, count);
    const scale = (DEPTH_BUCKETS - 1) / farthest;
    const bucketOf = (instance: number) => ((scale * placements[4 * instance + 3]) / pixelsPerMetre[instance]) | 0;
    bucketStarts.fill(0);
    for (let i = 0; i < count; i++) bucketStarts[bucketOf(inView[i]) + 1]++;
    for (let bucket = 0; bucket < DEPTH_BUCKETS; bucket++) bucketStarts[bucket + 1] += bucketStarts[bucket];
    for (let i = 0; i < count; i++) order[bucketStarts[bucketOf(inView[i])]++] = inView[i];
    return order.subarray(0, count);
  }

  /** What has no image is drawn whatever the budget. */
  private chooseLevels(
    prototypes: Prototype[],
    { prototypeOf }: Instances,
    large: number[],
    drawFrom: (instance: number, geometry: Part<Geometry>) => Draw,
  ): Draw[] {
    const { pixelsPerMetre } = this;
    const pixelsOf = (instance: number) => pixelsPerMetre[instance] * prototypes[prototypeOf[instance]].size;
    const draws: Draw[] = [];
    let primitivesLeft = MESH_BUDGET.primitives;
    for (const instance of large.sort((a, b) => pixelsOf(b) - pixelsOf(a))) {
      const { levels, imageUpTo } = prototypes[prototypeOf[instance]];
      if (draws.length >= MESH_BUDGET.instances && imageUpTo !== undefined) continue;
      // The coarsest level that is good enough, or else the finest that has few enough primitives.
      let level = levels.findIndex(({ pixels }, i) => pixels >= pixelsOf(instance) || i === levels.length - 1);
      let draw = drawFrom(instance, levels[level].geometry);
      const share = Math.max(LARGEST_SHARE, 1 / (4 + 4 * draws.length));
      while (level > 0 && primitivesIn(draw) > share * primitivesLeft)
        draw = drawFrom(instance, levels[--level].geometry);
      if (primitivesIn(draw) > primitivesLeft && imageUpTo !== undefined) continue;
      primitivesLeft -= primitivesIn(draw);
      draws.push(draw);
      pixelsPerMetre[instance] = 0;
    }
    return draws;
  }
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
