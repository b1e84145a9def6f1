// The ground plane. Its noise is read at every fourth pixel of a row, and blended in between.

import { clamp } from '../../core/elementary.ts';
import { FULL_LIGHT, GROUND_RAMP, lights } from '../../geometry/paint.ts';
import { LEVEL_SHIFT, toneOf } from '../../models/palette/shading.ts';
import {
  GAIN_BITS,
  NO_SNOW,
  NOISE_STRIDE,
  ROW_DEPTH,
  ROW_FOG,
  ROW_GAIN,
  ROW_LIGHT,
  ROW_STEP_U,
  ROW_STEP_V,
  ROW_U,
  ROW_V,
  ROW_WORDS,
  STRIDE_BITS,
} from '../../world/backdrop.ts';
import { cellAt, cellsOfRow, fogStep } from '../../world/dither.ts';
import type { ShadePass } from '../../world/plan.ts';
import type { GBuffer } from './g-buffer.ts';
import { noiseAt } from './noise.ts';
import type { ShadowTest } from './shadows.ts';

export class GroundShader {
  /** At every fourth pixel of the row: the noise, and what it adds to the light. */
  private readonly patches: Int32Array;
  private readonly samples: Int32Array;
  private readonly pass: ShadePass;
  private readonly rowDepths: Float32Array;
  private readonly width: number;

  constructor(pass: ShadePass, width: number) {
    this.patches = new Int32Array(Math.ceil(width / NOISE_STRIDE) + 1);
    this.samples = new Int32Array(this.patches.length);
    this.pass = pass;
    this.rowDepths = new Float32Array(pass.rows.buffer);
    this.width = width;
  }

  /** NO_GROUND in the sky. */
  depthAt(y: number): number {
    return this.rowDepths[ROW_WORDS * y + ROW_DEPTH];
  }

  /** Fills a row of tones, which runs on to a whole number of fours. `shadows` must have begun the same row. */
  shadeRow(y: number, tones: Uint16Array, shadows: ShadowTest[]): void {
    this.sampleNoise(y);
    const { samples } = this;
    const ambient = this.pass.rows[ROW_WORDS * y + ROW_LIGHT];
    const lit = ambient + this.pass.groundSunlight;
    const first = this.darkestAt(0, y);
    const second = this.darkestAt(1, y);
    const third = this.darkestAt(2, y);
    const fourth = this.darkestAt(3, y);
    for (let four = 1, x = 0, here = lit + samples[0]; four < samples.length; four++, x += 4) {
      const next = lit + samples[four];
      tones[x] = first + levelOf(here);
      tones[x + 1] = second + levelOf(between(here, next, 1));
      tones[x + 2] = third + levelOf(between(here, next, 2));
      tones[x + 3] = fourth + levelOf(between(here, next, 3));
      here = next;
    }
    for (const test of shadows) {
      for (let i = test.findShadowedGround(y, this.depthAt(y)) - 1; i >= 0; i--) {
        const x = test.shadowed[i];
        tones[x] = this.darkestAt(x, y) + levelOf(ambient + between(samples[x >> 2], samples[(x >> 2) + 1], x & 3));
      }
    }
  }

  /** Makes the ground a surface like any other, wherever none stands before it. That is slower, and serves any weather. */
  lay(y: number, { surfaces, depths }: GBuffer, offset: number): void {
    this.sampleNoise(y);
    const { samples, patches, width } = this;
    const { rows, groundSunlight, backdrop } = this.pass;
    const { groundRamp, snowRamp, snowLine } = backdrop;
    const depth = this.depthAt(y);
    const ambient = rows[ROW_WORDS * y + ROW_LIGHT];
    for (let x = 0, at = offset; x < width; x++, at++) {
      if (surfaces[at] !== 0 && depths[at] >= depth) continue;
      const light = ambient + between(samples[x >> 2], samples[(x >> 2) + 1], x & 3);
      const isSnowy = between(patches[x >> 2], patches[(x >> 2) + 1], x & 3) > snowLine;
      const direct = clamp(groundSunlight + Math.min(light, 0), 0, FULL_LIGHT);
      surfaces[at] = IS_PLANE | (isSnowy ? snowRamp : groundRamp) | lights(clamp(light, 0, FULL_LIGHT), direct);
      depths[at] = depth;
    }
  }

  private sampleNoise(y: number): void {
    const { samples, patches } = this;
    const { rows, noise, backdrop } = this.pass;
    const gain = rows[ROW_WORDS * y + ROW_GAIN];
    if (gain === 0 && backdrop.snowLine === NO_SNOW) {
      samples.fill(0);
      return;
    }
    const { texels } = noise;
    const stepU = Math.imul(rows[ROW_WORDS * y + ROW_STEP_U], NOISE_STRIDE);
    const stepV = Math.imul(rows[ROW_WORDS * y + ROW_STEP_V], NOISE_STRIDE);
    let u = rows[ROW_WORDS * y + ROW_U];
    let v = rows[ROW_WORDS * y + ROW_V];
    for (let four = 0; four < samples.length; four++) {
      patches[four] = noiseAt(texels, u, v);
      samples[four] = Math.imul(patches[four], gain) >> GAIN_BITS;
      u = (u + stepU) | 0;
      v = (v + stepV) | 0;
    }
  }

  /** The tone of a pixel's ground at level 0. */
  private darkestAt(x: number, y: number): number {
    const { rows, dither } = this.pass;
    return toneOf(GROUND_RAMP, fogStep(rows[ROW_WORDS * y + ROW_FOG], cellAt(cellsOfRow(y), x), dither), 0);
  }
}

/** Marks a surface that is the ground plane, and has the row's haze. Once land is shaded, no other has this bit. */
export const IS_PLANE = 128;

const levelOf = (light: number): number => clamp(light, 0, FULL_LIGHT) >> LEVEL_SHIFT;

export const between = (here: number, next: number, quarters: number): number =>
  here + (Math.imul(next - here, quarters) >> STRIDE_BITS);
