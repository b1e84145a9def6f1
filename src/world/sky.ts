// Ours: what is in the sky. Its ramp runs from the zenith to the horizon under the sun, so a glow only raises the level.
// Cloud is fog on that ramp, and goes on into a ramp of its own as it turns from its lit side to its shaded one.
import { vec3 } from 'gl-matrix';
import { clamp, hypot, mix, smoothstep } from '../core/elementary.ts';
import { hash, jitter, random } from '../core/random.ts';
import { heading, type Vec3 } from '../core/vector.ts';
import { PHASES } from '../models/palette/shading.ts';
import { pair } from './images.ts';
import { TEXEL_SHIFT } from './noise.ts';
import type { Projection } from './projection.ts';

export interface Sky {
  /** The share of the sky under cloud. */
  clouds: number;
  /** The ramp of shaded cloud, or 0 if clouds are flat; and how dark they get, from 0 to 1. */
  cloudRamp: number;
  cloudShade: number;
  /** See `flowOf`. */
  flow: number[];
  /** Toward what lights the clouds. */
  toLight: Vec3;
  /** Shares of the sky's ramp: at the horizon away from the sun, and where haze and mist have their colour. */
  horizon: number;
  haze: number;
  /** The shares of the way to the top of the ramp that a glow adds: wide and low around a direction, and close to it. */
  glow: { toward: Vec3; wide: number; halo: number };
  /** The ramp of the sun, the moon and the stars. */
  lightsRamp: number;
  /** The sun or the moon. `fullness` is the share of its width that is lit, from the right if positive. */
  disc?: { toward: Vec3; fullness: number; isMoon: boolean };
  /** The share of the stars that are out, and the degrees by which they have turned about the zenith. */
  stars: number;
  starTurn: number;
}

// More words of a row of the backdrop.
/** The sky's light without its glow. */
export const ROW_SKY = 8;
/** Floats: the wide glow's share on this row; and of the ray through its middle, the length squared and the part toward the glow. */
export const ROW_GLOW = 9;
export const ROW_LENGTH = 10;
export const ROW_TOWARD = 11;
/** A pair: the disc's first pixel, and the one past its last. */
export const ROW_DISC = 12;
/** So many stars, or 0 for none. Each has its column in the low half, then a byte of light, then its phase. */
export const ROW_STARS = 13;
export const STARS_PER_ROW = 3;
/** The phase of a star that does not twinkle. */
export const STEADY = 7;
/** A sky lighter than this hides the stars. */
export const STARRY_BELOW = 150;
/** Cloud from this fog step on hides the disc, and any hides a star. */
export const VEILING_STEP = 3;

/** A glow is halved where 1 − cos of the angle from its middle is the inverse of these. */
export const WIDE_FALL = 6;
export const HALO_FALL = 220;

/** Cloud is shaded for being thicker than this, and for having more cloud between it and the light. In 1/256. */
export const THICK_CLOUD = 1100;
export const SHADE_BY_THICKNESS = 70;
export const SHADE_BY_SLOPE = 560;
/** Shifted by this, a pixel is a step in the noise that gives the moon its seas. */
export const MARIA_SHIFT = 25;

/** The sine of the disc's radius. It is four times too large, as it is in any painting. */
const DISC_RADIUS = 0.02;
const STARS = 14_000;

/** The value of the noise over which there is cloud. */
export const cloudLineOf = (clouds: number): number => 130 * (0.5 - clouds);

/**
 * Clouds are the blend of two copies of the noise, so that they can flow for ever in a loop: one fades in as the other
 * fades out. The result holds the u and v offset of each, then their weights in 1/256. `drift` moves both by whole tiles.
 */
export function flowOf(direction: number, strength: number, phase: number, drift: number): number[] {
  const [x, , z] = heading(direction, 0);
  const share = strength > 0 ? phase % 1 : 0;
  const offsets = [share, share - 1].flatMap((along) =>
    [x, z].map(
      (axis) =>
        -(Math.round(1.5 * axis) * drift * 2 * 0x8000_0000 + axis * along * mix(8, 26, strength) * (1 << TEXEL_SHIFT)),
    ),
  );
  return [...offsets, ...[1 - share, share].map((weight) => Math.round((256 * weight) / hypot(1 - share, share)))].map(
    (word) => word | 0,
  );
}

/** Fills in a row's words. `ray` goes through its middle, if the picture has perspective, and `rise` is the sine of its elevation. */
export function describeSky(
  rows: Int32Array,
  floats: Float32Array,
  at: number,
  sky: Sky,
  ray: Vec3 | undefined,
  rise: number,
): void {
  rows[at + ROW_SKY] = Math.max(sky.horizon * (255 - (300 * rise) / (rise + 0.18)), 0);
  floats[at + ROW_GLOW] = ray ? sky.glow.wide / (1 + 40 * rise * rise) : 0;
  floats[at + ROW_LENGTH] = ray ? vec3.dot(ray, ray) : 1;
  floats[at + ROW_TOWARD] = ray ? vec3.dot(ray, sky.glow.toward) : 0;
}

/** Writes the disc and the stars into the rows of a perspective picture. */
export function placeLights(rows: Int32Array, words: number, sky: Sky, projection: Projection): void {
  const { width, height, focal } = projection;
  const disc = sky.disc && pixelToward(sky.disc.toward, projection);
  if (sky.disc && disc) {
    const { fullness } = sky.disc;
    const radius = Math.max(DISC_RADIUS * focal[0], 1.5);
    for (let y = Math.max(Math.ceil(disc[1] - radius - 0.5), 0); y < Math.min(disc[1] + radius - 0.5, height); y++) {
      const half = Math.sqrt(Math.max(radius * radius - (y + 0.5 - disc[1]) * (y + 0.5 - disc[1]), 0));
      const ends = [Math.sign(fullness) * half, Math.sign(fullness) * half - 2 * fullness * half];
      const [from, to] = [Math.min(...ends), Math.max(...ends)].map((x) => clamp(Math.round(disc[0] + x), 0, width));
      rows[y * words + ROW_DISC] = pair(from, to);
    }
  }
  // The brightest come first. A small or a wide picture has fewer, so that they do not crowd it.
  const count = STARS * sky.stars * Math.min((focal[0] * focal[0]) / 1e6 + 0.05, 1);
  const [sine, , cosine] = heading(sky.starTurn, 0);
  for (let star = 0; star < count; star++) {
    const key = hash(star, 0x57a2);
    const [x, y, z] = [jitter(key, 0), random(key, 1), jitter(key, 2)];
    const length = hypot(x, y, z);
    const place = length < 1 && pixelToward([x * cosine + z * sine, y, z * cosine - x * sine], projection);
    if (!place || place[0] < 0 || place[0] >= width || place[1] < 0 || place[1] >= height) continue;
    const light =
      255 *
      Math.sqrt(Math.sqrt(120 / (120 + star))) *
      smoothstep(count, 0.5 * count, star) *
      smoothstep(0.02, 0.2, y / length);
    const first = Math.floor(place[1]) * words + ROW_STARS;
    const free = rows.subarray(first, first + STARS_PER_ROW).indexOf(0);
    const phase = light > 110 ? star % PHASES : STEADY;
    if (free >= 0 && light >= 8) rows[first + free] = place[0] | (light << 16) | (phase << 24);
  }
}

/** Where a direction falls in a perspective picture, unless it is behind the eye or far to the side. */
export function pixelToward(
  toward: Vec3,
  { width, height, right, down, forward, focal }: Projection,
): number[] | undefined {
  const ahead = vec3.dot(toward, forward);
  if (ahead < 0.02) return undefined;
  return [
    width / 2 + (focal[0] * vec3.dot(toward, right)) / ahead,
    height / 2 + (focal[1] * vec3.dot(toward, down)) / ahead,
  ];
}

/** The sky as one picture sees it. Its members are those of `Sky` in shaders/sky.glsl. */
export interface SkyPass extends Pick<Sky, 'cloudRamp' | 'lightsRamp'> {
  /** For each unit of the ray's part to the right: the part toward the glow. */
  rightward: number;
  halo: number;
  /** In 1/256. */
  cloudShade: number;
  /** A step toward the light, in the noise. */
  lightward: Int32Array;
  hazeLight: number;
  /** The pixel that the moon's seas are counted from, and their depth in 1/256. */
  maria: Int32Array;
}

export function skyPassOf(sky: Sky, projection: Projection): SkyPass {
  const { cloudRamp, lightsRamp, toLight, glow, disc } = sky;
  const { right, perspective } = projection;
  // Under a high sun, the near edge of a cloud is its top, and is lit.
  const toward = [toLight[0] - 1.4 * toLight[1] * right[2], toLight[2] + 1.4 * toLight[1] * right[0]];
  const [x, y] = (disc?.isMoon && pixelToward(disc.toward, projection)) || [];
  return {
    cloudRamp,
    lightsRamp,
    rightward: vec3.dot(right, glow.toward),
    halo: perspective ? glow.halo : 0,
    cloudShade: Math.round(256 * sky.cloudShade),
    lightward: Int32Array.from(toward, (axis) => 4 * axis * (1 << TEXEL_SHIFT)),
    hazeLight: Math.round(255 * sky.haze),
    maria: Int32Array.of(x, y, x === undefined ? 0 : 300),
  };
}
