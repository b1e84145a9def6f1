// The sky and the endless ground at y = 0. The camera never rolls, so along a row of pixels the rays meet either plane
// at one depth and at evenly spaced points. A few numbers per row therefore describe the whole backdrop.

import { hypot, smoothstep } from '../core/elementary.ts';
import { pack, packedDot } from '../geometry/mesh.ts';
import { FOG_STEPS } from '../models/palette/shading.ts';
import { FOG_BITS } from './dither.ts';
import type { Projection } from './projection.ts';
import { cloudLineOf, describeSky, placeLights, type Sky } from './sky.ts';
import { LIGHT_BITS, type Light } from './sun.ts';

export interface Backdrop {
  /** Whether there is a ground plane. It hides what is below it. */
  ground: boolean;
  /** The low byte of its surface; and its ramp where the noise is over a snow line, which is NO_SNOW if there is none. */
  groundRamp: number;
  snowRamp: number;
  snowLine: number;
  sky: Sky;
  /** How much the ground's light varies, from 0 to 1, and the metres after which the pattern repeats. */
  mottle: number;
  mottleSpan: number;
  /** The ground's ambient and direct light, as in a paint. */
  ambient: number;
  direct: number;
  /** The distance, in metres, at which haze is about half complete. Infinite in clear air. */
  hazeDistance: number;
  /** Whether haze and clouds are dithered from one fog step to the next. */
  dither: boolean;
}

/** The words of a row. Light runs from 0 to 255, and fog counts in 1/256 of a step. The last eight are in sky.ts. */
export const ROW_WORDS = 16;
/** The ground's depth, as a float; NO_GROUND in the sky. */
export const ROW_DEPTH = 0;
/** The noise coordinates of the first pixel and their steps. A tile spans 2³², so overflow is wrapping round. */
export const ROW_U = 1;
export const ROW_V = 2;
export const ROW_STEP_U = 3;
export const ROW_STEP_V = 4;
/** The ground's ambient light. */
export const ROW_LIGHT = 5;
export const ROW_FOG = 6;
/** What the noise adds, in 1/256: to the ground's light, or to the sky's fog. */
export const ROW_GAIN = 7;
export const GAIN_BITS = 8;

/** The noise is read at every fourth pixel of a row. */
export const STRIDE_BITS = 2;
export const NOISE_STRIDE = 1 << STRIDE_BITS;

export const NO_GROUND = -1;
export const NO_SNOW = 1000;
export const FULL_FOG = (FOG_STEPS - 1) << FOG_BITS;

/** Haze begins a little way out, so that the foreground is clean: the curve is raised by this, and cut off at 0. */
export const CLEAR_FOG = 256;

/** The fog that one unit of noise adds to a cloud that is flat, and to one that is shaded and has a sharper edge. */
const CLOUD_GAINS = [20, 34];
/** Noise tiles per unit of distance along the cloud layer, which is one unit overhead. */
const CLOUD_TILES = 0.11;

/** Fills in `rows`, which holds ROW_WORDS words for each row of the picture. */
export function describeRows(rows: Int32Array, backdrop: Backdrop, light: Light, projection: Projection): void {
  const { width, height, perspective, eye, right, down, forward, focal, depthScale } = projection;
  const depths = new Float32Array(rows.buffer);
  const { sky } = backdrop;
  const groundLight = levelAmbient(backdrop.ambient, light);
  const haze = hazeFactor(backdrop, projection);

  /** The row's middle is at (x, z) and each pixel moves it `step` to the right, all in tiles. */
  const placeNoise = (at: number, x: number, z: number, step: number) => {
    const toFirstPixel = (0.5 - width / 2) * step;
    rows[at + ROW_U] = (x + right[0] * toFirstPixel) * 0x1_0000_0000;
    rows[at + ROW_V] = (z + right[2] * toFirstPixel) * 0x1_0000_0000;
    rows[at + ROW_STEP_U] = right[0] * step * 0x1_0000_0000;
    rows[at + ROW_STEP_V] = right[2] * step * 0x1_0000_0000;
  };

  for (let y = 0; y < height; y++) {
    const at = y * ROW_WORDS;
    const drop = (y + 0.5 - height / 2) / focal[1];
    const slope = perspective ? drop : 0;
    const shift = perspective ? 0 : drop;
    const rayX = forward[0] + down[0] * slope;
    const rayY = forward[1] + down[1] * slope;
    const rayZ = forward[2] + down[2] * slope;
    const z = (eye[1] + down[1] * shift) / Math.max(-rayY, 1e-9);
    const depth = Math.min(perspective ? depthScale / z : 0.5 - z * depthScale, 1);
    rows.fill(0, at, at + ROW_WORDS);
    // A row that looks down has the sky that water shows it.
    const rise = perspective ? Math.min(Math.abs(rayY) / hypot(1, slope), 1) : 0.45 * (1 - y / height);
    describeSky(rows, depths, at, sky, perspective ? [rayX, Math.abs(rayY), rayZ] : undefined, rise);

    if (backdrop.ground && rayY < 1e-9 && depth > 0) {
      const tiles = 1 / backdrop.mottleSpan;
      const step = ((perspective ? z : 1) / focal[0]) * tiles;
      placeNoise(
        at,
        (eye[0] + down[0] * shift + rayX * z) * tiles,
        (eye[2] + down[2] * shift + rayZ * z) * tiles,
        step,
      );
      depths[at + ROW_DEPTH] = depth;
      rows[at + ROW_LIGHT] = groundLight;
      rows[at + ROW_FOG] = fogAt(depth, haze);
      // The pattern fades out where rows are so far apart on the ground that it would shimmer.
      rows[at + ROW_GAIN] = 128 * backdrop.mottle * (1 - smoothstep(0.01, 0.08, step / Math.max(-rayY, 1e-9)));
      continue;
    }

    depths[at + ROW_DEPTH] = NO_GROUND;
    if (!perspective || sky.clouds === 0 || rayY <= 0) continue;
    // Lifting the rays bends the cloud layer down toward the horizon, as the Earth's curve does.
    const tiles = CLOUD_TILES / (rayY + 0.1);
    const gain = CLOUD_GAINS[+(sky.cloudRamp > 0)] * smoothstep(0, 0.12, rise);
    placeNoise(at, rayX * tiles, rayZ * tiles, tiles / focal[0]);
    rows[at + ROW_GAIN] = (1 << GAIN_BITS) * gain;
    rows[at + ROW_FOG] = -gain * cloudLineOf(sky.clouds);
  }
  if (perspective) placeLights(rows, ROW_WORDS, sky, projection);
}

/** The ambient light on level ground whose paint has this share. */
export const levelAmbient = (ambient: number, light: Light): number =>
  (255 * ambient * (light.ambient + packedDot(pack(0, 1, 0), light.sky))) >> LIGHT_BITS;

/** What the sun adds to the ground's light. */
export const groundSunlight = (backdrop: Backdrop, light: Light): number =>
  (255 * backdrop.direct * Math.max(0, packedDot(pack(0, 1, 0), light.sun))) >> LIGHT_BITS;

/** The factor that `fogAt` takes; huge where there is no haze. Air thins with height, so a high eye sees farther. */
export const hazeFactor = (backdrop: Backdrop, projection: Projection): number =>
  projection.perspective
    ? Math.min((backdrop.hazeDistance + 8 * Math.max(projection.eye[1], 0)) / projection.depthScale, 1e30)
    : 1e30;

/** The haze in front of a point: none near the eye, and FULL_FOG at the horizon. */
export const fogAt = (depth: number, haze: number): number =>
  Math.max(0, (((FULL_FOG + CLEAR_FOG) / (1 + depth * haze)) | 0) - CLEAR_FOG);
