import { vec3 } from 'gl-matrix';
import { WorldBuilder } from '../../build/build.ts';
import { BuildCache } from '../../build/cache.ts';
import { treeOf } from '../../build/tree.ts';
import { atan2, clamp, degrees, radians, sin } from '../../core/elementary.ts';
import { InputError, requireAtMost } from '../../core/input-error.ts';
import { heading, type Vec3, vector } from '../../core/vector.ts';
import { branchesOf } from '../../geometry/branches.ts';
import { isSolid } from '../../geometry/tree.ts';
import type { Shading } from '../../models/palette/shading.ts';
import { posedNodes } from '../../models/tree/rig.ts';
import type { Skeleton } from '../../models/tree/skeleton.ts';
import { SurfaceImager } from '../../render/software/imager.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import { flatten } from '../../world/flatten.ts';
import { axes, type Projection } from '../../world/projection.ts';
import type { Scenery } from '../../world/scenery.ts';
import { prototypeOf } from '../../world/scenery.ts';
import type { World } from '../../world/world.ts';
import type { Point } from './atlas.ts';
import type { Limbs } from './limbs.ts';
import type { SpriteParams } from './params.ts';
import { swingOf } from './sway.ts';
import type { Variant } from './variants.ts';

/** The side of a sprite whose brush is one pixel wide, and the widest that a sprite may be. */
const USUAL_SIDE = 64;
const MAX_SPRITE_SIDE = 1024;
/** With this much snow a palette has its ramp, and none lies. It is inked afterward. */
const TRACE_OF_SNOW = 1e-9;
/** Seen from lower than this, a shadow on the ground would have no height. */
const SHADOW_ELEVATION = 8;

/** A sprite before it is inked: lit surfaces (see paint.ts), `samples` of them along each side of a pixel. */
export interface Photograph {
  width: number;
  height: number;
  pivot: Point;
  samples: number;
  surfaces: Int32Array;
  /** The same without the twigs, which as lines are far wider than they should be. */
  solids: Int32Array;
  shading: Shading;
  /** How broadly it is inked: 1 for a sprite of the usual size. */
  brush: number;
  /** The sine of the camera's elevation, and the pixels across the trunk. */
  tilt: number;
  girth: number;
  snow: number;
  /** Whether dark marks run round its bark. */
  isBanded: boolean;
  /** Only a lone tree without leaves has them. */
  limbs?: Limbs;
}

/** In metres from the foot. */
interface Extent {
  sideways: number;
  above: number;
  below: number;
}

type Axes = Pick<Projection, 'right' | 'down' | 'forward'>;

/** An orthographic camera and a sun that stand still, while each tree takes its turns in front of them. */
export class Studio {
  /** With the size and the scale that were settled on. */
  readonly params: SpriteParams;
  /** The pixel on whose centre every tree stands. */
  readonly pivot: Point;
  /** Per variant: its palette, and its height in pixels. */
  readonly shadings: Shading[] = [];
  readonly statures: number[];
  private readonly builder = new WorldBuilder();
  private readonly cache = new BuildCache();

  /** Takes the largest scale at which every variant fits from every direction, or with `fitsCell` the least size. */
  constructor(variants: Variant[], params: SpriteParams, fitsCell: boolean) {
    this.params = params;
    const extent = { sideways: 1e-6, above: 1e-6, below: 0 };
    const heights: number[] = [];
    // Backward, so that the builder is left holding the first.
    for (const variant of variants.toReversed()) {
      const { scenery, moment, shading } = this.build(variant, 0, false);
      const { positions } = flatten(scenery, moment.poses);
      const own = { ...extent, above: 1e-6 };
      for (let direction = 0; direction < params.directions; direction++) {
        for (const view of this.views(variant.scene, direction)) stretch(own, positions, view);
      }
      Object.assign(extent, own, { above: Math.max(extent.above, own.above) });
      heights.unshift(own.above);
      this.shadings.unshift(shading);
    }
    this.params = { ...params, ...cellFor(extent, params, fitsCell) };
    const { width, height, pixelsPerMetre } = this.params;
    this.statures = heights.map((metres) => metres * pixelsPerMetre);
    this.pivot = { x: width >> 1, y: Math.floor(height - marginOf(this.params) - 0.5 - extent.below * pixelsPerMetre) };
  }

  photograph(variant: Variant, direction: number, isBare = false): { subject: Photograph; shadow?: Photograph } {
    const { scene, assets } = variant;
    const leafy = this.build(variant, direction, scene.shadows.cast && !isBare);
    const world = isBare ? { ...leafy, scenery: without(leafy.scenery, 'organs') } : leafy;
    const { width, height, pixelsPerMetre, elevation } = this.params;
    const { pivot, samples, brush } = this;
    const whole = new SurfaceImager({ ...world, casters: undefined });
    const solid = new SurfaceImager({ ...world, scenery: without(world.scenery, 'lines') });
    const isLone = scene.subject === 'tree' && !scene.lineup && isSolid(scene.tree.drawing);
    const tree = isLone ? treeOf(scene.tree, scene.seed, assets, this.cache) : undefined;
    const { thickness, length, contrast, density } = scene.tree.bark;
    const [subject, shadow] = this.views(scene, direction).map((view): Photograph => {
      const projection = this.projection(world, view);
      const placeOf = (point: Vec3): [number, number] => [
        pivot.x + 0.5 + pixelsPerMetre * vec3.dot(point, view.right),
        pivot.y + 0.5 + pixelsPerMetre * vec3.dot(point, view.down),
      ];
      const branches =
        tree && (isBare || tree.foliage.count === 0) && this.cache.run(branchesOf, bent(tree.skeleton, world), true);
      return {
        width,
        height,
        pivot,
        samples,
        surfaces: whole.draw(projection),
        solids: solid.draw(projection),
        shading: world.shading,
        brush,
        tilt: sin(radians(elevation)),
        girth: pixelsPerMetre * (tree?.skeleton.thickness[1] ?? 0),
        snow: scene.weather.snow,
        isBanded: isLone && thickness > length && density > 0 && contrast < -0.4,
        limbs: branches ? { branches, pixelsPerMetre, placeOf } : undefined,
      };
    });
    this.cache.sweep();
    return { subject, shadow };
  }

  private get samples(): number {
    return clamp(Math.floor(384 / Math.max(this.params.width, this.params.height)), 2, 8);
  }

  private get brush(): number {
    return clamp(Math.max(this.params.width, this.params.height) / USUAL_SIDE, 0.4, 4);
  }

  private projection(world: World, { right, down, forward }: Axes): Projection {
    const { samples, pivot } = this;
    const { width, height, pixelsPerMetre } = this.params;
    // The eye is the point that the middle of the picture shows.
    const eye = vector();
    vec3.scale(eye, right, (width / 2 - pivot.x - 0.5) / pixelsPerMetre);
    vec3.scaleAndAdd(eye, eye, down, (height / 2 - pivot.y - 0.5) / pixelsPerMetre / vec3.squaredLength(down));
    return {
      width: width * samples,
      height: height * samples,
      perspective: false,
      eye,
      right,
      down,
      forward,
      focal: [pixelsPerMetre * samples, pixelsPerMetre * samples],
      depthScale: 0.1 / (vec3.distance(eye, world.framing.centre) + world.framing.reach),
    };
  }

  /** The camera's view and, if it is wanted, the shadow's. That is cast straight down, so as to fit in the sprite. */
  private views({ camera }: Scene, direction: number): Axes[] {
    const { elevation, shadow } = this.params;
    const azimuth = azimuthOf(camera) + this.turn(direction);
    const from = (height: number) => axes(heading(azimuth + 180, -height), heading(azimuth, 0));
    if (!shadow) return [from(elevation)];
    const { right, down } = from(Math.max(elevation, SHADOW_ELEVATION));
    return [from(elevation), { right, down: vector(down[0], 0, down[2]), forward: vector(0, -1, 0) }];
  }

  private build({ scene, assets }: Variant, direction: number, cast: boolean): World {
    const { params, samples, brush } = this;
    const changes = {
      backdrop: 'none',
      display: { width: params.width * samples, height: params.height * samples },
      camera: { projection: 'orthographic', zoom: 1, eye: null, target: null },
      sun: { azimuth: scene.sun.azimuth + this.turn(direction) },
      shadows: { cast, size: 256 },
      palette: { dither: false },
      weather: { snow: Math.min(scene.weather.snow, TRACE_OF_SNOW), mist: 0, snowfall: 0 },
    };
    // A leaf is no shorter than two strokes of the brush, or in a large sprite than a few pixels.
    return this.builder.build(merge(scene, changes), {
      assets,
      grain: 2 * Math.min(brush, Math.sqrt(brush)) * samples,
    });
  }

  private turn(direction: number): number {
    return (360 * direction) / this.params.directions;
  }
}

/** Pixels kept free inside each edge of a sprite, for the brush and for the outline. */
const marginOf = ({ width, height }: SpriteParams): number => (Math.max(width, height) > 32 ? 2 : 1);

/** The size and the scale: each as it is asked for, or else fitted to the other. */
function cellFor(extent: Extent, params: SpriteParams, fitsCell: boolean) {
  const { width, height, pixelsPerMetre, sway } = params;
  const margin = fitsCell ? 2 : marginOf(params);
  const tall = extent.above + extent.below;
  const asideAt = (scale: number) => margin + (sway > 1 ? swingOf(scale * extent.above) : 0);
  if (pixelsPerMetre === 0) {
    const tallest = (height - 2 * margin - 1) / tall;
    return { pixelsPerMetre: Math.min((((width - 1) >> 1) + 0.5 - asideAt(tallest)) / extent.sideways, tallest) };
  }
  const least = {
    width: 2 * Math.ceil(extent.sideways * pixelsPerMetre + asideAt(pixelsPerMetre) + 0.5),
    height: Math.ceil(tall * pixelsPerMetre) + 2 * margin + 1,
  };
  requireAtMost(
    MAX_SPRITE_SIDE,
    Math.max(least.width, least.height),
    'pixels along a sprite',
    'Ask for fewer pixels to the metre.',
  );
  if (fitsCell) return least;
  if (least.width <= width && least.height <= height) return {};
  throw new InputError(
    `At ${pixelsPerMetre} pixels to the metre, a sprite needs ${least.width}×${least.height}. Give that size, or none.`,
  );
}

function bent(skeleton: Skeleton, { moment }: World): Skeleton {
  const pose = moment.poses?.[0];
  return pose ? { ...skeleton, position: posedNodes(skeleton.position, pose) } : skeleton;
}

/** Without its organs it has no lines either, since the twigs among leaves are drawn in the leaves' colour. */
function without(scenery: Scenery, what: 'lines' | 'organs'): Scenery {
  const prototypes = scenery.prototypes.map(({ levels: [{ geometry }] }) =>
    prototypeOf({
      ...geometry,
      mesh: { ...geometry.mesh, lines: new Uint32Array(0) },
      organs: what === 'organs' ? undefined : geometry.organs,
      order: undefined,
    }),
  );
  return { ...scenery, prototypes };
}

/** Grows an extent to hold these points as a view shows them. */
function stretch(extent: Extent, points: Float32Array, view: Axes): void {
  const { right, down } = view;
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at] * right[0] + points[at + 1] * right[1] + points[at + 2] * right[2];
    const y = points[at] * down[0] + points[at + 1] * down[1] + points[at + 2] * down[2];
    extent.sideways = Math.max(extent.sideways, Math.abs(x));
    extent.above = Math.max(extent.above, -y);
    extent.below = Math.max(extent.below, y);
  }
}

/** A tree stands on the origin. */
const azimuthOf = ({ azimuth, eye }: Scene['camera']): number => (eye ? degrees(atan2(eye[0], eye[2])) : azimuth);
