// Ours: how water looks from one place. Ripples are noise laid on the screen, row by row, that shifts
// the mirror's rows and varies how much of it shows.

import { hypot, mix, pow, smoothstep } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import { levelAmbient } from './backdrop.ts';
import type { Mirror } from './mirror.ts';
import { TEXEL_SHIFT } from './noise.ts';
import type { Projection, Window } from './projection.ts';
import { pixelToward, type Sky } from './sky.ts';
import type { Light } from './sun.ts';

export interface Water {
  /** Whether there is a sea that goes on to the horizon. */
  isOpen: boolean;
  mirrors: boolean;
  /** From 0 to 1. */
  ripples: number;
  /** In metres: how far from the mirror's plane water still shows it. */
  tolerance: number;
  /** Deep water's share of ambient light. What is lighter is shallow. */
  ambient: number;
  foamRamp: number;
  /** 0 unless the lakes are frozen. */
  iceRamp: number;
}

/** The words of a row of water. */
export const WATER_WORDS = 12;
/** The noise coordinates of the first pixel, and the step in u. That in v is smaller by RIPPLE_SLANT bits. */
export const WATER_U = 0;
export const WATER_V = 1;
export const WATER_STEP = 2;
export const RIPPLE_SLANT = 4;
/** How much the water reflects, from 0 to 255. */
export const WATER_FRESNEL = 3;
/** The most rows by which a ripple moves a reflection. */
export const WATER_SHIFT = 4;
/** How far the path of glitter lowers the crest at which a ripple flashes; and what each pixel aside takes from that, in 1/256. */
export const WATER_GLITTER = 5;
export const WATER_GLITTER_FALL = 6;
export const WATER_PHASE = 7;
/** Floats: a point's height over the mirror's plane is ALTITUDE + RISE × its distance ahead. */
export const WATER_ALTITUDE = 8;
export const WATER_RISE = 9;

/** Water that reflects less than this shows its own colour. Each tint of a reflection then spans 2 to the power TINT_BITS. */
export const LEAST_REFLECTION = 96;
export const TINT_BITS = 5;
/** What water loses of its reflection: for each unit of light that says it is shallow; if it has no mirror; and if that is in shade too. */
export const SHALLOW_LOSS = 3;
export const UNMIRRORED_LOSS = 44;
export const SHADED_LOSS = 50;
export const ICE_LOSS = 20;
/** The light that water of its own colour loses where it mirrors land. */
export const MIRRORED_SHADE = 26;
/** The noise over which a ripple moves with the palette, and over which it flashes outside the path of glitter. */
export const CREST = 22;
export const FLASH = 128;
/** Shifted by these, a pixel's column and row are steps in the noise that streaks white water. */
export const STREAK_ACROSS = 27;
export const STREAK_DOWN = 22;
/** Flashes are so many times smaller than ripples. */
export const SPARKLE = 3;
/** The noise over which snow has drifted on ice, and at which it has the ice's full light. */
export const DRIFT = 20;
export const DEEP_DRIFT = 62;

export interface WaterPass extends Pick<Water, 'foamRamp' | 'iceRamp' | 'tolerance'> {
  /** WATER_WORDS for each row. */
  rows: Int32Array;
  /** Deep water's ambient light. */
  calm: number;
  /** What one unit of a ripple adds to the reflection, in 1/256. */
  chop: number;
  /** The column of the path of glitter. */
  glitter: number;
  /** The pixels that the mirror has something for. */
  window: Window;
}

export function waterPassOf(water: Water, sky: Sky, light: Light, projection: Projection, mirror?: Mirror): WaterPass {
  const { level, window = [0, 0, 0, 0] } = mirror ?? {};
  const { foamRamp, iceRamp, tolerance, ripples } = water;
  const { width, height, perspective, eye, down, forward, focal } = projection;
  const rows = new Int32Array(WATER_WORDS * height);
  const floats = new Float32Array(rows.buffer);
  const source = perspective && sky.disc?.toward;
  const [glitter = 0] = (source && pixelToward([source[0], -source[1], source[2]], projection)) || [];
  const hasGlitter = source && glitter !== 0 && ripples > 0 && source[1] > -0.02;
  const nearness = perspective ? 0.2 + 1 / (1 + Math.max(eye[1] - (level ?? 0), 0) / 20) : 0.3;
  const texel = 1 << TEXEL_SHIFT;
  for (let y = 0, v = 0, waves = 0; y < height; y++) {
    const at = y * WATER_WORDS;
    const drop = (down[1] * (y + 0.5 - height / 2)) / focal[1];
    const rayY = forward[1] + (perspective ? drop : 0);
    const dip = Math.min(Math.abs(rayY) / (perspective ? hypot(1, (y + 0.5 - height / 2) / focal[1]) : 1), 1);
    // In rows, from one ripple to the next.
    const wavelength = 2.4 + (nearness * Math.min(dip, 0.4) * height) / 38;
    v += 44 / wavelength;
    waves += 4 / wavelength;
    const step = (7 / wavelength) * texel;
    rows[at + WATER_U] = 0.11 * v * texel - (step * width) / 2;
    rows[at + WATER_V] = v * texel;
    rows[at + WATER_STEP] = step;
    rows[at + WATER_FRESNEL] = 255 * mix(0.14, 1, pow(1 - dip, 2.4));
    rows[at + WATER_SHIFT] = Math.round(3 * ripples * wavelength);
    rows[at + WATER_PHASE] = waves;
    floats[at + WATER_ALTITUDE] = level === undefined ? 1e30 : eye[1] - level + (perspective ? 0 : drop);
    floats[at + WATER_RISE] = rayY;
    if (!hasGlitter) continue;
    const strength = glitterOf(source, dip, ripples);
    rows[at + WATER_GLITTER] = strength;
    rows[at + WATER_GLITTER_FALL] = (256 * strength) / (focal[0] * (0.05 + mix(0.2, 0.7, ripples) * dip));
  }
  const chop = Math.round(256 * mix(0.1, 0.8, ripples));
  return {
    rows,
    foamRamp,
    iceRamp,
    tolerance,
    calm: levelAmbient(water.ambient, light) + 2,
    chop,
    glitter: Math.round(glitter),
    window,
  };
}

/** Ripples catch the light most where level water would mirror it, and more of them do when it is low. */
function glitterOf(source: Vec3, dip: number, ripples: number): number {
  const off = (dip - source[1]) / mix(0.08, 0.45, ripples);
  return (mix(160, 100, smoothstep(0.1, 0.6, source[1])) * smoothstep(-0.02, 0.01, source[1])) / (1 + off * off);
}
