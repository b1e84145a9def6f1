import type { Part } from '../../core/parts.ts';
import { CELLS } from '../../models/palette/shading.ts';
import type { View } from '../../world/camera.ts';
import { type Frame, frameOf } from '../../world/frame.ts';
import type { Plan } from '../../world/plan.ts';
import { Planner } from '../../world/plan.ts';
import type { ShadowMap } from '../../world/sun.ts';
import type { World } from '../../world/world.ts';
import { type FacetCounts, noFacets } from './assembler.ts';
import type { RowSink } from './g-buffer.ts';
import { Painter } from './painter.ts';
import { Shader } from './shade.ts';
import { ShadowTest } from './shadows.ts';
import { ZBuffer } from './z-buffer.ts';

export interface DrawOptions {
  /** Stop after this share of the work, from 0 to 1: of the branchements for the painter, of the rows for depth. */
  share?: number;
  /** Receives the indices, in place of a new array. */
  indices?: Uint8Array;
  /** Receives each pixel's tone: `(ramp * FOG_STEPS + fog) * LEVELS + level`. */
  tones?: Uint16Array;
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
  /** The whole subject's first. */
  private shadowMaps: Part<ShadowMap>[] = [];

  draw(world: World, view: View, options?: DrawOptions): Frame {
    return this.execute(this.planner.planFrame(world, view), options);
  }

  execute({ shadows: passes, eye, shade }: Plan, { share, indices, tones }: DrawOptions = {}): Frame {
    const { width, height } = eye.projection;
    const { table } = shade.shading;
    const frame = frameOf(width, height, indices ?? new Uint8Array(width * height), shade.shading);
    this.shadowMaps = passes.map((pass, place) => {
      const last = this.shadowMaps[place];
      return last?.id === pass.id ? last : { ...this.zBuffer.drawShadowMap(pass, last?.depths), id: pass.id };
    });
    const shadows = shade.shadows.map(
      (lookup, i, all) => new ShadowTest(eye.projection, lookup, this.shadowMaps[i], all[i + 1]),
    );
    const shader = new Shader(shade, width, shadows);
    const toneTables = tones && tablesOfTones(table.length);
    const shadeRow: RowSink = (y, gBuffer, offset) => {
      frame.indices.set(shader.shadeRow(y, gBuffer, offset, table), y * width);
      if (!toneTables) return;
      tones.set(shader.shadeRow(y, gBuffer, offset, toneTables.low), y * width);
      const high = shader.shadeRow(y, gBuffer, offset, toneTables.high);
      for (let x = 0; x < width; x++) tones[y * width + x] |= high[x] << 8;
    };

    this.counts = noFacets();
    if (eye.visibility === 'painter') {
      this.steps = this.painter.paint(eye, share, this.counts);
      const unpainted = eye.draws.filter(({ painting }) => !painting);
      this.zBuffer.drawOver({ ...eye, draws: unpainted }, this.painter.gBuffer, this.painter.stride, this.counts);
      for (let y = 0; y < height; y++) shadeRow(y, this.painter.gBuffer, y * this.painter.stride);
    } else {
      this.steps = height;
      this.zBuffer.draw(eye, shadeRow, share, this.counts);
    }
    return frame;
  }

  /** The last frame's shadow map of the whole subject. */
  shadowMap(): Part<ShadowMap> | undefined {
    return this.shadowMaps[0];
  }
}

/** Two shade tables that give, in place of an index, the low and the high byte of the tone. */
function tablesOfTones(length: number): { low: Uint8Array; high: Uint8Array } {
  const [low, high] = [new Uint8Array(length), new Uint8Array(length)];
  for (let at = 0; at < length; at++) {
    low[at] = at / CELLS;
    high[at] = (at / CELLS) >> 8;
  }
  return { low, high };
}
