// Fits ramps to a palette that was made for something else. The nearest entry to each colour would give grey leaves
// and flat shapes, so each row is fitted as a whole: one path through the palette, from dark to light.
import { mix } from '../../core/elementary.ts';
import { chroma, type Lab } from './colour.ts';
import { type Row, SAMPLE_STEP, type Stop } from './rows.ts';

/** The samples between which most pixels lie, from shade to full sun, and the one that best shows what a row is. */
const SHADED = 5;
const SUNLIT = 17;
const TYPICAL = 12;
/**
 * What it costs to keep the same entry at these samples, per squared rise of lightness around them: out of the deepest
 * shadow, from shade to light, and into the highlight. It gives leaves four tones from a palette with two greens.
 */
const FLATNESS: Record<number, number> = { 2: 12, 9: 12, 19: 9 };
/** What a change of entry costs, so that an entry does not appear for a sample or two. */
const STEP_COST = 0.002;
/** What it costs per change of tint, so that no grey turns up between two browns. */
const SWERVE = 0.3;
/** How many colours a path may choose from. */
const SHORTLIST = 24;
/** The most that it costs, per sample, to take an entry that already stands for another tint. */
const BORROWING_COST = 0.012;

/** The stops of each row. `usable` lists the entries that may be taken; earlier ramps have first pick. */
export function fitRows(rows: Row[], entries: Lab[], usable: number[]): Stop[][] {
  const order = usable.toSorted((p, q) => entries[p].l - entries[q].l);
  const colours = order.map((entry) => entries[entry]);
  const boldness = Math.min(1, 32 / colours.length);
  const meanings: (Lab | undefined)[] = colours.map(() => undefined);
  return rows.map(({ samples, fog }) => {
    const tint = samples[TYPICAL];
    const borrowing = meanings.map((other) => (other ? Math.min(squaredTintGap(tint, other), BORROWING_COST) : 0));
    const falling = samples[0].l > samples[samples.length - 1].l;
    const upward = <T>(list: T[]) => (falling ? list.toReversed() : list);
    const path = upward(cheapestPath(upward(emboldened(samples, boldness)), colours, borrowing));
    if (fog === 0) for (const rank of path.slice(SHADED, SUNLIT + 1)) meanings[rank] ??= tint;
    return [...new Set(path)].map((rank) => ({
      entry: order[rank],
      level: mix(path.indexOf(rank), path.lastIndexOf(rank), 0.5) * SAMPLE_STEP,
    }));
  });
}

/**
 * Small palettes are bolder than nature. This lightens and enriches a row to meet them, and pulls its duller samples
 * toward its own tint, so that shadows and lights stay in its family.
 */
function emboldened(samples: Lab[], boldness: number): Lab[] {
  const own = samples[TYPICAL];
  const gain = 1 + 0.35 * boldness;
  return samples.map((sample) => {
    const pull = chroma(sample) < chroma(own) ? 0.25 * boldness : 0;
    return {
      l: mix(sample.l, 1, 0.1 * boldness),
      a: gain * mix(sample.a, own.a, pull),
      b: gain * mix(sample.b, own.b, pull),
    };
  });
}

/** For each sample one of the colours, which run from dark to light, never going back (Viterbi's algorithm). */
function cheapestPath(samples: Lab[], colours: Lab[], borrowing: number[]): number[] {
  const mismatches = samples.map((sample) => colours.map((colour, rank) => mismatch(sample, colour) + borrowing[rank]));
  const ranks = shortlist(mismatches);
  const stepCosts = ranks.map((to) =>
    ranks.map((from) => STEP_COST + SWERVE * Math.sqrt(squaredTintGap(colours[from], colours[to]))),
  );
  const costs = new Float64Array(ranks.length);
  const cameFrom = samples.map((_, i) => {
    const rise = samples[Math.min(i + 4, samples.length - 1)].l - samples[Math.max(i - 4, 0)].l;
    const flatness = (FLATNESS[i] ?? 0) * rise * rise;
    const sources = new Uint8Array(ranks.length);
    // From the lightest down, so that darker colours still hold their costs of the sample before.
    for (let to = ranks.length - 1; to >= 0; to--) {
      let least = costs[to] + flatness;
      sources[to] = to;
      for (let from = 0; from < to; from++) {
        const cost = costs[from] + stepCosts[to][from];
        if (cost >= least) continue;
        least = cost;
        sources[to] = from;
      }
      costs[to] = least + mismatches[i][ranks[to]];
    }
    return sources;
  });
  const path = [costs.indexOf(Math.min(...costs))];
  for (let i = samples.length - 1; i > 0; i--) path.unshift(cameFrom[i][path[0]]);
  return path.map((place) => ranks[place]);
}

/** The colours that come closest to being the best for some sample, in their own order. */
function shortlist(mismatches: number[][]): number[] {
  const regrets = mismatches[0].map(() => Infinity);
  for (const row of mismatches) {
    const best = Math.min(...row);
    for (let rank = 0; rank < row.length; rank++) regrets[rank] = Math.min(regrets[rank], row[rank] - best);
  }
  return [...regrets.keys()]
    .sort((p, q) => regrets[p] - regrets[q])
    .slice(0, SHORTLIST)
    .sort((p, q) => p - q);
}

const squaredTintGap = (p: Lab, q: Lab): number => (p.a - q.a) * (p.a - q.a) + (p.b - q.b) * (p.b - q.b);

/** How badly a colour stands in for the one wanted. A leaf may come out too green, but hardly grey or brown. */
function mismatch(wanted: Lab, colour: Lab): number {
  const lighter = colour.l - wanted.l;
  const saturation = chroma(wanted) + 1e-6;
  const along = (colour.a * wanted.a + colour.b * wanted.b) / saturation;
  const across = (colour.a * wanted.b - colour.b * wanted.a) / saturation;
  // Less chroma is asked of a darker colour, so black serves as anything's shadow.
  const richer = along - saturation * Math.min((colour.l + 0.05) / (wanted.l + 0.05), 1.5);
  // Excess is forgiven only in a hue that is clearly wanted: grey rock must not turn blue.
  const excess = 0.3 + 4 / (1 + 2000 * saturation * saturation);
  return 1.3 * lighter * lighter + (richer > 0 ? excess : 8) * richer * richer + 8 * across * across;
}
