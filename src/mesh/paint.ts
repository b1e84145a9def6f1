// A paint says how a facet takes light, in one 32-bit word:
//
//   bits 31–24   23–16    15–8      7           6        5–0
//        leeway  direct   ambient   ONE_SIDED   COMMON   ramp
//
// `ambient` and `direct` are what full skylight and a square-on sun add, on a ramp that runs from 0 to 255.
// A renderer lights a paint into a *surface*: the same word without the flags, holding the light that does arrive.
// Surface 0 means that nothing was drawn, which is why no mesh uses the sky's ramp.
import { clamp } from '../math/elementary.ts';

export const RAMP_MASK = 63;
export const DIRECT_MASK = 0xff0000;
/** On a fork's facet that its sister cone also has (§7.3.5.2). */
export const COMMON = 64;
/** On a line that lies on a face, and is hidden with it. */
export const ONE_SIDED = 128;

/** The ramps that every world begins with. */
export const SKY_RAMP = 0;
export const GROUND_RAMP = 1;

/** A leeway of n lets a caster stand n² × this many metres sunward of a surface without shadowing it. */
export const LEEWAY_UNIT = 1 / 2048;

const byte = (value: number): number => clamp(value, 0, 255) | 0;

/** `ambient` and `direct` are shares of the whole ramp. Add flags and a leeway with `|`. */
export const paint = (ramp: number, ambient: number, direct: number): number =>
  ramp | (byte(255 * ambient) << 8) | (byte(255 * direct) << 16);

export const leeway = (metres: number): number => byte(Math.ceil(Math.sqrt(metres / LEEWAY_UNIT))) << 24;

/** A paint that ignores the sun, `level` of the way up its ramp. */
export const unlit = (ramp: number, level: number): number => paint(ramp, level, 0);

export const ambientOf = (word: number): number => (word >> 8) & 255;
export const directOf = (word: number): number => (word >> 16) & 255;
export const leewayOf = (word: number): number => word >>> 24;

/** The same paint, `factor` times as bright. */
export const brightened = (word: number, factor: number): number =>
  (word & 0xff0000ff) | (byte(ambientOf(word) * factor) << 8) | (byte(directOf(word) * factor) << 16);
