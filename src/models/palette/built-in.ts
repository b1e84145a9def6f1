// The 8514/A shows 256 colours of 6 bits a channel. The thesis does not say how it chose them; this scheme is ours.
import { cluster, type Weighted } from './cluster.ts';
import { type Lab, nearest, type Rgb, sixBits, squaredDistance, toLab } from './colour.ts';
import { inWater } from './overlays.ts';
import { type Row, SAMPLE_STEP, type Stop } from './rows.ts';
import { LEVELS, type Ramp, TINTS } from './shading.ts';

/** Ripples hide much of a reflection's error. */
const REFLECTED_WEIGHT = 0.3;

/** A colour that the scene wants, and how badly. */
interface Wish extends Weighted {
  /** Its offset in `Shading.ideal`. */
  at: number;
  /** For a colour that is seen in the water: which of the reflection's tints it has, from 1. Otherwise 0. */
  tint: number;
}

/** What one entry stands for. Its colour is their mean, so it can follow them from one hour to the next. */
export type Recipe = Pick<Wish, 'at' | 'tint' | 'weight'>[];

/**
 * Up to `count` entries for these rows, ramp by ramp and dark to light. All rows are clustered together, so ramps that
 * meet (in the haze, in deep shadow) share their entries. With the colour of some `water`, their reflections count too.
 */
export function chooseEntries(ramps: Ramp[], rows: Row[], ideal: Uint8Array, count: number, water?: Rgb): Recipe[] {
  const wishes = wishesOf(ramps, rows);
  const entries = cluster(water ? [...wishes, ...reflected(wishes, ideal, water)] : wishes, count)
    .map(({ members, mean }) => ({ members, row: owner(members), lightness: mean.l }))
    .sort((p, q) => p.row - q.row || p.lightness - q.lightness);
  return [...new Map(entries.map(({ members }) => [colourOf(members, ideal, water).join(), members])).values()];
}

export function colourOf(recipe: Recipe, ideal: Uint8Array, water?: Rgb): Rgb {
  let [total, red, green, blue] = [0, 0, 0, 0];
  for (const { weight, at, tint } of recipe) {
    const own = tint > 0 && water ? inWater(ideal.subarray(at, at + 3), water, tint - 1) : undefined;
    total += weight;
    red += weight * (own ? own[0] : ideal[at]);
    green += weight * (own ? own[1] : ideal[at + 1]);
    blue += weight * (own ? own[2] : ideal[at + 2]);
  }
  return [sixBits(red / total), sixBits(green / total), sixBits(blue / total)];
}

/** The entries nearest to a row's samples, each at the level where the row passes it. */
export function nearestStops({ samples }: Row, entries: Lab[]): Stop[] {
  const stops: Stop[] = [];
  let entry = 0;
  samples.forEach((sample, i) => {
    entry = nearest(sample, entries, entry);
    if (stops.some((stop) => stop.entry === entry)) return;
    stops.push({ entry, level: levelPassing(entries[entry], samples, i) });
  });
  return stops.sort((p, q) => p.level - q.level);
}

function wishesOf(ramps: Ramp[], rows: Row[]): Wish[] {
  const wishes: Wish[] = [];
  for (const { ramp, fog, start, samples } of rows) {
    // On a ramp's sheet of colours, entries gather as the square root of the weight.
    const claim = ramps[ramp].weight ?? 1;
    const weight = (claim * claim + 1e-3) * (fog === 0 ? (ramps[ramp].clearWeight ?? 3) : 1);
    samples.forEach(({ l, a, b }, i) => {
      // Dithering reaches the colours between two entries, but none beyond the last: the ends pull harder.
      const pull = i === 0 || i === samples.length - 1 ? 3 : 1;
      wishes.push({ l, a, b, weight: weight * pull, at: (start + i * SAMPLE_STEP) * 4, tint: 0 });
    });
  }
  return wishes;
}

/** Each wish stands for all the tints in turn, which are close enough to share entries. */
const reflected = (wishes: Wish[], ideal: Uint8Array, water: Rgb): Wish[] =>
  wishes.map(({ at, weight }, i) => ({
    ...toLab(...inWater(ideal.subarray(at, at + 3), water, i % TINTS)),
    weight: REFLECTED_WEIGHT * weight,
    at,
    tint: 1 + (i % TINTS),
  }));

/** The row under which the chart lists a cluster: that of its weightiest wish. */
function owner(wishes: Wish[]): number {
  const { at } = wishes.reduce((best, wish) => (wish.weight > best.weight ? wish : best));
  return Math.floor(at / (LEVELS * 4));
}

/** Projects a colour on the row's tangent at a sample. The answer may lie beyond either end of the row. */
function levelPassing(colour: Lab, samples: Lab[], near: number): number {
  const first = Math.max(near - 2, 0);
  const last = Math.min(near + 2, samples.length - 1);
  const length = squaredDistance(samples[first], samples[last]);
  if (length === 0) return near * SAMPLE_STEP;
  const share = 0.5 + (squaredDistance(colour, samples[first]) - squaredDistance(colour, samples[last])) / (2 * length);
  return (first + share * (last - first)) * SAMPLE_STEP;
}
