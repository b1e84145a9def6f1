/** Levels of light on a ramp, from darkest to brightest. */
export const LEVELS = 64;
/** Shifted down by this, a light from 0 to 255 is a level. */
export const LEVEL_SHIFT = 2;
/** Steps from a ramp's own colour (0) to its fog: haze over the land, cloud over the sky. */
export const FOG_STEPS = 8;
/** Cells of the 4×4 ordered-dither pattern. A pixel's cell is its threshold in the Bayer matrix, 0 to 15. */
export const CELLS = 16;
export const MAX_RAMPS = 64;

/** A reflection has one of so many tints of the water's own colour. */
export const TINTS = 4;
/** The entries in a run that is rotated. */
export const PHASES = 6;
/** The overlays. TINTS begin at the first of these, and PHASES at each of the others. */
export const TINT_OVERLAY = 0;
export const RIPPLE_OVERLAY = TINT_OVERLAY + TINTS;
export const FOAM_OVERLAY = RIPPLE_OVERLAY + PHASES;
export const FALL_OVERLAY = FOAM_OVERLAY + PHASES;
export const STAR_OVERLAY = FALL_OVERLAY + PHASES;
export const OVERLAYS = STAR_OVERLAY + PHASES;

/** Entries `first` to `last` of a palette, whose colours all move up by one entry, and round, `rate` times a second. */
export interface ColourCycle {
  first: number;
  last: number;
  rate: number;
}

/** A ramp, a fog step and a level as one number. `light` runs from 0 to 255. */
export const toneOf = (ramp: number, fogStep: number, light: number): number =>
  (ramp * FOG_STEPS + fogStep) * LEVELS + (light >> LEVEL_SHIFT);

/** Where the shade table holds a pixel's index. `light` runs from 0 to 255. */
export const placeInTable = (ramp: number, fogStep: number, light: number, cell: number): number =>
  toneOf(ramp, fogStep, light) * CELLS + cell;

/** The colours that one kind of surface goes through as its light changes. */
export interface Ramp {
  /** How a scene names it: "bark", "leaf-2", "snow". */
  name: string;
  /** `#rrggbb` stops, evenly spread from level 0 to the last level. */
  colours: string[];
  /**
   * What the ramp fades to: the first at fog step FOG_STEPS − `fog.length`, then one a step. Each is a colour, or stops as
   * in `colours`. Absent: no fading.
   */
  fog?: (string | string[])[];
  /** The colour that it starts to fade toward, if that is not its fog's. */
  nearFog?: string;
  /** How many times the claim of one of its faded rows its first has; 3 by default. */
  clearWeight?: number;
  /** Its claim on the palette, relative to 1. */
  weight?: number;
}

/** A palette, and the shade table that turns light into one of its indices. */
export interface Shading {
  /** Red, green and blue per entry, 8 bits each; 256 entries at most. */
  palette: Uint8Array;
  transparentIndex?: number;
  /** The palette index at `((ramp * FOG_STEPS + fog) * LEVELS + level) * CELLS + cell`. */
  table: Uint8Array;
  /** The colour wanted at `(ramp * FOG_STEPS + fog) * LEVELS + level` before quantising, as RGBA bytes. */
  ideal: Uint8Array;
  /** The ramps' names. */
  ramps: string[];
  /** From index to index, 256 for each overlay. Empty if the scene has no use for any. */
  overlays: Uint8Array;
  cycles: ColourCycle[];
}
