// The 8514/A shows 256 colours of 6 bits a channel. The thesis does not say how it chose them; this scheme is ours.
import { cluster, type Weighted } from './cluster.ts';
import { type Lab, type Rgb, squaredDistance } from './colour.ts';
import { type Row, SAMPLE_STEP, type Stop } from './rows.ts';
import { LEVELS, type Ramp } from './shading.ts';

/** A colour that the scene wants, and how badly. */
interface Wish extends Weighted {
  /** Its offset in `Shading.ideal`. */
  at: number;
}

/**
 * Up to `count` colours for these rows, ramp by ramp and dark to light. All rows are clustered together, so ramps that
 * meet (in the haze, in deep shadow) share their entries.
 */
export function chooseColours(ramps: Ramp[], rows: Row[], ideal: Uint8Array, count: number): Rgb[] {
  const entries = cluster(wishesOf(ramps, rows), count)
    .map(({ members, mean }) => ({ rgb: sixBitMean(members, ideal), row: owner(members), lightness: mean.l }))
    .sort((p, q) => p.row - q.row || p.lightness - q.lightness);
  return [...new Map(entries.map(({ rgb }) => [(rgb[0] << 16) | (rgb[1] << 8) | rgb[2], rgb])).values()];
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
    const weight = (claim * claim + 1e-3) * (fog === 0 ? 3 : 1);
    samples.forEach(({ l, a, b }, i) => {
      // Dithering reaches the colours between two entries, but none beyond the last: the ends pull harder.
      const pull = i === 0 || i === samples.length - 1 ? 3 : 1;
      wishes.push({ l, a, b, weight: weight * pull, at: (start + i * SAMPLE_STEP) * 4 });
    });
  }
  return wishes;
}

function sixBitMean(wishes: Wish[], ideal: Uint8Array): Rgb {
  let [total, red, green, blue] = [0, 0, 0, 0];
  for (const { weight, at } of wishes) {
    total += weight;
    red += weight * ideal[at];
    green += weight * ideal[at + 1];
    blue += weight * ideal[at + 2];
  }
  return [sixBits(red / total), sixBits(green / total), sixBits(blue / total)];
}

/** The nearest channel value that the card can show, widened back to 8 bits. */
function sixBits(channel: number): number {
  const narrow = Math.round((channel * 63) / 255);
  return (narrow << 2) | (narrow >> 4);
}

/** The row under which the chart lists a cluster: that of its weightiest wish. */
function owner(wishes: Wish[]): number {
  const { at } = wishes.reduce((best, wish) => (wish.weight > best.weight ? wish : best));
  return Math.floor(at / (LEVELS * 4));
}

function nearest(colour: Lab, entries: Lab[], guess: number): number {
  let best = guess;
  let least = squaredDistance(colour, entries[guess]);
  for (let entry = 0; entry < entries.length; entry++) {
    const lighter = entries[entry].l - colour.l;
    if (lighter * lighter >= least) continue;
    const distance = squaredDistance(colour, entries[entry]);
    if (distance < least) {
      least = distance;
      best = entry;
    }
  }
  return best;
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
