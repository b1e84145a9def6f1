// The sky and the ground plane as palette indices. It goes four pixels at a time: one stride of noise, and one row of
// the dither pattern.

import { clamp } from '../../core/elementary.ts';
import { FULL_LIGHT, GROUND_RAMP, SKY_RAMP } from '../../geometry/paint.ts';
import { placeInTable } from '../../models/palette/shading.ts';
import {
  FULL_FOG,
  GAIN_BITS,
  NO_GROUND,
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
import { noiseAt } from './noise.ts';
import type { ShadowTest } from './shadows.ts';

export class BackdropShader {
  /** The row being shaded, pixel by pixel and four by four. It runs on to a whole number of fours. */
  readonly indices: Uint8Array;
  private readonly fours: Int32Array;
  /** The noise at every fourth pixel of the row. */
  private readonly samples: Int32Array;
  private readonly noise: Int32Array;
  private readonly rows: Int32Array;
  private readonly rowDepths: Float32Array;
  private readonly sunlight: number;
  private readonly dither: boolean;

  constructor({ rows, noise, groundSunlight, dither }: ShadePass, width: number) {
    this.fours = new Int32Array(Math.ceil(width / NOISE_STRIDE));
    this.indices = new Uint8Array(this.fours.buffer, 0, width);
    this.samples = new Int32Array(this.fours.length + 1);
    this.noise = noise.texels;
    this.rows = rows;
    this.rowDepths = new Float32Array(rows.buffer);
    this.sunlight = groundSunlight;
    this.dither = dither;
  }

  /** NO_GROUND in the sky. */
  groundDepth(y: number): number {
    return this.rowDepths[ROW_WORDS * y + ROW_DEPTH];
  }

  /** Fills `indices`. `shadows` must have begun the same row. */
  shadeRow(y: number, table: Uint8Array, shadows: ShadowTest[]): void {
    this.sampleNoise(y);
    if (this.groundDepth(y) === NO_GROUND) {
      this.shadeSky(y, table);
      return;
    }
    this.shadeGround(y, table);
    for (const test of shadows) this.darkenGround(y, table, test);
  }

  private sampleNoise(y: number): void {
    const { rows, samples, noise } = this;
    const gain = rows[ROW_WORDS * y + ROW_GAIN];
    if (gain === 0) {
      samples.fill(0);
      return;
    }
    const stepU = Math.imul(rows[ROW_WORDS * y + ROW_STEP_U], NOISE_STRIDE);
    const stepV = Math.imul(rows[ROW_WORDS * y + ROW_STEP_V], NOISE_STRIDE);
    let u = rows[ROW_WORDS * y + ROW_U];
    let v = rows[ROW_WORDS * y + ROW_V];
    for (let four = 0; four < samples.length; four++) {
      samples[four] = Math.imul(noiseAt(noise, u, v), gain) >> GAIN_BITS;
      u = (u + stepU) | 0;
      v = (v + stepV) | 0;
    }
  }

  private shadeSky(y: number, table: Uint8Array): void {
    const { fours, samples } = this;
    const fog = this.rows[ROW_WORDS * y + ROW_FOG];
    const light = this.rows[ROW_WORDS * y + ROW_LIGHT];
    const cloudless = this.cloudyFour(y, light, 0, 0, table);
    for (let four = 0, here = fog + samples[0]; four < fours.length; four++) {
      const next = fog + samples[four + 1];
      fours[four] = here <= 0 && next <= 0 ? cloudless : this.cloudyFour(y, light, here, next, table);
      here = next;
    }
  }

  /** Four pixels of sky, over which the cloud runs from `here` toward `next`. */
  private cloudyFour(y: number, light: number, here: number, next: number, table: Uint8Array): number {
    let four = 0;
    for (let x = 0; x < 4; x++) {
      const cell = cellAt(cellsOfRow(y), x);
      const step = fogStep(clamp(between(here, next, x), 0, FULL_FOG), cell, this.dither);
      four |= table[placeInTable(SKY_RAMP, step, light, cell)] << (8 * x);
    }
    return four;
  }

  private shadeGround(y: number, table: Uint8Array): void {
    const { fours, samples } = this;
    const lit = this.rows[ROW_WORDS * y + ROW_LIGHT] + this.sunlight;
    const first = this.darkestGround(0, y);
    const second = this.darkestGround(1, y);
    const third = this.darkestGround(2, y);
    const fourth = this.darkestGround(3, y);
    for (let four = 0, here = lit + samples[0]; four < fours.length; four++) {
      const next = lit + samples[four + 1];
      fours[four] =
        table[first + stepsUp(here)] |
        (table[second + stepsUp(between(here, next, 1))] << 8) |
        (table[third + stepsUp(between(here, next, 2))] << 16) |
        (table[fourth + stepsUp(between(here, next, 3))] << 24);
      here = next;
    }
  }

  private darkenGround(y: number, table: Uint8Array, shadows: ShadowTest): void {
    const { indices, samples } = this;
    const ambient = this.rows[ROW_WORDS * y + ROW_LIGHT];
    for (let i = shadows.findShadowedGround(y, this.groundDepth(y)) - 1; i >= 0; i--) {
      const x = shadows.shadowed[i];
      const light = ambient + between(samples[x >> 2], samples[(x >> 2) + 1], x & 3);
      indices[x] = table[this.darkestGround(x, y) + stepsUp(light)];
    }
  }

  /** Where level 0 of a pixel's ground is in the table. */
  private darkestGround(x: number, y: number): number {
    const cell = cellAt(cellsOfRow(y), x);
    return placeInTable(GROUND_RAMP, fogStep(this.rows[ROW_WORDS * y + ROW_FOG], cell, this.dither), 0, cell);
  }
}

/** How far a light takes a pixel from level 0, in the table. */
const stepsUp = (light: number): number => placeInTable(0, 0, clamp(light, 0, FULL_LIGHT), 0);

const between = (here: number, next: number, quarters: number): number =>
  here + (Math.imul(next - here, quarters) >> STRIDE_BITS);
