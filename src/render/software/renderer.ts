import { withRoom } from '../../core/buffers.ts';
import type { Part } from '../../core/parts.ts';
import { type Band, bandOf } from '../../world/band.ts';
import type { View } from '../../world/camera.ts';
import { type Frame, frameOf } from '../../world/frame.ts';
import type { Picture, Plan } from '../../world/plan.ts';
import { Planner } from '../../world/plan.ts';
import { windowOf } from '../../world/projection.ts';
import type { ShadowMap } from '../../world/sun.ts';
import type { World } from '../../world/world.ts';
import { type FacetCounts, noFacets } from './assembler.ts';
import type { RowSink } from './g-buffer.ts';
import { Painter } from './painter.ts';
import { Shader } from './shade.ts';
import { ZBuffer } from './z-buffer.ts';

export interface DrawOptions {
  /** Stop after this share of the work, from 0 to 1: of the branchements for the painter, of the rows for depth. */
  share?: number;
  /** Draw only these rows. */
  band?: Band;
  /** Receives the indices, in place of a new array. */
  indices?: Uint8Array;
  /** Receives each pixel's tone: `(ramp * FOG_STEPS + fog) * LEVELS + level`. */
  tones?: Uint16Array;
  /** Receives each pixel's depth, or 0 for the sky. */
  depths?: Float32Array;
}

/** The reference renderer. It keeps working memory and its shadow map, but no frame depends on an earlier one. */
export class SoftwareRenderer {
  /** Of the last frame. */
  counts: FacetCounts = noFacets();
  /** How many branchements, facets or rows the last frame takes in all, if it was given a `share`. */
  steps = 0;
  private readonly planner = new Planner();
  private readonly painter = new Painter();
  private readonly zBuffer = new ZBuffer();
  private reflection = new Uint16Array(0);
  /** The whole subject's first. */
  private shadowMaps: Part<ShadowMap>[] = [];

  draw(world: World, view: View, options?: DrawOptions): Frame {
    const plan = this.planner.planFrame(world, view);
    return this.execute(options?.band ? bandOf(plan, options.band) : plan, options);
  }

  execute({ shadows: passes, mirror, eye, shade }: Plan, { share, indices, tones, depths }: DrawOptions = {}): Frame {
    const { width, height } = eye.projection;
    const frame = frameOf(width, height, indices ?? new Uint8Array(width * height), shade.shading);
    this.shadowMaps = passes.map((pass, place) => {
      const last = this.shadowMaps[place];
      return last?.id === pass.id ? last : { ...this.zBuffer.drawShadowMap(pass, last?.depths), id: pass.id };
    });
    const shader = new Shader(shade, eye.projection, this.shadowMaps, mirror && this.reflect(mirror));
    const shadeRow: RowSink = (y, gBuffer, offset) => {
      shader.shadeRow(y, gBuffer, offset);
      frame.indices.set(shader.quantise(y), y * width);
      tones?.set(shader.tones.subarray(0, width), y * width);
      if (depths) shader.copyDepths(y, gBuffer, offset, depths);
    };

    this.counts = noFacets();
    if (eye.visibility === 'painter') {
      this.steps = this.painter.paint(eye, share, this.counts);
      const unpainted = eye.draws.filter(({ painting }) => !painting);
      this.zBuffer.drawOver({ ...eye, draws: unpainted }, this.painter.gBuffer, this.painter.stride, this.counts);
      const [, top, , bottom] = windowOf(eye.projection);
      for (let y = top; y < bottom; y++) shadeRow(y, this.painter.gBuffer, y * this.painter.stride);
    } else {
      this.steps = height;
      this.zBuffer.draw(eye, shadeRow, share, this.counts);
    }
    return frame;
  }

  /** Returns the tones of what the water reflects. */
  private reflect({ eye, shade }: Picture): Uint16Array {
    const { width, height } = eye.projection;
    const shader = new Shader(shade, eye.projection, this.shadowMaps);
    this.reflection = withRoom(this.reflection, width * height);
    this.zBuffer.draw(eye, (y, gBuffer, offset) => {
      shader.shadeRow(y, gBuffer, offset);
      this.reflection.set(shader.tones.subarray(0, width), y * width);
    });
    return this.reflection;
  }

  /** The last frame's shadow map of the whole subject. */
  shadowMap(): Part<ShadowMap> | undefined {
    return this.shadowMaps[0];
  }
}
