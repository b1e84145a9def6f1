// Ripples, reflections, glitter and foam: see src/world/water.ts. shaders/water.glsl is its twin.
import { clamp } from '../../core/elementary.ts';
import { ambientOf, directOf, FULL_LIGHT, RAMP_MASK, SKY_RAMP, WATER } from '../../geometry/paint.ts';
import {
  FOAM_OVERLAY,
  FOG_STEPS,
  LEVEL_SHIFT,
  LEVELS,
  PHASES,
  RIPPLE_OVERLAY,
  TINT_OVERLAY,
  TINTS,
  toneOf,
} from '../../models/palette/shading.ts';
import { cellAt, cellsOfRow } from '../../world/dither.ts';
import type { ShadePass } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import * as water from '../../world/water.ts';
import type { GBuffer } from './g-buffer.ts';
import type { MistVolume } from './mist.ts';
import { noiseAt } from './noise.ts';
import { distanceAt } from './project.ts';
import type { SkyShader } from './sky.ts';

/** What a row's pixels come to, before the palette. An overlay of NO_OVERLAY changes nothing. */
export interface ToneRow {
  tones: Uint16Array;
  tints: Uint8Array;
  overlays: Uint8Array;
}

export const NO_OVERLAY = 255;

export class WaterShader {
  private readonly pass: ShadePass;
  private readonly own: water.WaterPass;
  private readonly floats: Float32Array;
  private readonly projection: Projection;
  private readonly sky: SkyShader;
  private readonly mirror: Uint16Array;

  /** `mirror` holds the tones of the picture that the water reflects, or is empty. */
  constructor(pass: ShadePass, own: water.WaterPass, projection: Projection, sky: SkyShader, mirror: Uint16Array) {
    this.pass = pass;
    this.own = own;
    this.floats = new Float32Array(own.rows.buffer);
    this.projection = projection;
    this.sky = sky;
    this.mirror = mirror;
  }

  /** The row holds the water's own tones so far. Returns whether it has any water. */
  shadeRow(
    y: number,
    { surfaces, depths }: GBuffer,
    offset: number,
    { tones, tints, overlays }: ToneRow,
    mist?: MistVolume,
  ): boolean {
    const { floats, mirror, sky } = this;
    const { rows, foamRamp, iceRamp, tolerance, calm, chop, glitter, window } = this.own;
    const isInWindow = y >= window[1] && y < window[3];
    const { width, height, perspective, depthScale } = this.projection;
    const { cloudRamp, lightsRamp } = this.pass.sky;
    const { texels } = this.pass.noise;
    const row = water.WATER_WORDS * y;
    const step = rows[row + water.WATER_STEP];
    const cells = cellsOfRow(y);
    let isWet = false;
    for (let x = 0; x < width; x++) {
      const surface = surfaces[offset + x];
      if ((surface & WATER) === 0) continue;
      isWet = true;
      const ramp = surface & RAMP_MASK;
      if (ramp === foamRamp) {
        const streak = noiseAt(texels, x << water.STREAK_ACROSS, y << water.STREAK_DOWN);
        overlays[x] = FOAM_OVERLAY + (((y + 128 + streak) >> 2) % PHASES);
        continue;
      }
      const u = (rows[row + water.WATER_U] + Math.imul(x, step)) | 0;
      const v = (rows[row + water.WATER_V] + Math.imul(x, step >> water.RIPPLE_SLANT)) | 0;
      const ripple = noiseAt(texels, u, v);
      const phase = (rows[row + water.WATER_PHASE] + ((ripple + 128) >> 4)) % PHASES;
      const isIce = ramp === iceRamp;
      const isLit = directOf(surface) > 0;
      const depth = depths[offset + x];
      const veil = mist ? mist.at(x, depth) : 0;
      if (!isIce && ripple > water.CREST) overlays[x] = RIPPLE_OVERLAY + phase;

      const altitude =
        floats[row + water.WATER_ALTITUDE] +
        floats[row + water.WATER_RISE] * distanceAt(depth, perspective, depthScale);
      const isMirror = Math.abs(altitude) < tolerance && isInWindow && x >= window[0] && x < window[2];
      const cell = cellAt(cells, x);
      let strength = rows[row + water.WATER_FRESNEL] + (Math.imul(ripple, chop) >> 8) + (cell >> 1) + veil;
      strength -= water.SHALLOW_LOSS * Math.max(ambientOf(surface) - calm, 0) + (isIce ? water.ICE_LOSS : 0);
      let seen = 0;
      if (isMirror) {
        const shift = rows[row + water.WATER_SHIFT] >> (isIce ? 1 : 0);
        const column = clamp(x + (Math.imul(ripple, shift) >> 8), window[0], window[2] - 1) >> 1;
        const line = (height - 1 - Math.min(y + (Math.imul(ripple + 128, shift) >> 8), window[3] - 1)) >> 1;
        seen = mirror[line * ((width + 1) >> 1) + column];
      } else {
        strength -= water.UNMIRRORED_LOSS + (isLit ? 0 : water.SHADED_LOSS);
        seen = sky.toneAt(sky.lightAt(x, y), 0, veil, cell);
      }
      const seenRamp = (seen / (FOG_STEPS * LEVELS)) | 0;
      const isSky = seenRamp === SKY_RAMP || seenRamp === cloudRamp;
      const flash =
        rows[row + water.WATER_GLITTER] - (Math.imul(Math.abs(x - glitter), rows[row + water.WATER_GLITTER_FALL]) >> 8);
      if (flash > 0 && isLit && !isIce && (isSky || seenRamp === lightsRamp)) {
        const excess =
          noiseAt(texels, Math.imul(u, water.SPARKLE), Math.imul(v, water.SPARKLE)) + flash - (veil >> 2) - water.FLASH;
        if (excess > 0) {
          tones[x] = toneOf(lightsRamp, 0, Math.min(4 * excess, FULL_LIGHT));
          continue;
        }
      }
      if (isIce) strength = ripple > water.DRIFT ? 0 : Math.max(strength, water.LEAST_REFLECTION);
      if (strength < water.LEAST_REFLECTION) {
        const level = tones[x] & (LEVELS - 1);
        const change = isIce
          ? 2 * (ripple - water.DEEP_DRIFT)
          : (Math.imul(ripple, chop) >> 10) - (isSky ? 0 : water.MIRRORED_SHADE);
        tones[x] += clamp(level + (change >> LEVEL_SHIFT), 0, LEVELS - 1) - level;
        continue;
      }
      tints[x] = TINT_OVERLAY + Math.max(TINTS - 1 - ((strength - water.LEAST_REFLECTION) >> water.TINT_BITS), 0);
      tones[x] = seen;
    }
    return isWet;
  }
}
