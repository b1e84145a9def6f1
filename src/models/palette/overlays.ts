// Ours: tables from index to index, for what lies over a finished colour: the water's tint, ripples, rain and snow.
//
// What moves does so by colour cycling. Its pixels take their indices from a *run* of PHASES entries, which holds one
// colour of the picture as each phase shows it. Rotating the run moves the effect, and no index changes.
import { mix } from '../../core/elementary.ts';
import { cluster } from './cluster.ts';
import { type Lab, nearest, type Rgb, sixBits, squaredDistance, toLab } from './colour.ts';
import { OVERLAYS, PHASES, TINT_OVERLAY, TINTS } from './shading.ts';

/** Something that moves. */
export interface Effect {
  /** The first of its overlays. */
  overlay: number;
  /** In each phase a colour moves toward `colour` by this share, or away from it if that is negative. */
  colour: Rgb;
  shares: number[];
  /** Steps a second. */
  rate: number;
  /** How many colours of the picture get a run, and how far another may be from one of them and still use its run. */
  runs: number;
  tolerance: number;
  /** The tones that it mostly lies over. They are seen in the water if it has a `tint`. */
  over: number[];
  tint?: number;
}

/** One colour of the picture, under one of the effects. */
export interface Run {
  effect: number;
  entry: number;
}

/** The share of the water's own colour in each tint of a reflection. */
const WATER_SHARES = [0.14, 0.28, 0.43, 0.58];

export const inWater = (colour: ArrayLike<number>, water: Rgb, tint: number): Rgb =>
  water.map((channel, i) => mix(colour[i], channel, WATER_SHARES[tint])) as Rgb;

export const inPhase = (colour: Rgb, effect: Effect, phase: number): Rgb =>
  colour.map((channel, i) => sixBits(mix(channel, effect.colour[i], effect.shares[phase]))) as Rgb;

/** Finds the entries that come nearest to other colours. */
export class Matcher {
  readonly colours: Rgb[];
  readonly entries: Lab[];
  readonly usable: number[];
  private readonly candidates: Lab[];

  constructor(colours: Rgb[], usable: number[]) {
    this.colours = colours;
    this.entries = colours.map((rgb) => toLab(...rgb));
    this.usable = usable;
    this.candidates = usable.map((entry) => this.entries[entry]);
  }

  entryFor(colour: Lab): number {
    return this.usable[nearest(colour, this.candidates)];
  }

  /** Fills in one overlay. */
  map(overlays: Uint8Array, overlay: number, change: (colour: Rgb) => Rgb): void {
    for (const entry of this.usable)
      overlays[256 * overlay + entry] = this.entryFor(toLab(...change(this.colours[entry])));
  }
}

/** Each effect's runs are for the colours that it most often lies over. */
export function chooseRuns(effects: Effect[], matcher: Matcher, ideal: Uint8Array, water?: Rgb): Run[] {
  return effects.flatMap(({ over, tint, runs }, effect) => {
    const seen = over.map((tone) => {
      const own = [...ideal.subarray(4 * tone, 4 * tone + 3)] as Rgb;
      return { ...toLab(...(water && tint !== undefined ? inWater(own, water, tint) : own)), weight: 1 };
    });
    const entries = new Set(cluster(seen, runs).map(({ mean }) => matcher.entryFor(mean)));
    return Array.from(entries, (entry) => ({ effect, entry }));
  });
}

/** The runs follow one another from entry `first`. An effect that has none stands still, in the palette's other entries. */
export function overlaysOf(effects: Effect[], runs: Run[], first: number, matcher: Matcher, water?: Rgb): Uint8Array {
  if (!water && effects.length === 0) return new Uint8Array(0);
  const overlays = new Uint8Array(256 * OVERLAYS).map((_, at) => at);
  for (let tint = 0; water && tint < TINTS; tint++)
    matcher.map(overlays, TINT_OVERLAY + tint, (colour) => inWater(colour, water, tint));
  for (const [place, effect] of effects.entries()) {
    const firstRun = runs.findIndex((run) => run.effect === place);
    const own = runs.filter((run) => run.effect === place).map(({ entry }) => matcher.entries[entry]);
    for (let phase = 0; phase < PHASES; phase++) {
      if (effect.shares[phase] !== 0 && own.length === 0)
        matcher.map(overlays, effect.overlay + phase, (colour) => inPhase(colour, effect, phase));
    }
    for (const entry of own.length > 0 ? matcher.usable : []) {
      const colour = matcher.entries[entry];
      const run = nearest(colour, own);
      if (squaredDistance(colour, own[run]) > effect.tolerance * effect.tolerance) continue;
      for (let phase = 0; phase < PHASES; phase++)
        overlays[256 * (effect.overlay + phase) + entry] = first + PHASES * (firstRun + run) + phase;
    }
  }
  return overlays;
}
