// Ours: what the air does to light on its way. Clouds and the Earth shade the land, and mist veils it.
import { vec3 } from 'gl-matrix';
import { mix, smoothstep } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import { BLEND_ONE } from './noise.ts';
import { type Projection, unprojection } from './projection.ts';

/** What takes sunlight from whole stretches of land. */
export interface Sunshade {
  toLight: Vec3;
  /** Of the clouds' noise on the ground. */
  texelsPerMetre: number;
  /** The noise over which a cloud's shadow begins, and the most of the sunlight that it takes, in 1/256. */
  cloudLine: number;
  darkest: number;
  /** After sunset, the altitude under which there is no sunlight, and the metres over it to full light. */
  dusk: number;
  duskSpan: number;
}

/** What each unit of noise takes of the sunlight, in 1/256. */
export const CLOUD_EDGE = 12;

/** Its members are those of `Sunshade` in shaders/sunshade.glsl. */
export interface SunshadePass extends Pick<Sunshade, 'cloudLine' | 'darkest'> {
  /** As `unprojection`, but to u, the sunlight that dusk leaves, and v. They count 256ths of a texel, and of the light. */
  toShade: Float64Array;
}

export function sunshadePassOf(sunshade: Sunshade, projection: Projection): SunshadePass {
  const { toLight, texelsPerMetre, cloudLine, darkest, dusk, duskSpan } = sunshade;
  const toShade = unprojection(projection);
  const rise = Math.max(toLight[1], 0.3);
  toShade[10] -= dusk;
  for (let at = 0; at < toShade.length; at += 3) {
    const y = toShade[at + 1];
    toShade[at] = (toShade[at] - (y * toLight[0]) / rise) * BLEND_ONE * texelsPerMetre;
    toShade[at + 1] = dusk > 0 ? (256 * y) / duskSpan : 0;
    toShade[at + 2] = (toShade[at + 2] - (y * toLight[2]) / rise) * BLEND_ONE * texelsPerMetre;
  }
  if (dusk === 0) toShade[10] = 256;
  return { toShade, cloudLine, darkest };
}

export interface Mist {
  /** From 0 to 1. */
  density: number;
  /** In metres: the level that it pools on, the height of the land over that, and the land's width. */
  floor: number;
  relief: number;
  span: number;
  /** The height of what stands on the ground. */
  stature: number;
  /** The share of it that shows in a shadow. What is lit then stands out in shafts. */
  inShadow: number;
  /** Toward the light, and as long as that is low and strong. Mist that is seen against it shines. */
  backlight: Vec3;
}

/**
 * Mist is summed along a ray through every eighth pixel each way, in slices that grow with the distance. A pixel blends
 * the eight sums around it. A distance d is at slice (SLICES + SKIPPED) × r / (1 + r) − SKIPPED, where r = √(d / middle).
 */
export const MIST_BITS = 3;
export const MIST_CELL = 1 << MIST_BITS;
export const SLICES = 31;
export const SKIPPED_SLICES = 4;
/** The bits of a place between two slices. */
export const SLICE_BITS = 5;
export const MIST_LAYERS = 3;
const NO_MIRROR = -1e9;
/** The noise by which mist is twice as dense, or gone. */
export const MIST_PATCH = 75;

/** Its members are those of `Mist` in shaders/mist.glsl. */
export interface MistPass extends Pick<Mist, 'inShadow'> {
  /** Rays along a row, and rows of them. */
  columns: number;
  rows: number;
  /** See `unprojection`. */
  toWorld: Float64Array;
  /** Distances are counted from `start` metres ahead of the eye. */
  start: number;
  middle: number;
  /** Of the noise, in 256ths of a texel. */
  finePerMetre: number;
  /** For each of MIST_LAYERS: its altitude, half its thickness, its density for each metre, and the distance at which that is halved. */
  layers: Float32Array;
  /** How many times a slice looks for shadow. */
  samples: number;
  /** A ray in a mirror has been over the water wherever it is under this altitude. */
  mirror: number;
  /** What a metre upward adds to a point's y × w, and to its distance ahead. */
  upward: number[];
}

/** `ground` is the altitude of the ground under the eye. Nothing is farther than `reach` from an orthographic eye. */
export function mistPassOf(mist: Mist, projection: Projection, ground: number, reach: number): MistPass {
  const { density, floor, relief, span, stature, inShadow } = mist;
  const { perspective, eye } = projection;
  const clearance = perspective ? Math.max(eye[1] - ground, 0) : Infinity;
  const amongTrees = smoothstep(10 * stature, stature, clearance);
  const facing = Math.max(vec3.dot(mist.backlight, projection.forward), 0);
  const shine = 1 + 2 * facing * facing * amongTrees;
  return {
    ...raysOf(projection),
    samples: amongTrees > 0 ? 4 : 1,
    mirror: NO_MIRROR,
    start: perspective ? 0 : -reach,
    middle: perspective ? 3 * stature + 8 * clearance : reach,
    finePerMetre: (BLEND_ONE * 64 * 9) / span,
    inShadow: inShadow / shine,
    layers: Float32Array.of(
      ...[floor, Math.max(0.07 * relief, 0.1 * stature), (mix(30, 12, amongTrees) * density) / span, 1e9],
      ...[floor + 0.26 * relief, 0.022 * relief, (22 * density * density) / span, 1e9],
      ...[ground, 0.6 * stature, (1.2 * density * amongTrees * shine) / stature, 2.2 * stature],
    ),
  };
}

/** The same mist, in a mirror at some level. */
export const mistInMirror = (pass: MistPass, projection: Projection, mirror: number): MistPass => ({
  ...pass,
  ...raysOf(projection),
  mirror,
});

const raysOf = (projection: Projection) => ({
  columns: (projection.width >> MIST_BITS) + 2,
  rows: (projection.height >> MIST_BITS) + 2,
  toWorld: unprojection(projection),
  upward: [projection.down[1] * projection.focal[1], projection.forward[1]],
});
