// The sky's tones: see src/world/sky.ts. shaders/sky.glsl is its twin. The glow, the cloud and the mist are found at every
// fourth pixel of a row.
import { clamp } from '../../core/elementary.ts';
import { FULL_LIGHT, SKY_RAMP } from '../../geometry/paint.ts';
import { FOG_STEPS, LEVELS, STAR_OVERLAY, toneOf } from '../../models/palette/shading.ts';
import {
  FULL_FOG,
  GAIN_BITS,
  NOISE_STRIDE,
  ROW_FOG,
  ROW_GAIN,
  ROW_STEP_U,
  ROW_STEP_V,
  ROW_U,
  ROW_V,
  ROW_WORDS,
} from '../../world/backdrop.ts';
import { cellAt, cellsOfRow, FOG_BITS, fogStep } from '../../world/dither.ts';
import { firstOf, secondOf } from '../../world/images.ts';
import type { ShadePass } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import * as sky from '../../world/sky.ts';
import { between } from './backdrop.ts';
import type { MistVolume } from './mist.ts';
import { cloudAt, noiseAt } from './noise.ts';

export class SkyShader {
  /** The cloud at every fourth pixel of the row, as a fog. */
  private readonly clouds: Int32Array;
  private readonly pass: ShadePass;
  private readonly floats: Float32Array;
  private readonly flow: Int32Array;
  private readonly halfWidth: number;
  private readonly perPixel: number;

  constructor(pass: ShadePass, { width, focal, perspective }: Projection) {
    this.clouds = new Int32Array(Math.ceil(width / NOISE_STRIDE) + 1);
    this.pass = pass;
    this.floats = new Float32Array(pass.rows.buffer);
    this.flow = Int32Array.from(pass.backdrop.sky.flow);
    this.halfWidth = width / 2;
    this.perPixel = perspective ? 1 / focal[0] : 0;
  }

  /** Fills a row of tones, which runs on to a whole number of fours. `mist` must have begun the same row. */
  shadeRow(y: number, tones: Uint16Array, mist?: MistVolume): void {
    const { clouds } = this;
    const { cloudRamp } = this.pass.sky;
    const densest = cloudRamp > 0 ? FULL_FOG + (FOG_STEPS << FOG_BITS) : FULL_FOG;
    const cells = cellsOfRow(y);
    this.sampleClouds(y);
    for (let four = 1, x = 0; four < clouds.length; four++, x += 4) {
      const here = clouds[four - 1];
      const next = clouds[four];
      const light = this.lightAt(x, y);
      const veil = mist ? mist.at(x, 0) : 0;
      if (here <= 0 && next <= 0) {
        tones[x] = tones[x + 1] = tones[x + 2] = tones[x + 3] = this.toneAt(light, 0, veil, 0);
        continue;
      }
      for (let i = 0; i < 4; i++)
        tones[x + i] = this.toneAt(light, clamp(between(here, next, i), 0, densest), veil, cellAt(cells, i));
    }
    this.addDisc(y, tones, mist);
  }

  /** The light of the clear sky at a pixel, or of the sky that water shows there. */
  lightAt(x: number, y: number): number {
    const { floats } = this;
    const { halo, rightward } = this.pass.sky;
    const at = ROW_WORDS * y;
    const base = this.pass.rows[at + sky.ROW_SKY];
    const wide = floats[at + sky.ROW_GLOW];
    if (wide === 0 && halo === 0) return base;
    const right = ((x & -NOISE_STRIDE) + NOISE_STRIDE / 2 - this.halfWidth) * this.perPixel;
    const gap =
      1 - (floats[at + sky.ROW_TOWARD] + right * rightward) / Math.sqrt(floats[at + sky.ROW_LENGTH] + right * right);
    const share = wide / (1 + gap * sky.WIDE_FALL) + halo / (1 + gap * sky.HALO_FALL);
    return base + (((FULL_LIGHT - base) * Math.min(share, 1)) | 0);
  }

  /** `cloud` is a fog that may run on into the cloud's ramp, and `veil` the mist in 1/256. */
  toneAt(light: number, cloud: number, veil: number, cell: number): number {
    const { cloudRamp, hazeLight } = this.pass.sky;
    const step = fogStep(Math.imul(cloud, 256 - veil) >> 8, cell, this.pass.dither);
    const veiled = light + (Math.imul(hazeLight - light, veil) >> 8);
    return step < FOG_STEPS ? toneOf(SKY_RAMP, step, veiled) : toneOf(cloudRamp, step - FOG_STEPS, veiled);
  }

  /** Where the row is still clear and dark. */
  addStars(y: number, tones: Uint16Array, overlays: Uint8Array): void {
    const { rows } = this.pass;
    for (let i = 0; i < sky.STARS_PER_ROW; i++) {
      const star = rows[ROW_WORDS * y + sky.ROW_STARS + i];
      const x = star & 0xffff;
      if (star === 0 || tones[x] >= toneOf(SKY_RAMP, 0, sky.STARRY_BELOW)) continue;
      tones[x] = toneOf(this.pass.sky.lightsRamp, 0, (star >> 16) & 255);
      if (star >> 24 !== sky.STEADY) overlays[x] = STAR_OVERLAY + (star >> 24);
    }
  }

  private addDisc(y: number, tones: Uint16Array, mist?: MistVolume): void {
    const { rows, noise } = this.pass;
    const { lightsRamp, maria } = this.pass.sky;
    const span = rows[ROW_WORDS * y + sky.ROW_DISC];
    for (let x = firstOf(span); x < secondOf(span); x++) {
      if (tones[x] >= sky.VEILING_STEP * LEVELS) continue;
      const sea = noiseAt(noise.texels, (x - maria[0]) << sky.MARIA_SHIFT, (y - maria[1]) << sky.MARIA_SHIFT);
      const dimming = (Math.imul(Math.max(sea, 0), maria[2]) >> 8) + ((mist?.at(x & -NOISE_STRIDE, 0) ?? 0) >> 1);
      tones[x] = toneOf(lightsRamp, 0, Math.max(FULL_LIGHT - dimming, 0));
    }
  }

  private sampleClouds(y: number): void {
    const { clouds, flow } = this;
    const { rows, noise } = this.pass;
    const { cloudRamp, cloudShade, lightward } = this.pass.sky;
    const at = ROW_WORDS * y;
    const gain = rows[at + ROW_GAIN];
    if (gain === 0) {
      clouds.fill(0);
      return;
    }
    const { texels } = noise;
    const fog = rows[at + ROW_FOG];
    const stepU = Math.imul(rows[at + ROW_STEP_U], NOISE_STRIDE);
    const stepV = Math.imul(rows[at + ROW_STEP_V], NOISE_STRIDE);
    for (
      let four = 0, u = rows[at + ROW_U], v = rows[at + ROW_V];
      four < clouds.length;
      four++, u = (u + stepU) | 0, v = (v + stepV) | 0
    ) {
      const here = cloudAt(texels, flow, u, v);
      const density = fog + (Math.imul(here, gain) >> GAIN_BITS);
      clouds[four] = density;
      if (cloudRamp === 0 || density <= 0) continue;
      const slope =
        Math.imul(cloudAt(texels, flow, (u + lightward[0]) | 0, (v + lightward[1]) | 0) - here, gain) >> GAIN_BITS;
      const shade = Math.max(slope * sky.SHADE_BY_SLOPE + (density - sky.THICK_CLOUD) * sky.SHADE_BY_THICKNESS, 0) >> 8;
      const body = Math.min(density, FULL_FOG);
      clouds[four] = body + (Math.imul(Math.imul(shade, cloudShade) >> 8, body) >> 10);
    }
  }
}
