// All that is decided for one frame. Both renderers execute the plan, and decide nothing.
//
//   shadow passes ─▶ shadow maps ─┐
//   mirror pass ───▶ G-buffer ────┼─ shading ─▶ reflection ─┐
//   eye pass ──────▶ G-buffer ────┴─────────────────────────┴─ shading ─▶ frame

import { vec3 } from 'gl-matrix';
import type { Part } from '../core/parts.ts';
import type { Shading } from '../models/palette/shading.ts';
import { type MistPass, mistInMirror, mistPassOf, type SunshadePass, sunshadePassOf } from './air.ts';
import { type Backdrop, describeRows, groundSunlight, hazeFactor, ROW_WORDS } from './backdrop.ts';
import { cameraProjection, type View } from './camera.ts';
import { type Cascade, cascadesFor } from './cascades.ts';
import { type Draw, drawOf } from './draws.ts';
import { Ground } from './ground.ts';
import type { Cards } from './images.ts';
import { InstancePlanner } from './instance-plan.ts';
import type { Land } from './land.ts';
import { type Mirror, mirrored, mirrorIn } from './mirror.ts';
import { PaintersOrder } from './order.ts';
import { fallsOf } from './precipitation.ts';
import type { Projection } from './projection.ts';
import type { Scenery } from './scenery.ts';
import { type SkyPass, skyPassOf } from './sky.ts';
import { type ShadowLookup, type SunFrame, shadowLookup } from './sun.ts';
import { drawOfLand, type Viewer } from './tile-plan.ts';
import { type WaterPass, waterPassOf } from './water.ts';
import { type Noise, type Solids, visibilityOf, type World } from './world.ts';

/** A picture, and how it is shaded. */
export interface Picture {
  eye: Pass;
  shade: ShadePass;
}

export interface Plan extends Picture {
  /** From the whole subject's to the finest. An id stays the same for as long as the map that it drew is still right. */
  shadows: Part<Pass>[];
  /** What the water reflects: see water.ts. */
  mirror?: Picture;
}

/** Finds what each pixel of one picture shows. */
export interface Pass {
  projection: Projection;
  /**
   * By depth, the land comes first, then the draws, then the cards, and where depths are equal the first drawn stays.
   * For the painter, each draw that has a painting covers those before it, and then the others are drawn by depth.
   */
  visibility: View['visibility'];
  land?: LandDraw;
  draws: Draw[];
  cards?: Cards;
  materials: Solids['materials'];
  /** In a mirror, land on row y is under the water where its depth is greater than the first + y × the second. */
  ceiling?: [number, number];
}

/** Its ranges are the tiles in view, each at its level. */
export interface LandDraw extends Draw {
  land: Part<Land>;
  noise?: Noise;
}

/** Turns what each pixel of the eye's picture shows into a palette index. */
export interface ShadePass {
  /** The sky and the ground: ROW_WORDS for each row. */
  rows: Int32Array;
  /** What the sun adds to the ground's light. */
  groundSunlight: number;
  /** The factor that `fogAt` takes, if surfaces fade into haze as the ground does. Only a landscape's do. */
  haze?: number;
  dither: boolean;
  /** One for each shadow pass. */
  shadows: ShadowLookup[];
  noise: Noise;
  shading: Part<Shading>;
  backdrop: Backdrop;
  sky: SkyPass;
  sunshade?: SunshadePass;
  water?: WaterPass;
  mist?: MistPass;
  /** See precipitation.ts. */
  falls?: Int32Array;
}

/** In a shadow map with fewer texels to the metre, a forest stands still, and the wind need not redraw it. */
const SWAYS_FROM = 7;

/** A plan refers to its planner's working memory, and holds until that planner makes the next. */
export class Planner {
  private readonly instances = new InstancePlanner();
  private readonly paintings: PaintersOrder[] = [];
  private readonly mirrored = new InstancePlanner();
  private readonly shadows: { instances: InstancePlanner; pass?: Part<Pass> }[] = [];

  planFrame(world: World, view: View): Plan {
    const { backdrop, moment, scenery, framing, casters, water, falling } = world;
    const projection = cameraProjection(framing, view);
    const clearance = new Ground(framing.maps).clearanceOf(projection.eye);
    const cascades = casters && moment.sunFrame ? cascadesFor(moment.sunFrame, projection, clearance) : [];
    const mirror = water?.mirrors ? mirrorIn(projection, scenery.land?.terrain.pools ?? [], water.isOpen) : undefined;
    const mist = world.mist && mistPassOf(world.mist, projection, projection.eye[1] - clearance, framing.reach);
    return {
      shadows: cascades.map(({ frame }, place) => this.planShadow(world, casters as Part<Scenery>, frame, place)),
      mirror: mirror && this.planMirror(world, projection, mirror, cascades, mist),
      eye: this.planEye(world, projection, visibilityOf(world, view)),
      shade: {
        ...planShade(world, projection, cascades, projection),
        water: water && waterPassOf(water, backdrop.sky, moment.light, projection, mirror),
        mist,
        falls: falling && fallsOf(falling.rain, falling.snowfall, vec3.dot(falling.wind, projection.right)),
      },
    };
  }

  /** It has no ground cover and no stars. Nor is its fog dithered, which would show twice too coarse. */
  private planMirror(world: World, picture: Projection, mirror: Mirror, cascades: Cascade[], mist?: MistPass): Picture {
    const { level } = mirror;
    const { projection, ceiling } = mirrored(picture, mirror);
    const scenery = {
      ...world.scenery,
      occluder: undefined,
      water: undefined,
      lowest: level - world.framing.reach / 5000,
    };
    const backdrop = { ...world.backdrop, ground: false, dither: false, sky: { ...world.backdrop.sky, stars: 0 } };
    const sharp = cascades.map(({ frame, from }) => ({ frame: { ...frame, softness: 0 }, from }));
    return {
      eye: { ...planPass(world, scenery, projection, 'mirror', this.mirrored), ceiling },
      shade: {
        ...planShade({ ...world, backdrop }, projection, sharp, picture),
        mist: mist && mistInMirror(mist, projection, level),
      },
    };
  }

  planEye(solids: Solids, projection: Projection, visibility: View['visibility']): Pass {
    const { scenery, moment } = solids;
    const pass = planPass(solids, scenery, projection, 'eye', this.instances);
    const cover = (scenery.cover ?? []).map((geometry) => drawOf(geometry, projection, moment.light, moment.grassPose));
    if (visibility === 'painter') {
      // In its own axes, a farther thing has the eye farther behind its foot.
      const distanceOf = ({ projection: { eye, forward } }: Draw) => -vec3.dot(eye, forward);
      for (const [i, draw] of pass.draws.sort((a, b) => distanceOf(b) - distanceOf(a)).entries()) {
        this.paintings[i] ??= new PaintersOrder();
        draw.painting = draw.geometry.order && this.paintings[i].walk(draw.geometry.order, draw.projection, draw.pose);
      }
    }
    return { ...pass, visibility, draws: [...pass.draws, ...cover] };
  }

  /** The sun's Z-buffer (§7.3.7). */
  planShadow(solids: Solids, casters: Part<Scenery>, frame: Part<SunFrame>, place = 0): Part<Pass> {
    const isStill = casters.land && Math.min(...frame.projection.focal) < SWAYS_FROM;
    const moment = { ...solids.moment, ...(casters.land && { poses: undefined }), ...(isStill && { sway: undefined }) };
    const id = [casters, frame, moment.sway, ...(moment.poses ?? [])].map((part) => part?.id).join();
    this.shadows[place] ??= { instances: new InstancePlanner() };
    const own = this.shadows[place];
    if (own.pass?.id !== id)
      own.pass = { ...planPass({ ...solids, moment }, casters, frame.projection, 'sun', own.instances), id };
    return own.pass;
  }
}

/** The haze is that of the `picture` that it ends up in. */
function planShade(world: World, projection: Projection, cascades: Cascade[], picture: Projection): ShadePass {
  const { backdrop, moment, scenery, noise, shading, sunshade } = world;
  const rows = new Int32Array(ROW_WORDS * projection.height);
  describeRows(rows, backdrop, moment.light, projection);
  return {
    rows,
    groundSunlight: groundSunlight(backdrop, moment.light),
    haze: scenery.land && hazeFactor(backdrop, picture),
    dither: backdrop.dither,
    shadows: cascades.map(({ frame, from }) => shadowLookup(projection, frame, from)),
    noise,
    shading,
    backdrop,
    sky: skyPassOf(backdrop.sky, projection),
    sunshade: sunshade && sunshadePassOf(sunshade, projection),
  };
}

function planPass(
  { materials, moment, noise }: Solids,
  scenery: Scenery,
  projection: Projection,
  viewer: Viewer,
  instances: InstancePlanner,
): Pass {
  const { land, water } = scenery;
  const { draws, cards } = instances.plan(scenery, moment, projection);
  return {
    projection,
    visibility: 'depth',
    land: land && { ...drawOfLand(land, projection, moment.light, viewer), land, noise },
    draws: water ? [drawOf(water, projection, moment.light), ...draws] : draws,
    cards,
    materials,
  };
}
