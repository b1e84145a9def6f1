// A skeleton as branches, each a line of rings from where it leaves its mother to a tip, and what a coarseness keeps of them.
import { vec3 } from 'gl-matrix';
import { clamp, mix } from '../core/elementary.ts';
import { read, type Vec3, vector } from '../core/vector.ts';
import { edgeLength, type Skeleton } from '../models/tree/skeleton.ts';

export interface Ring {
  centre: Vec3;
  radius: number;
  /** How far along the branch it is, in edges. */
  place: number;
  /** The coarseness up to which it is kept. */
  weight: number;
}

/** Its edges are `first` and those that follow it in the skeleton, up to a tip. */
export interface Branch {
  first: number;
  mother?: Branch;
  rings: Ring[];
  /** The coarseness up to which it is kept: about the metres from its start to the farthest twig that it bears. */
  weight: number;
}

/** A ring is kept if leaving it out would move the axis, or change the radius, by the coarseness over these. */
const ACUITY = { axis: 16, radius: 50 };
/** The heights, in radii of the foot, of the rings that shape the roots, and how much each stands out. */
const FOOT_RINGS = [
  [0.3, 0.25],
  [0.7, 0.5],
  [1.5, 0.3],
];
const MOST_SIDES = 32;

/** Mothers come before their daughters. Curved branches round each node off, as a branchement's cone does. */
export function branchesOf(skeleton: Skeleton, isCurved: boolean): Branch[] {
  const { parent, end, thickness } = skeleton;
  const reach = new Float32Array(parent.length);
  for (let edge = parent.length - 1; edge > 0; edge--) {
    reach[edge] += edgeLength(skeleton, edge);
    reach[parent[edge]] = Math.max(reach[parent[edge]], reach[edge]);
  }
  const branchOf: Branch[] = [];
  const branches: Branch[] = [];
  for (let first = 1, last = 1; first < parent.length; first = ++last) {
    while (end[last] > last + 1) last++;
    const mother: Branch | undefined = branchOf[parent[first]];
    const weight = mother ? Math.min(reach[first] + 5 * thickness[first], mother.weight) : Infinity;
    const branch = { first, mother, rings: ringsOf(skeleton, first, last, isCurved), weight };
    for (let edge = first; edge <= last; edge++) branchOf[edge] = branch;
    if (reach[first] > 0) branches.push(branch);
  }
  return branches;
}

export const ringsAt = ({ rings }: Branch, coarseness: number): Ring[] =>
  rings.filter(({ weight }) => weight >= coarseness);

export const sidesAt = ({ rings, mother }: Branch, coarseness: number): number =>
  clamp(Math.round((mother ? 18 : 26) * Math.sqrt(rings[0].radius / coarseness)), 3, MOST_SIDES);

/** Of a closed tube: a cap, bands between the rings, and a point. */
export const trianglesAt = (branch: Branch, coarseness: number): number =>
  2 * sidesAt(branch, coarseness) * (ringsAt(branch, coarseness).length - 1) - 2;

function ringsOf({ parent, position, thickness }: Skeleton, first: number, last: number, isCurved: boolean): Ring[] {
  const rings: Ring[] = [];
  const add = (centre: vec3, diameter: number, place: number, weight = 0) =>
    rings.push({ centre: centre as Vec3, radius: diameter / 2, place, weight });
  const nodeAt = (node: number) => read(vector(), position, node);
  const along = (edge: number, share: number) => vec3.lerp(vector(), nodeAt(parent[edge]), nodeAt(edge), share);

  add(along(first, 0), thickness[first === 1 ? 0 : first], 0, Infinity);
  for (const [height, prominence] of first === 1 ? FOOT_RINGS : []) {
    const share = (height * thickness[0]) / 2 / edgeLength({ parent, position }, 1);
    const weight = (ACUITY.radius * prominence * thickness[0]) / 2;
    if (share < 0.5) add(along(1, share), mix(thickness[0], thickness[1], 2 * share), share, weight);
  }
  for (let edge = first; edge < last; edge++) {
    const centre = nodeAt(edge);
    const [before, after] = [along(edge, 0.5), along(edge + 1, 0.5)];
    add(before, thickness[edge], edge - first + 0.5);
    if (isCurved) vec3.lerp(centre, centre, vec3.lerp(vector(), before, after, 0.5), 0.25);
    add(centre, (thickness[edge] + thickness[edge + 1]) / 2, edge - first + 1);
  }
  add(along(last, 0.5), thickness[last], last - first + 0.5);
  add(nodeAt(last), 0, last - first + 1, Infinity);
  weigh(rings);
  return rings;
}

/** Douglas and Peucker's simplification, run to the end, with each ring noting the error that it mended. */
function weigh(rings: Ring[]): void {
  const [chord, offset] = [vector(), vector()];
  const spans = [[0, rings.length - 1, Infinity]];
  for (const [from, to, most] of spans) {
    if (to - from < 2) continue;
    const [start, end] = [rings[from], rings[to]];
    const squaredLength = vec3.squaredLength(vec3.subtract(chord, end.centre, start.centre)) || 1;
    let [worst, error] = [(from + to) >> 1, 0];
    for (let at = from + 1; at < to; at++) {
      const { centre, radius, weight } = rings[at];
      const share = clamp(vec3.dot(vec3.subtract(offset, centre, start.centre), chord) / squaredLength, 0, 1);
      const aside = vec3.length(vec3.scaleAndAdd(offset, offset, chord, -share));
      const own =
        ACUITY.axis * aside + ACUITY.radius * Math.abs(radius - mix(start.radius, end.radius, share)) + weight;
      if (own > error) [worst, error] = [at, own];
    }
    rings[worst].weight = Math.min(error, most);
    spans.push([from, worst, rings[worst].weight], [worst, to, rings[worst].weight]);
  }
}
