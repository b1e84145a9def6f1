// The blade's margin and its gradient zones (§7.4.1), as one run of knots per half-lobe, from the root to the tip.
import { mix, sin } from '../../core/elementary.ts';
import type { HalfLobe, Knot } from './lobes.ts';
import type { LeafParams } from './params.ts';

/** Roughly the most points on a curved margin. */
const MOST_POINTS = 400;
/** Lobes are joined up to this share of the shorter one's length at least, so that the blade is one piece. */
const LEAST_JOIN = 0.03;

/** The margin of each half-lobe: the polygon through its veins' tips, or cubics through them of `fineness` sides each. */
export function traceMargins(halves: HalfLobe[], leaf: LeafParams, fineness: number): Knot[][] {
  const polygons = halves.map((half) => polygon(half, leaf.notch));
  const pieces = polygons.flat().length;
  const steps = Math.min(fineness, Math.ceil(MOST_POINTS / pieces));
  const margins = polygons.map((knots) => curve(knots, leaf, steps));

  return margins.map((margin, index) => {
    const half = halves[index];
    const neighbour = index + (index % 2 ? 1 : -1);
    if (!halves[neighbour]) return withinWedge(margin, half, 0);
    const shorter = Math.min(half.length, halves[neighbour].length);
    const overlap = Math.min(lastCrossing(margin, half), lastCrossing(margins[neighbour], halves[neighbour]));
    return withinWedge(margin, half, Math.max(overlap, LEAST_JOIN * shorter));
  });
}

function polygon({ tips, length }: HalfLobe, notch: number): Knot[] {
  const corners: Knot[] = [[0, 0], ...tips, [length, 0]];
  return corners.flatMap(([s, t], index): Knot[] => {
    if (notch === 0 || index < 2) return [[s, t]];
    const [lastS, lastT] = corners[index - 1];
    return [
      [(lastS + s) / 2, ((lastT + t) / 2) * (1 - notch)],
      [s, t],
    ];
  });
}

/**
 * Replaces each side by a cubic. With full smoothing the two tangents at a knot are collinear; `teeth` opens an
 * angle between them (figure 7U).
 */
export function curve(knots: Knot[], { smoothing, teeth, point }: LeafParams, steps: number): Knot[] {
  if (smoothing === 0 && teeth === 0) return knots;
  const slope = (from: number, to: number) => (knots[to][1] - knots[from][1]) / (knots[to][0] - knots[from][0]);
  const last = knots.length - 1;
  const tangent = (knot: number) => {
    if (knot === 0) return 1.5 * slope(0, 1);
    if (knot === last) return (1.5 - Math.min(1, point)) * slope(last - 1, last);
    // The harmonic mean keeps the curve from overshooting its knots.
    const [before, after] = [slope(knot - 1, knot), slope(knot, knot + 1)];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  };
  // A longer tangent at each crest makes it round.
  const handle = (knot: number) => (tangent(knot) === 0 && slope(knot - 1, knot) > 0 ? 0.65 : 1 / 3);

  const points: Knot[] = [knots[0]];
  for (let piece = 0; piece < last; piece++) {
    const [[s0, t0], [s1, t1]] = [knots[piece], knots[piece + 1]];
    const chord = slope(piece, piece + 1);
    const opening = piece === 0 ? 0 : teeth * Math.min(2 * (s1 - s0), t0 + t1);
    const [out, back] = [handle(piece), handle(piece + 1)];
    const leaving = t0 + out * mix(chord, tangent(piece), smoothing) * (s1 - s0) - opening / 3;
    const arriving = t1 - back * mix(chord, tangent(piece + 1), smoothing) * (s1 - s0) - opening / 3;
    for (let step = 1; step < steps; step++) {
      const share = bezier(0, out, 1 - back, 1, step / steps);
      const t = bezier(t0, leaving, arriving, t1, step / steps);
      points.push([mix(s0, s1, share), Math.max(t, 0.1 * mix(t0, t1, share))]);
    }
    points.push([s1, t1]);
  }
  return points;
}

function bezier(a: number, b: number, c: number, d: number, u: number): number {
  const v = 1 - u;
  return v * v * v * a + 3 * u * v * (v * b + u * c) + u * u * u * d;
}

/** The unit vector, on a half-lobe's axes, of the line that parts it from its neighbour. */
function partingLine({ heading, veinHeading, wedge }: HalfLobe): Knot {
  const vein = Math.abs(veinHeading - heading);
  return [sin(vein - wedge) / sin(vein), sin(wedge) / sin(vein)];
}

/** How far from the root a margin last comes back over its parting line; 0 if it never crosses. */
function lastCrossing(margin: Knot[], half: HalfLobe): number {
  const [lineS, lineT] = partingLine(half);
  const beyond = margin.map(([s, t]) => t * lineS - s * lineT);
  const last = beyond.findLastIndex((distance) => distance > 0);
  if (last < 0) return 0;
  return mix(margin[last][1], margin[last + 1][1], beyond[last] / (beyond[last] - beyond[last + 1])) / lineT;
}

/** The part of a margin beyond the sinus, which is `sinus` along the parting line, kept clear of that line. */
function withinWedge(margin: Knot[], half: HalfLobe, sinus: number): Knot[] {
  const [lineS, lineT] = partingLine(half);
  const [startS, startT] = [sinus * lineS, sinus * lineT];
  const limit = (s: number) => (lineS > 0 ? startT + (0.9 * (s - startS) * lineT) / lineS : Infinity);
  const rest = margin.filter(([s]) => s > Math.max(0, startS) + 1e-6);
  return [[startS, startT], ...rest.map(([s, t]): Knot => [s, Math.min(t, limit(s))])];
}

/**
 * The next zone inward: a homothety about the root, then an affinity toward the main vein. It is sampled under the
 * outer zone's own knots and kept below them, so that zones nest even under a deeply cut margin.
 */
export function shrink(margin: Knot[], homothety: number, affinity: number): Knot[] {
  const [startS, startT] = margin[0];
  const tip = homothety * margin[margin.length - 1][0];
  const stations = margin.slice(1).flatMap(([s]) => (s < tip - 1e-6 ? [s] : []));
  if (stations.length === 0 && startT === 0) stations.push(tip / 2);
  const inner = stations.map(
    (s): Knot => [s, Math.min(affinity * homothety * widthAt(margin, s / homothety), 0.9 * widthAt(margin, s))],
  );
  return [[homothety * startS, homothety * startT], ...inner, [tip, 0]];
}

/** A margin's t at a given s. */
export function widthAt(margin: Knot[], s: number): number {
  const after = margin.findIndex(([knotS]) => knotS > s);
  if (after <= 0) return 0;
  const [[s0, t0], [s1, t1]] = [margin[after - 1], margin[after]];
  return mix(t0, t1, (s - s0) / (s1 - s0));
}
