// The templates of a tree's foliage, from the plainest stand-in to leaves with every vein (§7.4).
import { type Blade, type BladeDetail, buildBlade } from '../models/leaf/blade.ts';
import type { LeafParams } from '../models/leaf/params.ts';
import { layOutSpray, type SprayLeaf } from '../models/leaf/spray.ts';
import { TWIG_SHADE, VEIN_SHADE, zoneShade } from './look.ts';
import { type Template, TemplateBuilder } from './template.ts';

/** What all the sprays of a tree look like. */
export interface SprayShape {
  leaf: LeafParams;
  leaves: number;
  /** See `layOutSpray`. */
  depth: number;
  seed: number;
}

export interface SprayLevel {
  /** The length of the spray, in pixels, from which it is used. */
  from: number;
  /** Absent while the leaves are merged. */
  blade?: BladeDetail;
  make(): Template;
}

/** By BladeDetail: the length of a leaf, in pixels, from which it is used. */
const BLADE_FROM = [8, 13, 24, 34, 44, 110];
/** A comb of needles would pass for a broad leaf without its margin. So it gets that sooner, and is a fishbone until then. */
const COMB_FROM = [8, 13, 24, 24, 80, 110];
const COMB_NOTCH = 0.6;
/** Up to this length in pixels, a picture shows a spray as a splat. Its first two masks have at most so many leaves. */
export const SPLAT_UP_TO = 26;
const SPLAT_LEAVES = [4, 7];
/** Where there can be no splat, as in a model, a far spray has so many leaves of one triangle each, from this length. */
const MERGED = [
  [1, 0],
  [2, 11],
  [3, 15.5],
  [5, 18],
  [8, 21.5],
  [13, 26],
];
/** The blade from which a spray shows its twigs. */
const WITH_TWIGS: BladeDetail = 2;

export function sprayLevels({ leaf, leaves, depth, seed }: SprayShape): SprayLevel[] {
  const area = areaOf(leaf, seed);
  const layOut = (count: number) => layOutSpray(count, area, depth, seed);
  const isComb = leaf.notch > COMB_NOTCH;
  const bladeAt = (detail: BladeDetail) =>
    isComb && detail < 2 ? fishboneOf(area, 2 + detail) : buildBlade(leaf, seed, detail);
  const merged = leaves > 1 ? MERGED.filter(([, from]) => from < BLADE_FROM[0] * Math.sqrt(leaves)) : [];
  const levels: SprayLevel[] = [
    ...merged.map(([count, from]) => ({
      from,
      make: () => templateOf(triangleOf(area, count > 3), layOut(count), false),
    })),
    ...(isComb ? COMB_FROM : BLADE_FROM).map((pixels, detail) => ({
      from: pixels * Math.sqrt(leaves),
      blade: detail as BladeDetail,
      make: () => templateOf(bladeAt(detail as BladeDetail), layOut(leaves), leaves > 1 && detail >= WITH_TWIGS),
    })),
  ];
  levels[0].from = 0;
  return levels;
}

/** What each of a splat's masks shows. */
export function splatTemplates({ leaf, leaves, depth, seed }: SprayShape): Template[] {
  const area = areaOf(leaf, seed);
  const blade = leaf.notch > COMB_NOTCH ? fishboneOf(area, 3) : buildBlade(leaf, seed, 1);
  return [...SPLAT_LEAVES, leaves].map((most) =>
    templateOf(blade, layOutSpray(Math.min(most, leaves), area, depth, seed), false),
  );
}

/** Of a blade of length 1. */
function areaOf(leaf: LeafParams, seed: number): number {
  const [, foot, left] = buildBlade(leaf, seed, 0).points;
  return Math.abs(left) * (1 - foot);
}

/** Of a blade's area. Where it stands for many leaves it points at its stalk, or a crown of them would bristle. */
const triangleOf = (area: number, isPointed: boolean): Blade => ({
  points: isPointed
    ? Float32Array.of(-0.85 * area, 0.05, 1.25 * area, 0.3, 0, 1.1)
    : Float32Array.of(0, 0.05, 1.35 * area, 0.72, -1.15 * area, 0.92),
  triangles: Uint32Array.of(0, 1, 2),
  zone: Float32Array.of(0.5),
  veins: new Float32Array(0),
});

/** Of about a blade's area: a spine, and so many pairs of ribs that lean toward its tip. */
function fishboneOf(area: number, pairs: number): Blade {
  const points = [-0.3 * area, 0, 0.3 * area, 0, 0, 1.05];
  for (let pair = 0; pair < pairs; pair++) {
    const [foot, step] = [(0.75 * pair) / pairs, 0.55 / pairs];
    for (const side of [-1, 1]) points.push(0, foot, side * area * (1.8 - foot), foot + 0.25 + step, 0, foot + step);
  }
  return {
    points: Float32Array.from(points),
    triangles: Uint32Array.from({ length: points.length / 2 }, (_, corner) => corner),
    zone: new Float32Array(points.length / 6).fill(0.5),
    veins: new Float32Array(0),
  };
}

function templateOf(blade: Blade, leaves: SprayLeaf[], hasTwigs: boolean): Template {
  const flat = splitByZone(blade);
  const builder = new TemplateBuilder();
  for (const { foot, along, across, tone } of leaves) {
    builder.place(flat, foot, along, across, tone);
    if (hasTwigs) builder.line([0, Math.max(0, foot[1] - Math.abs(foot[0])), 0], foot, TWIG_SHADE);
  }
  if (hasTwigs) builder.line([0, 0, 0], [0, Math.max(...leaves.map(({ foot }) => foot[1])), 0], TWIG_SHADE);
  return builder.finish();
}

function splitByZone({ points, triangles, zone, veins }: Blade): Template {
  const builder = new TemplateBuilder();
  const numbers = new Map<number, number>();
  for (const [corner, point] of triangles.entries()) {
    const shade = zoneShade(zone[Math.floor(corner / 3)]);
    const name = point + shade * points.length;
    const vertex = numbers.get(name) ?? builder.vertex([points[2 * point], points[2 * point + 1], 0], shade);
    numbers.set(name, vertex);
    builder.triangles.push(vertex);
  }
  for (let at = 0; at < veins.length; at += 4) {
    builder.line([veins[at], veins[at + 1], 0], [veins[at + 2], veins[at + 3], 0], VEIN_SHADE);
  }
  return builder.finish();
}
