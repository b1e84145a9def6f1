// From what a pixel shows to its palette index: backdrop, shadow, haze and shade table. shaders/shade.frag is its twin.
import { clamp } from '../math/elementary.ts';
import { ambientOf, directOf, GROUND_RAMP, RAMP_MASK, SKY_RAMP } from '../mesh/paint.ts';
import { CELLS, LEVELS, VEILS } from '../palette/shading.ts';
import {
  FULL_VEIL,
  groundSunlight,
  hazeFactor,
  NO_GROUND,
  NOISE_STRIDE,
  ROW_DEPTH,
  ROW_GAIN,
  ROW_LIGHT,
  ROW_STEP_U,
  ROW_STEP_V,
  ROW_U,
  ROW_V,
  ROW_VEIL,
  ROW_WORDS,
  veilAt,
} from '../world/backdrop.ts';
import { BAYER } from '../world/dither.ts';
import type { Projection } from '../world/projection.ts';
import type { World } from '../world/world.ts';
import type { Canvas } from './canvas.ts';
import { noiseAt } from './noise.ts';
import type { ShadowTest } from './shadows.ts';

/**
 * A pixel's *tone* is `(ramp * VEILS + veil) * LEVELS + level`, and its index is in the shade table, under its tone and
 * its cell of the dither pattern. The backdrop goes four pixels at a time: one stride of noise, one row of the pattern.
 */
export class Shader {
  /** The row being shaded, pixel by pixel and four by four. It runs on to a whole number of fours. */
  private readonly indices: Uint8Array;
  private readonly fours: Int32Array;
  /** The noise at every fourth pixel of the row. */
  private readonly samples: Int32Array;
  /** What each pixel of the dither pattern adds to a veil before it is cut to a whole step. */
  private readonly thresholds: Int32Array;
  private readonly world: World;
  private readonly width: number;
  private readonly shadows: ShadowTest | undefined;
  private readonly rows: Int32Array;
  private readonly rowDepths: Float32Array;
  private readonly haze: number;
  private readonly sunlight: number;

  /** `rows` describes the backdrop. */
  constructor(world: World, projection: Projection, shadows: ShadowTest | undefined, rows: Int32Array) {
    this.world = world;
    this.width = projection.width;
    this.fours = new Int32Array(Math.ceil(projection.width / NOISE_STRIDE));
    this.indices = new Uint8Array(this.fours.buffer, 0, projection.width);
    this.samples = new Int32Array(this.fours.length + 1);
    this.thresholds = Int32Array.from(BAYER, (cell) => (world.backdrop.dither ? 16 * cell + 8 : 128));
    this.shadows = shadows;
    this.rows = rows;
    this.rowDepths = new Float32Array(rows.buffer);
    this.haze = hazeFactor(world.backdrop, projection);
    this.sunlight = groundSunlight(world.backdrop, world.light);
  }

  /** Returns what `table` holds for each pixel of the row, in an array that the next call overwrites. */
  shadeRow(y: number, canvas: Canvas, offset: number, table: Uint8Array): Uint8Array {
    const groundDepth = this.rowDepths[ROW_WORDS * y + ROW_DEPTH];
    const { surfaces } = canvas;
    let left = 0;
    let right = this.width;
    while (left + 8 <= right && areEmpty(surfaces, offset + left)) left += 8;
    while (left + 8 <= right && areEmpty(surfaces, offset + right - 8)) right -= 8;

    if (!hidesBackdrop(canvas, offset, this.width, groundDepth)) {
      this.sampleNoise(y);
      if (groundDepth === NO_GROUND) this.shadeSky(y, table);
      else this.shadeGround(y, groundDepth, table);
    }
    this.shadows?.darkenSurfaces(y, left, right, canvas, offset);
    this.shadeSurfaces(y, left, right, canvas, offset, table);
    return this.indices;
  }

  private sampleNoise(y: number): void {
    const { rows, samples } = this;
    const { noise } = this.world;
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
      samples[four] = Math.imul(noiseAt(noise, u, v), gain) >> 8;
      u = (u + stepU) | 0;
      v = (v + stepV) | 0;
    }
  }

  private shadeSky(y: number, table: Uint8Array): void {
    const { fours, samples } = this;
    const veil = this.rows[ROW_WORDS * y + ROW_VEIL];
    const clear = toneOf(SKY_RAMP, 0, this.rows[ROW_WORDS * y + ROW_LIGHT]);
    const cloudless = this.cloudyFour(y, clear, 0, 0, table);
    for (let four = 0, here = veil + samples[0]; four < fours.length; four++) {
      const next = veil + samples[four + 1];
      fours[four] = here <= 0 && next <= 0 ? cloudless : this.cloudyFour(y, clear, here, next, table);
      here = next;
    }
  }

  /** Four pixels of sky, over which the cloud runs from `here` toward `next`. */
  private cloudyFour(y: number, clear: number, here: number, next: number, table: Uint8Array): number {
    let four = 0;
    for (let phase = 0; phase < 4; phase++) {
      const pattern = 4 * (y & 3) + phase;
      const step = (clamp(between(here, next, phase), 0, FULL_VEIL) + this.thresholds[pattern]) >> 8;
      four |= table[(clear + step * LEVELS) * CELLS + BAYER[pattern]] << (8 * phase);
    }
    return four;
  }

  private shadeGround(y: number, depth: number, table: Uint8Array): void {
    const { fours, indices, samples, shadows } = this;
    const ambient = this.rows[ROW_WORDS * y + ROW_LIGHT];
    const lit = ambient + this.sunlight;
    const first = this.darkestGround(y, 0);
    const second = this.darkestGround(y, 1);
    const third = this.darkestGround(y, 2);
    const fourth = this.darkestGround(y, 3);
    for (let four = 0, here = lit + samples[0]; four < fours.length; four++) {
      const next = lit + samples[four + 1];
      fours[four] =
        table[first + stepsUp(here)] |
        (table[second + stepsUp(between(here, next, 1))] << 8) |
        (table[third + stepsUp(between(here, next, 2))] << 16) |
        (table[fourth + stepsUp(between(here, next, 3))] << 24);
      here = next;
    }

    if (!shadows) return;
    for (let i = shadows.findShadowedGround(y, depth) - 1; i >= 0; i--) {
      const x = shadows.shadowed[i];
      const light = ambient + between(samples[x >> 2], samples[(x >> 2) + 1], x & 3);
      indices[x] = table[this.darkestGround(y, x & 3) + stepsUp(light)];
    }
  }

  /** Where level 0 of a row's ground is in the table, for one pixel of each four. */
  private darkestGround(y: number, phase: number): number {
    const pattern = 4 * (y & 3) + phase;
    const step = (this.rows[ROW_WORDS * y + ROW_VEIL] + this.thresholds[pattern]) >> 8;
    return toneOf(GROUND_RAMP, step, 0) * CELLS + BAYER[pattern];
  }

  /** Covers the backdrop wherever a surface stands before the ground. Only a landscape's surfaces fade into haze. */
  private shadeSurfaces(
    y: number,
    left: number,
    right: number,
    { surfaces, depths }: Canvas,
    offset: number,
    table: Uint8Array,
  ): void {
    const { indices, thresholds, haze } = this;
    const groundDepth = this.rowDepths[ROW_WORDS * y + ROW_DEPTH];
    const hazy = this.world.land !== undefined;
    for (let x = left; x < right; x++) {
      const surface = surfaces[offset + x];
      if (surface === 0) continue;
      const depth = depths[offset + x];
      if (depth < groundDepth) continue;
      const pattern = 4 * (y & 3) + (x & 3);
      const step = hazy ? (veilAt(depth, haze) + thresholds[pattern]) >> 8 : 0;
      const light = Math.min(ambientOf(surface) + directOf(surface), 255);
      indices[x] = table[toneOf(surface & RAMP_MASK, step, light) * CELLS + BAYER[pattern]];
    }
  }
}

/** Whether eight pixels running have no surface. */
const areEmpty = (row: Int32Array, at: number): boolean =>
  (row[at] | row[at + 1] | row[at + 2] | row[at + 3] | row[at + 4] | row[at + 5] | row[at + 6] | row[at + 7]) === 0;

function hidesBackdrop({ surfaces, depths }: Canvas, offset: number, width: number, groundDepth: number): boolean {
  for (let at = offset; at < offset + width; at++) if (surfaces[at] === 0 || depths[at] < groundDepth) return false;
  return true;
}

const toneOf = (ramp: number, veilStep: number, light: number): number =>
  (ramp * VEILS + veilStep) * LEVELS + (light >> 2);

/** How far a light takes a pixel from level 0, in the table. */
const stepsUp = (light: number): number => (clamp(light, 0, 255) >> 2) * CELLS;

const between = (here: number, next: number, quarters: number): number =>
  here + (Math.imul(next - here, quarters) >> 2);
