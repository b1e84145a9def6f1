import { vec3 } from 'gl-matrix';
import { WorldBuilder } from '../../build/build.ts';
import { atan2, clamp, degrees } from '../../core/elementary.ts';
import { heading, vector } from '../../core/vector.ts';
import type { Shading } from '../../models/palette/shading.ts';
import { SurfaceImager } from '../../render/software/imager.ts';
import type { Assets } from '../../scene/assets.ts';
import { merge } from '../../scene/merge.ts';
import type { Scene } from '../../scene/schema.ts';
import { flatten } from '../../world/flatten.ts';
import { axes, type Projection } from '../../world/projection.ts';
import type { Scenery } from '../../world/scenery.ts';
import { prototypeOf } from '../../world/scenery.ts';
import type { World } from '../../world/world.ts';
import type { Point } from './atlas.ts';
import type { SpriteParams } from './params.ts';

/** Pixels kept free inside each edge of a sprite, for the outline and for the brush. */
const MARGIN = 2;
/** The least length of a leaf, in a sprite's pixels. */
const GRAIN = 2;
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
}

/** One tree of a sheet, to be shown from every direction. */
export interface Variant {
  name: string;
  scene: Scene;
}

type Axes = Pick<Projection, 'right' | 'down' | 'forward'>;

/** An orthographic camera and a sun that stand still, while each tree takes its turns in front of them. */
export class Studio {
  readonly shading: Shading;
  readonly pixelsPerMetre: number;
  /** The pixel on whose centre every tree stands. */
  readonly pivot: Point;
  private readonly params: SpriteParams;
  private readonly assets?: Assets;
  private readonly samples: number;
  private readonly builder = new WorldBuilder();

  /** Takes the largest scale at which every variant fits from every direction. */
  constructor(variants: Variant[], params: SpriteParams, assets?: Assets) {
    this.params = params;
    this.assets = assets;
    const { width, height, directions } = params;
    this.samples = clamp(Math.floor(384 / Math.max(width, height)), 2, 6);
    const extent = { sideways: 1e-6, above: 1e-6, below: 0 };
    // Backward, so that the builder is left holding the first.
    for (const { scene } of variants.toReversed()) {
      const { scenery, moment } = this.build(scene, 0, false);
      const { positions } = flatten(scenery, moment.poses);
      for (let direction = 0; direction < directions; direction++) {
        for (const view of this.views(scene, direction)) stretch(extent, positions, view);
      }
    }
    this.shading = this.build(variants[0].scene, 0, false).shading;
    const tallest = (height - 2 * MARGIN - 1) / (extent.above + extent.below);
    this.pixelsPerMetre = Math.min((((width - 1) >> 1) + 0.5 - MARGIN) / extent.sideways, tallest);
    this.pivot = { x: width >> 1, y: Math.floor(height - MARGIN - 0.5 - extent.below * this.pixelsPerMetre) };
  }

  photograph({ scene }: Variant, direction: number): { subject: Photograph; shadow?: Photograph } {
    const world = this.build(scene, direction, scene.shadows.cast);
    const { width, height } = this.params;
    const whole = new SurfaceImager({ ...world, casters: undefined });
    const solid = new SurfaceImager({ ...world, scenery: withoutLines(world.scenery) });
    const [subject, shadow] = this.views(scene, direction).map((view) => {
      const projection = this.projection(world, view);
      return {
        width,
        height,
        pivot: this.pivot,
        samples: this.samples,
        surfaces: whole.draw(projection),
        solids: solid.draw(projection),
      };
    });
    return { subject, shadow };
  }

  private projection(world: World, { right, down, forward }: Axes): Projection {
    const { samples, pivot, pixelsPerMetre, params } = this;
    const { width, height } = params;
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

  private build(scene: Scene, direction: number, cast: boolean): World {
    const { params, samples, assets } = this;
    const changes = {
      backdrop: 'none',
      display: { width: params.width * samples, height: params.height * samples },
      camera: { projection: 'orthographic', zoom: 1, eye: null, target: null },
      sun: { azimuth: scene.sun.azimuth + this.turn(direction) },
      shadows: { cast, size: 256 },
      palette: { dither: false },
    };
    return this.builder.build(merge(scene, changes), { assets, grain: GRAIN * samples });
  }

  private turn(direction: number): number {
    return (360 * direction) / this.params.directions;
  }
}

function withoutLines(scenery: Scenery): Scenery {
  const prototypes = scenery.prototypes.map(({ levels: [{ geometry }] }) =>
    prototypeOf({ ...geometry, mesh: { ...geometry.mesh, lines: new Uint32Array(0) }, order: undefined }),
  );
  return { ...scenery, prototypes };
}

/** Grows an extent, in metres from the foot, to hold these points as a view shows them. */
function stretch(extent: { sideways: number; above: number; below: number }, points: Float32Array, view: Axes): void {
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
