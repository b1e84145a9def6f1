// Ours: a spray that looks small is one *splat*, a picture of its leaves laid flat on the screen at one depth. It is turned
// and squashed as the spray is, in steps, so that the software can keep the pixels of each step.
import { clamp } from '../core/elementary.ts';
import type { Template } from './template.ts';

export interface Splats {
  /** The organs of the first kind are splats at the levels under this. */
  levels: number;
  /** MASKS pictures of the spray, with more and more leaves. A texel is 0, or a leaf's tone from 1 to TONES. */
  masks: Uint8Array;
  /** How far its leaves go from its middle, along it and across it, as shares of its length. */
  reach: [along: number, across: number];
  /** The square of the share of its size that it keeps when seen edge on. */
  plumpness: number;
}

export const MASKS = 3;
/** In texels, and in lengths of the spray. The side is odd, so that the middle pixel never falls between two texels. */
export const MASK_SIDE = 47;
export const MASK_SPAN = 1.3;
/** The lengths in pixels from which the second mask is used, and the third. */
export const SECOND_MASK_FROM = 8.5;
export const THIRD_MASK_FROM = 12.5;

export const TONES = 3;
/** The shade of the darkest tone, and the step from each to the next. */
export const DARKEST_TONE = 222;
export const TONE_STEP = 34;

/** A splat points one of so many ways, which are evenly spaced around the diamond |x| + |y| = 1. */
export const SPLAT_TURNS = 32;
/** Its length and its width each take one of so many steps. A size's step is its root in pixels, times SPLAT_FINENESS. */
export const SPLAT_SIZES = 16;
export const SPLAT_FINENESS = 2.3;

/** Draws each template face on. */
export function splatsOf(templates: Template[], levels: number, depth: number): Splats {
  const masks = new Uint8Array(MASKS * MASK_SIDE * MASK_SIDE);
  const reach: Splats['reach'] = [0, 0];
  for (const [mask, { vertices, shades, triangles }] of templates.entries()) {
    for (let at = 0; at < triangles.length; at += 3) {
      const corners = Array.from(triangles.subarray(at, at + 3), (v) => [vertices[3 * v + 1] - 0.5, vertices[3 * v]]);
      const tone = Math.round((shades[triangles[at]] - DARKEST_TONE) / TONE_STEP);
      fill(masks.subarray(mask * MASK_SIDE * MASK_SIDE), corners, 1 + clamp(tone, 0, TONES - 1));
      for (const axis of [0, 1]) reach[axis] = Math.max(reach[axis], ...corners.map((one) => Math.abs(one[axis])));
    }
  }
  return { levels, masks, reach, plumpness: 0.01 + 0.07 * depth };
}

/** The corners are along and across the spray, from its middle. A mask's rows run along it, and its border stays empty. */
function fill(mask: Uint8Array, corners: number[][], tone: number): void {
  const [xs, ys] = [0, 1].map((axis) => corners.map((one) => (one[axis] / MASK_SPAN + 0.5) * MASK_SIDE - 0.5));
  const side = (from: number, to: number, x: number, y: number) =>
    (xs[to] - xs[from]) * (y - ys[from]) > (ys[to] - ys[from]) * (x - xs[from]);
  const [left, top] = [xs, ys].map((all) => Math.max(Math.ceil(Math.min(...all)), 1));
  const [right, bottom] = [xs, ys].map((all) => Math.min(Math.max(...all), MASK_SIDE - 2));
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const first = side(0, 1, x, y);
      if (first === side(1, 2, x, y) && first === side(2, 0, x, y)) mask[y * MASK_SIDE + x] = tone;
    }
  }
}
