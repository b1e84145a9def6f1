import { atan2, clampWhole, degrees, hypot } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { PACKED_ONE, packedX, packedZ } from '../geometry/mesh.ts';
import type { TiledTerrain } from '../geometry/tiles.ts';
import { BLEND_ONE, BLEND_SHIFT } from './noise.ts';
import { type Projection, unprojection } from './projection.ts';

/** A relief, ready to draw (§8.2.3). */
export interface Land {
  /**
   * Faces only. Light is computed at the vertices and interpolated (Gouraud), and so are the slope and the aspect,
   * read from the normal, and how wooded the ground is, which takes the place of the paint's shadow bias. The paint's material
   * is 0, or a kind of water: see pools.ts.
   */
  terrain: Part<TiledTerrain>;
  strata: Strata;
}

/** Which ramp the ground takes, pixel by pixel (§8.2.3.3). */
export interface Strata {
  /** See `stratumAt`. */
  table: Uint8Array;
  /** Whether any stratum minds which way the ground faces. If none does, the table has only the aspect LEVEL. */
  isOriented: boolean;
  /** The table's last aspect. Each kind of water has rows as an aspect does, so many after it. */
  lastAspect: number;
  /** Altitude steps per metre, from y = 0. */
  stepsPerMetre: number;
  /** Of the noise. */
  texelsPerMetre: number;
  /** How far one unit of noise moves a border: in steps of altitude and slope, in woodedness of 255, in aspects. */
  wander: [altitude: number, slope: number, wooded: number, aspect: number];
  /** The share by which one unit of noise changes the light. */
  mottle: number;
  /** The same for the noise's fall toward the sun, on a cliff. Level ground takes little of it. */
  crags: number;
  /** The metres by which land must stand sunward of a surface to shadow it. */
  shadowBias: number;
}

export const ALTITUDE_STEPS = 256;
/** Steps of the sine of the slope. */
export const SLOPE_STEPS = 64;

/** An aspect is the way that the ground faces: LEVEL for none, or one of this many, from 1, by rising azimuth from 0. */
export const ASPECTS = 64;
export const LEVEL = 0;
/** Ground is level while the x and z of its packed normal add up to less than this, which is about 2°. */
export const LEVEL_BELOW = 20.5;

/** Where the ramps of one kind of ground begin in the table, by altitude. `slope` is a whole number of steps. */
export const strataRow = (aspect: number, isWooded: boolean, slope: number): number =>
  ((2 * aspect + (isWooded ? 1 : 0)) * SLOPE_STEPS + slope) * ALTITUDE_STEPS;

/** The ramp of the ground at a slope and an altitude, both in steps. */
export const stratumAt = (
  table: Uint8Array,
  aspect: number,
  isWooded: boolean,
  slope: number,
  altitude: number,
): number =>
  table[strataRow(aspect, isWooded, clampWhole(slope, SLOPE_STEPS - 1)) + clampWhole(altitude, ALTITUDE_STEPS - 1)];

/**
 * The aspect of a packed normal's x and z, moved by `shift` aspects. Aspects are evenly spaced around the diamond
 * |x| + |z| = 1 rather than around the circle, which takes one division and no arc tangent.
 */
export function aspectOf(x: number, z: number, shift = 0): number {
  const size = Math.abs(x) + Math.abs(z);
  if (size < LEVEL_BELOW) return LEVEL;
  const quarterTurns = z >= 0 ? x / size : 2 - x / size;
  return 1 + (Math.floor(quarterTurns * (ASPECTS / 4) + shift + 0.5) & (ASPECTS - 1));
}

/** In degrees, of an aspect other than LEVEL. */
export function azimuthOf(aspect: number): number {
  const quarterTurns = (aspect - 1) / (ASPECTS / 4);
  const z = Math.abs(quarterTurns - 2) - 1;
  return degrees(atan2(Math.sign(2 - quarterTurns) * (1 - Math.abs(z)), z));
}

/** The sine of the slope under a packed normal, in steps. */
export const slopeOf = (normal: number): number => hypot(packedX(normal), packedZ(normal)) * (SLOPE_STEPS / PACKED_ONE);

/** Shifted by this, the light's sun vector is a step of two texels in the noise. */
export const SUNWARD_BITS = 15;

/** Ground is wooded where its woodedness, which runs from 0 to 255, is above this. */
export const WOODED_ABOVE = 127.5;

/** Added to light before it is cut to a whole number. Light is often whole all over a facet, so this is well off 0 and ½. */
export const LIGHT_ROUNDING = 0.43;

/** What the noise's fall over one sunward step is multiplied by, to give the crags. */
export const CRAG_GAIN = 2;
/** The share of a cliff's crags that level ground has. */
export const LEVEL_CRAGS = 0.15;

/** Each finer octave of the crags is this many times smaller than the last, down to the finest. */
export const OCTAVE_RATIO = 5;
export const FINEST_OCTAVE = 25;
/** In texels of the noise: the distance from which the first octave fades in. */
export const OCTAVE_DISTANCE = 480;

/** Where a pixel's ground lies in the noise and in the strata. */
export interface GroundFrame {
  /** As `unprojection`, but to u, altitude steps and v, where u and v count 256ths of a texel from `origin`. */
  toGround: Float64Array;
  /** The noise coordinates of the eye. Counting from there keeps 32-bit floats exact enough for the finest octave. */
  origin: Int32Array;
}

/** How far the noise's pattern moves along x and z for each metre of altitude. It keeps it from streaking down a cliff. */
const PATTERN_LEAN = [0.2, -0.15];

export function groundFrame({ stepsPerMetre, texelsPerMetre }: Strata, projection: Projection): GroundFrame {
  const toGround = unprojection(projection);
  for (let at = 0; at < toGround.length; at += 3) {
    const y = toGround[at + 1];
    toGround[at] = (toGround[at] + PATTERN_LEAN[0] * y) * BLEND_ONE * texelsPerMetre;
    toGround[at + 1] = y * stepsPerMetre;
    toGround[at + 2] = (toGround[at + 2] + PATTERN_LEAN[1] * y) * BLEND_ONE * texelsPerMetre;
  }
  const origin = Int32Array.of(toNoise(toGround[9]), toNoise(toGround[11]));
  toGround[9] = toGround[11] = 0;
  return { toGround, origin };
}

/** From 256ths of a texel. */
export const toNoise = (fine: number): number => fine << BLEND_SHIFT;
