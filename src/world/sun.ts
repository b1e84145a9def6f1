import { vec3 } from 'gl-matrix';
import { type Box, centreOf } from '../core/box.ts';
import { heading, type Vec3, vector } from '../core/vector.ts';
import { PACKED_ONE } from '../geometry/mesh.ts';
import { SHADOW_BIAS_UNIT } from '../geometry/paint.ts';
import type { Bearing } from '../models/sky/course.ts';
import { axes, type Projection, unprojection } from './projection.ts';

export const bearingOf = ({ azimuth, elevation }: Bearing): Bearing => ({ azimuth, elevation });

export interface Sun extends Bearing {
  /** Multipliers of each paint's direct and ambient light. */
  strength: number;
  ambient: number;
  /** How much more ambient light a facet gets for facing the sun's side of the sky. The thesis has 0. */
  skylight: number;
}

/** Full light, in the fixed point of `Light`, is 1 shifted by this. */
export const LIGHT_BITS = 18;

/** The light in whole numbers, to be multiplied by packed normals (§7.3.6). */
export interface Light {
  sun: Int32Array;
  sky: Int32Array;
  ambient: number;
}

/** The sun's own picture of the subject (§7.3.7). */
export interface SunFrame {
  projection: Projection;
  /** The depth by which a caster must beat any surface, which covers the coarseness of the map. */
  bias: number;
  /** The width, in texels, over which ordered dither spreads a shadow's edge. */
  softness: number;
  /** How many finer maps may be added around the eye. */
  cascades: number;
}

export function lightOf({ azimuth, elevation, strength, ambient, skylight }: Sun): Light {
  const whole = (direction: Vec3, length: number) =>
    Int32Array.from(direction, (value) => Math.round(value * length * PACKED_ONE));
  return {
    sun: whole(heading(azimuth, elevation), strength),
    sky: whole(heading(azimuth, 30 + elevation / 3), ambient * skylight),
    ambient: Math.round(ambient * (1 << LIGHT_BITS)),
  };
}

/** Fits a shadow map of `size` texels a side around a box, along each of its axes. */
export function fitSunFrame(sun: Bearing, box: Box, size: number, softness: number, cascades = 0): SunFrame {
  const toward = vector();
  vec3.negate(toward, heading(sun.azimuth, sun.elevation));
  const { right, down, forward } = axes(toward, heading(sun.azimuth, 0));
  const extent = (axis: Vec3) =>
    Math.max(
      1e-3,
      axis.reduce((sum, value, i) => sum + Math.abs(value) * (box.max[i] - box.min[i]), 0),
    );
  const eye = centreOf(box);
  const focal: [number, number] = [size / extent(right), size / extent(down)];
  const depthScale = 0.5 / Math.max(extent(forward), extent(right));
  const projection = { width: size, height: size, perspective: false, eye, right, down, forward, focal, depthScale };
  return { projection, bias: biasOf(projection), softness, cascades };
}

export const biasOf = ({ focal, depthScale }: Projection): number => (2 / Math.min(...focal)) * depthScale;

/** The depth of whatever the sun meets first, or 0, for each texel; top row first. */
export interface ShadowMap {
  size: number;
  depths: Float32Array;
}

/** Each cell of the dither pattern looks the shadow map up at its own place in a grid of so many samples a side. */
export const SAMPLE_BITS = 2;
export const SAMPLES = 1 << SAMPLE_BITS;
export const MIDDLE_SAMPLE = (SAMPLES - 1) / 2;

/** How the pixels of one picture find their places in the shadow map. */
export interface ShadowLookup extends Pick<SunFrame, 'bias' | 'softness'> {
  /** See `unprojection`. */
  toSun: Float64Array;
  /** The depth that a surface's own shadow bias adds to the bias, for each unit of its square. */
  biasDepth: number;
  /** See `Cascade`. */
  from: number;
}

export const shadowLookup = (
  picture: Projection,
  { projection, bias, softness }: SunFrame,
  from = -1,
): ShadowLookup => ({
  toSun: unprojection(picture, projection),
  bias,
  biasDepth: SHADOW_BIAS_UNIT * projection.depthScale,
  softness,
  from,
});
