// The vein tree of §7.4.1. Each half of a lobe has its own oblique axes:
//
//        t  /    /   /          s runs along the main vein, and t along the secondary veins. The margin is then the
//          /    /   /  /        graph of a function t(s), which cannot cross itself, and the thesis's affinity is a
//   root  o----+---+--+--> s    mere factor on t.
import { cos, log, pow, radians, sin } from '../../core/elementary.ts';
import { hash, jitter } from '../../core/random.ts';
import type { LeafParams } from './params.ts';

export type Point = [x: number, y: number];
/** A point on a half-lobe's own axes. */
export type Knot = [s: number, t: number];

export interface HalfLobe {
  /** The main vein's angle from the midrib, in radians, positive toward +x. */
  heading: number;
  /** The secondary veins' angle from the midrib. */
  veinHeading: number;
  /** The angle from the main vein to the line that parts this lobe from the next. */
  wedge: number;
  /** The main vein's length. */
  length: number;
  /** The tips of the secondary veins, from the root outward. */
  tips: Knot[];
}

/** The outermost main veins stay this many degrees from the midrib, at most, so that lobes never meet the stalk. */
const WIDEST = 140;

/** The halves of every lobe, from −x round to +x: the left then the right half of each. */
export function growLobes(leaf: LeafParams, seed: number): HalfLobe[] {
  const outermost = (leaf.lobes - 1) / 2;
  const between = radians(Math.min(leaf.lobeAngle, WIDEST / outermost));
  const halves: HalfLobe[] = [];
  for (let lobe = -outermost; lobe <= outermost; lobe++) {
    const key = hash(seed, 100 + lobe);
    const nodes = Math.max(1, Math.round(leaf.nodes * pow(leaf.falloff, Math.abs(lobe))));
    const lengthAt = (depth: number, salt: number) =>
      edgeLength(leaf, depth) * (1 + leaf.jitter * jitter(key, 3 * depth + salt));
    const edges = Array.from({ length: nodes + 1 }, (_, edge) => lengthAt(nodes - edge, 0));
    const heading = lobe * between;
    for (const side of [-1, 1]) {
      let length = 0;
      const tips = edges.slice(0, nodes).map((edge, node): Knot => {
        const run = node === 0 ? edge * leaf.neck : edge;
        length += run;
        const shift = 0.5 * side * leaf.offset * Math.min(run, edges[node + 1]);
        const tapered = pow((node + 1) / nodes, leaf.taper) * pow(1 - node / nodes, leaf.point);
        return [length + shift, leaf.width * tapered * lengthAt(nodes - 1 - node, side < 0 ? 1 : 2)];
      });
      halves.push({
        heading,
        veinHeading: heading + side * radians(leaf.veinAngle),
        wedge: lobe === side * outermost ? radians(175) - Math.abs(heading) : between / 2,
        length: length + edges[nodes],
        tips,
      });
    }
  }
  return halves;
}

/** The thesis's three laws, with B = 1. */
function edgeLength({ lengthLaw, slope }: LeafParams, depth: number): number {
  if (lengthLaw === 'constant') return 1;
  return 1 + slope * (lengthLaw === 'linear' ? depth : log(1 + depth));
}

/** Where a knot lies on the blade, whose root is the origin and whose midrib is +y. */
export const pointAt = ({ heading, veinHeading }: HalfLobe, [s, t]: Knot): Point => [
  s * sin(heading) + t * sin(veinHeading),
  s * cos(heading) + t * cos(veinHeading),
];
