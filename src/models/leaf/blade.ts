import earcut from 'earcut';
import { clamp, pow } from '../../core/elementary.ts';
import { growLobes, type HalfLobe, type Knot, type Point, pointAt } from './lobes.ts';
import { shrink, traceMargins, widthAt } from './margin.ts';
import type { LeafParams } from './params.ts';
import { areaOf, hexagon, kite, simplify } from './simplify.ts';

/** The reference leaf, flat. The stalk's foot is the origin, the midrib runs along +y, and the whole length is 1. */
export interface Blade {
  /** x, y per point. The margin comes first, in order. */
  points: Float32Array;
  /** Three points per triangle. No two triangles overlap. */
  triangles: Uint32Array;
  /** Per triangle, from 0 in the innermost zone of the gradient to 1 in the outermost; 0.5 without a gradient. */
  zone: Float32Array;
  /** x0, y0, x1, y1 per stretch of vein or stalk. */
  veins: Float32Array;
}

/**
 * 0: a kite of the same area and length. 1: a hexagon. 2: 8 triangles, or up to 13 for many lobes. 3: the margin, within
 * 48 triangles. 4: gradient zones, stalk and main veins as well. 5: a finer margin and every vein.
 */
export type BladeDetail = 0 | 1 | 2 | 3 | 4 | 5;

const SIDES_PER_CUBIC = [1, 1, 1, 3, 3, 8];
/** A sketch takes three corners a lobe, within these bounds. */
const CORNERS = { fewest: 10, sketch: 15, margin: 50 };

/** Builds the leaf of §7.4.1. */
export function buildBlade(leaf: LeafParams, seed: number, detail: BladeDetail): Blade {
  const halves = growLobes(leaf, seed);
  const margins = traceMargins(halves, leaf, SIDES_PER_CUBIC[detail]);
  const rings = [outline(halves, margins)];
  if (detail === 0) rings[0] = kite(rings[0]);
  else if (detail === 1) rings[0] = hexagon(rings[0]);
  else if (detail === 2) rings[0] = sketch(leaf, seed, rings[0]);
  else if (detail === 3) rings[0] = simplify(rings[0], Math.min(CORNERS.margin, Math.ceil(0.6 * rings[0].length) + 3));
  else {
    const [homothety, affinity] = [leaf.homothety, leaf.affinity].map((whole) => pow(whole, 1 / (leaf.zones - 1 || 1)));
    for (let zone = margins; rings.length < leaf.zones; ) {
      zone = zone.map((margin) => shrink(margin, homothety, affinity));
      rings.push(outline(halves, zone));
    }
  }

  const scale = (1 - leaf.stalk) / Math.max(...outline(halves, margins).map(([, y]) => y));
  const onStalk = (points: Point[]) => points.flatMap(([x, y]) => [x * scale, leaf.stalk + y * scale]);
  const veins = detail < 4 ? [] : [0, 0, 0, leaf.stalk, ...onStalk(traceVeins(halves, margins, detail === 5))];
  return { points: Float32Array.from(onStalk(rings.flat())), ...fillZones(rings), veins: Float32Array.from(veins) };
}

/** A few corners cannot show notches or needles: fill the notches halfway, and fall back on the kite for needles. */
function sketch(leaf: LeafParams, seed: number, whole: Point[]): Point[] {
  const plain = { ...leaf, notch: 0, width: leaf.width * (1 - leaf.notch / 2) };
  const halves = growLobes(plain, seed);
  const corners = simplify(
    outline(halves, traceMargins(halves, plain, 1)),
    clamp(3 * leaf.lobes, CORNERS.fewest, CORNERS.sketch),
  );
  return Math.abs(areaOf(corners) / areaOf(whole) - 1) < 0.3 ? corners : kite(whole);
}

/** Joins the half-lobes' margins into one polygon that starts at the root, giving shared points once. */
function outline(halves: HalfLobe[], margins: Knot[][]): Point[] {
  return margins.flatMap((margin, index) =>
    (index % 2 ? margin.toReversed() : margin).slice(0, -1).map((knot) => pointAt(halves[index], knot)),
  );
}

/** Triangulates the band between each ring and the next, and the inside of the last. All rings meet at the root. */
function fillZones(rings: Point[][]): Pick<Blade, 'triangles' | 'zone'> {
  const points = rings.flat();
  const triangles: number[] = [];
  const zone: number[] = [];
  let first = 0;
  for (const [index, ring] of rings.entries()) {
    const band = ring.map((_, corner) => first + corner);
    first += ring.length;
    const inner = rings[index + 1]?.map((_, corner) => first + corner);
    if (inner) band.push(inner[0], ...inner.slice(1).reverse());
    const corners = earcut(band.flatMap((point) => points[point]));
    triangles.push(...corners.map((corner) => band[corner]));
    const shade = rings.length > 1 ? 1 - index / (rings.length - 1) : 0.5;
    zone.push(...new Array<number>(corners.length / 3).fill(shade));
  }
  return { triangles: Uint32Array.from(triangles), zone: Float32Array.from(zone) };
}

/** Both ends of each vein, which stops just short of the margin. */
function traceVeins(halves: HalfLobe[], margins: Knot[][], secondary: boolean): Point[] {
  return halves.flatMap((half, index) => {
    const margin = margins[index];
    const [sinusS, sinusT] = margin[0];
    const knots: Knot[] = [];
    if (index % 2) knots.push([0, 0], [0.96 * half.length, 0]);
    for (const [s] of secondary ? half.tips : []) {
      knots.push([s, 0], [s, 0.88 * (s <= sinusS ? (s * sinusT) / sinusS : widthAt(margin, s))]);
    }
    return knots.map((knot) => pointAt(half, knot));
  });
}
