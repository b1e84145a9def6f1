// A paint says how a facet takes light, in one 32-bit word:
//
//   bits 31–24   23–16    15–8      7–0
//        shadow bias  direct   ambient   material
//
// `ambient` and `direct` are what full skylight and a square-on sun add, on a ramp that runs from 0 to 255.
// A renderer lights a paint into a *surface*: the same word, with the light that does arrive, and the material's ramp.
// Surface 0 means that nothing was drawn, which is why no mesh uses the sky's ramp.
import { clamp } from '../core/elementary.ts';

export const MATERIAL_MASK = 255;
export const RAMP_MASK = 63;
/** Beside the ramp of a surface that is water, and ripples and reflects. */
export const WATER = 64;
export const AMBIENT_SHIFT = 8;
export const DIRECT_SHIFT = 16;
export const SHADOW_BIAS_SHIFT = 24;
export const DIRECT_MASK = 255 << DIRECT_SHIFT;
export const SHADOW_BIAS_MASK = 255 << SHADOW_BIAS_SHIFT;

/** The top of a ramp, and the most of either light. */
export const FULL_LIGHT = 255;

/** The ramps that every world begins with. */
export const SKY_RAMP = 0;
export const GROUND_RAMP = 1;

/** How land, and all that lies on it, takes light: as shares of the ramp. */
export const LAND_AMBIENT = 0.25;
export const LAND_DIRECT = 0.47;

/** A shadow bias of n lets a caster stand n² × this many metres sunward of a surface without shadowing it. */
export const SHADOW_BIAS_UNIT = 1 / 2048;

const byte = (value: number): number => clamp(value, 0, 255) | 0;

/** The two lights in their places in a word. Each runs from 0 to 255. */
export const lights = (ambient: number, direct: number): number =>
  (ambient << AMBIENT_SHIFT) | (direct << DIRECT_SHIFT);

/** `ambient` and `direct` are shares of the whole ramp. Add a shadow bias with `|`. */
export const paint = (material: number, ambient: number, direct: number): number =>
  material | lights(byte(255 * ambient), byte(255 * direct));

export const shadowBias = (metres: number): number =>
  byte(Math.ceil(Math.sqrt(metres / SHADOW_BIAS_UNIT))) << SHADOW_BIAS_SHIFT;

/** A paint that ignores the sun, `level` of the way up its ramp. */
export const unlit = (material: number, level: number): number => paint(material, level, 0);

export const ambientOf = (word: number): number => (word >> AMBIENT_SHIFT) & 255;
export const directOf = (word: number): number => (word >> DIRECT_SHIFT) & 255;
export const shadowBiasOf = (word: number): number => word >>> SHADOW_BIAS_SHIFT;

/** The same paint, `factor` times as bright. */
export const brightened = (word: number, factor: number): number =>
  (word & (SHADOW_BIAS_MASK | MATERIAL_MASK)) | lights(byte(ambientOf(word) * factor), byte(directOf(word) * factor));

/** A shade is a brightness in whole numbers, which both renderers apply alike. */
export const SHADE_BITS = 8;
export const FULL_SHADE = 1 << SHADE_BITS;

export const shaded = (word: number, shade: number): number =>
  (word & (SHADOW_BIAS_MASK | MATERIAL_MASK)) | lights(dimmed(ambientOf(word), shade), dimmed(directOf(word), shade));

const dimmed = (light: number, shade: number): number => Math.min(Math.imul(light, shade) >> SHADE_BITS, FULL_LIGHT);
