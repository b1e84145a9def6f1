// All that is decided for one frame. Both renderers execute the plan, and decide nothing.
//
//   shadow pass ─▶ shadow map ─┐
//   eye pass ────▶ G-buffer ───┴─ shading ─▶ frame
import { vec3 } from 'gl-matrix';
import { withRoom } from '../core/buffers.ts';
import type { Part } from '../core/parts.ts';
import type { Shading } from '../models/palette/shading.ts';
import { describeRows, groundSunlight, hazeFactor, ROW_WORDS } from './backdrop.ts';
import { cameraProjection, type View } from './camera.ts';
import { type Draw, drawOf } from './draws.ts';
import type { Cards } from './images.ts';
import { InstancePlanner } from './instance-plan.ts';
import type { Land } from './land.ts';
import { PaintersOrder } from './order.ts';
import type { Projection } from './projection.ts';
import { lyingIn, type Scenery } from './scenery.ts';
import { type ShadowLookup, shadowLookup } from './sun.ts';
import { drawOfLand, type Viewer } from './tile-plan.ts';
import type { Noise, Solids, World } from './world.ts';

export interface Plan {
  /** Its id stays the same for as long as a shadow map that it drew is still right. */
  shadow?: Part<Pass>;
  eye: Pass;
  shade: ShadePass;
}

/** Finds what each pixel of one picture shows. */
export interface Pass {
  projection: Projection;
  /**
   * By depth, the land comes first, then the draws, then the cards, and where depths are equal the first drawn stays.
   * The painter has only draws, and each covers those before it.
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
  shadow?: ShadowLookup;
  noise: Noise;
  shading: Part<Shading>;
}

/** A landscape is always drawn by depth. */
export const visibilityOf = ({ scenery }: World, view: View): View['visibility'] =>
  scenery.land ? 'depth' : view.visibility;

/** A plan refers to its planner's working memory, and holds until that planner makes the next. */
export class Planner {
  private readonly instances = { eye: new InstancePlanner(), sun: new InstancePlanner() };
  private readonly paintings: PaintersOrder[] = [];
  private rows = new Int32Array(0);
  private lastShadow?: Part<Pass>;

  planFrame(world: World, view: View): Plan {
    const { backdrop, moment, scenery, noise, shading } = world;
    const projection = cameraProjection(world.framing, view);
    const shadow = this.planShadow(world);
    this.rows = withRoom(this.rows, ROW_WORDS * projection.height);
    describeRows(this.rows, backdrop, moment.light, projection);
    return {
      shadow,
      eye: this.planEye(world, projection, visibilityOf(world, view)),
      shade: {
        rows: this.rows.subarray(0, ROW_WORDS * projection.height),
        groundSunlight: groundSunlight(backdrop, moment.light),
        haze: scenery.land && hazeFactor(backdrop, projection),
        dither: backdrop.dither,
        shadow: shadow && moment.sunFrame && shadowLookup(projection, moment.sunFrame),
        noise,
        shading,
      },
    };
  }

  planEye(solids: Solids, projection: Projection, visibility: View['visibility']): Pass {
    const pass = this.planPass(solids, solids.scenery, projection, 'eye');
    if (visibility === 'depth') return pass;
    // In its own axes, a farther thing has the eye farther behind its foot.
    const distanceOf = ({ projection: { eye, forward } }: Draw) => -vec3.dot(eye, forward);
    const draws = pass.draws.sort((a, b) => distanceOf(b) - distanceOf(a));
    for (const [i, draw] of draws.entries()) {
      this.paintings[i] ??= new PaintersOrder();
      draw.painting = draw.geometry.order && this.paintings[i].walk(draw.geometry.order, draw.projection, draw.pose);
    }
    return { ...pass, visibility, draws };
  }

  /** The sun's Z-buffer (§7.3.7). */
  planShadow(solids: Solids): Part<Pass> | undefined {
    const { casters } = solids;
    const { sunFrame, poses = [] } = solids.moment;
    if (!casters || !sunFrame) return undefined;
    const id = [casters, sunFrame, ...poses].map((part) => part?.id).join();
    if (this.lastShadow?.id !== id)
      this.lastShadow = { ...this.planPass(solids, casters, sunFrame.projection, 'sun'), id };
    return this.lastShadow;
  }

  private planPass(
    { materials, moment, noise }: Solids,
    scenery: Scenery,
    projection: Projection,
    viewer: Viewer,
  ): Pass {
    const { land } = scenery;
    const { draws, cards } = this.instances[viewer].plan(scenery, moment, projection);
    return {
      projection,
      visibility: 'depth',
      land: land && { ...drawOfLand(land, projection, moment.light, viewer), land, noise },
      draws: [...lyingIn(scenery).map((geometry) => drawOf(geometry, projection, moment.light)), ...draws],
      cards,
      materials,
    };
  }
}
