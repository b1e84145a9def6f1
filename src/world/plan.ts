// All that is decided for one frame. Both renderers execute the plan, and decide nothing.
//
//   shadow passes ─▶ shadow maps ─┐
//   eye pass ──────▶ G-buffer ────┴─ shading ─▶ frame
import { vec3 } from 'gl-matrix';
import { withRoom } from '../core/buffers.ts';
import type { Part } from '../core/parts.ts';
import type { Shading } from '../models/palette/shading.ts';
import { describeRows, groundSunlight, hazeFactor, ROW_WORDS } from './backdrop.ts';
import { cameraProjection, type View } from './camera.ts';
import { cascadesFor } from './cascades.ts';
import { type Draw, drawOf } from './draws.ts';
import { Ground } from './ground.ts';
import type { Cards } from './images.ts';
import { InstancePlanner } from './instance-plan.ts';
import type { Land } from './land.ts';
import { PaintersOrder } from './order.ts';
import type { Projection } from './projection.ts';
import type { Scenery } from './scenery.ts';
import { type ShadowLookup, type SunFrame, shadowLookup } from './sun.ts';
import { drawOfLand, type Viewer } from './tile-plan.ts';
import type { Noise, Solids, World } from './world.ts';

export interface Plan {
  /** From the whole subject's to the finest. An id stays the same for as long as the map that it drew is still right. */
  shadows: Part<Pass>[];
  eye: Pass;
  shade: ShadePass;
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
}

/** A landscape is always drawn by depth. */
export const visibilityOf = ({ scenery }: World, view: View): View['visibility'] =>
  scenery.land ? 'depth' : view.visibility;

/** In a shadow map with fewer texels to the metre, a forest stands still, and the wind need not redraw it. */
const SWAYS_FROM = 7;

/** A plan refers to its planner's working memory, and holds until that planner makes the next. */
export class Planner {
  private readonly instances = new InstancePlanner();
  private readonly paintings: PaintersOrder[] = [];
  private rows = new Int32Array(0);
  private readonly shadows: { instances: InstancePlanner; pass?: Part<Pass> }[] = [];

  planFrame(world: World, view: View): Plan {
    const { backdrop, moment, scenery, noise, shading, framing, casters } = world;
    const projection = cameraProjection(framing, view);
    const clearance = new Ground(framing.maps).clearanceOf(projection.eye);
    const cascades = casters && moment.sunFrame ? cascadesFor(moment.sunFrame, projection, clearance) : [];
    this.rows = withRoom(this.rows, ROW_WORDS * projection.height);
    describeRows(this.rows, backdrop, moment.light, projection);
    return {
      shadows: cascades.map(({ frame }, place) => this.planShadow(world, casters as Part<Scenery>, frame, place)),
      eye: this.planEye(world, projection, visibilityOf(world, view)),
      shade: {
        rows: this.rows.subarray(0, ROW_WORDS * projection.height),
        groundSunlight: groundSunlight(backdrop, moment.light),
        haze: scenery.land && hazeFactor(backdrop, projection),
        dither: backdrop.dither,
        shadows: cascades.map(({ frame, from }) => shadowLookup(projection, frame, from)),
        noise,
        shading,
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
