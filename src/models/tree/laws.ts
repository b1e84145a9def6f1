// What the geometric laws give each edge before it has a place: its length and its thickness.
import { mix, pow } from '../../core/elementary.ts';
import { jitter } from '../../core/random.ts';
import type { GeometryParams, TreeParams } from './params.ts';
import { atOrder, type Topology } from './topology.ts';

const LENGTH_SALT = 10;
/** The bole is three edges. The lowest holds the root flare: so many diameters long, or this share at most. */
const FLARE = { diameters: 1.1, share: 0.2 };
/** What the trunk keeps of an edge's length between two branches of one whorl. */
const WITHIN_WHORL = 0.15;

export const bolePieces = (geometry: GeometryParams): number => (geometry.bole > 0 ? 3 : 1);

/** Who descends from whom, per node. */
export interface Lineage {
  /** The main daughter, or 0. */
  main: Int32Array;
  /** The other daughter, or 0. */
  side: Int32Array;
  terminals: Int32Array;
}

export function traceLineage({ count, parent }: Topology): Lineage {
  const main = new Int32Array(count);
  const side = new Int32Array(count);
  const terminals = new Int32Array(count);
  for (let node = count - 1; node > 0; node--) {
    const mother = parent[node];
    side[mother] = main[mother];
    main[mother] = node;
    terminals[node] ||= 1;
    terminals[mother] += terminals[node];
  }
  return { main, side, terminals };
}

/** The paper's laws, for orders 0 to `highest`. */
function lawByOrder(law: GeometryParams['lengthLaw'], growth: number, highest: number): number[] {
  const exponent = law === 'linear' ? 1 : law === 'quadratic' ? 2 : growth;
  return Array.from({ length: highest + 1 }, (_, k) => (law === 'exponential' ? pow(growth, k) : pow(k, exponent)));
}

/** Per edge, in metres. */
export interface Lengths {
  length: Float64Array;
  /** From the edge's start to the tip of its line of main daughters. */
  toTip: Float64Array;
}

/** Scales the length law so that the trunk's line, were it straight, would be as long as the tree is high. */
export function measureLengths(tree: Topology, { main, side }: Lineage, params: TreeParams): Lengths {
  const { geometry, height, diameter } = params;
  const { count, order, key, pieces, boleTop } = tree;
  const law = lawByOrder(geometry.lengthLaw, geometry.lengthGrowth, order[1]).map((length, k) =>
    k === 0 ? 0 : length * atOrder(geometry.lengths, k),
  );
  const length = new Float64Array(count);
  for (let first = 1; first < count; first += pieces[first]) {
    const piece = (law[order[first]] * (1 + geometry.lengthJitter * jitter(key[first], LENGTH_SALT))) / pieces[first];
    for (let node = first; node < first + pieces[first]; node++) length[node] = piece;
  }

  let trunk = 0;
  for (let node = main[boleTop], branches = 1; node > 0; node = main[node]) {
    if (order[node] === order[1]) {
      length[node] *= branches % geometry.whorl ? WITHIN_WHORL : mix(geometry.whorl, 1, WITHIN_WHORL);
    }
    if (side[node]) branches++;
    trunk += length[node];
  }
  const bole = trunk === 0 ? 1 : geometry.bole || length[1] / (length[1] + trunk);
  const unit = (height * (1 - bole)) / (trunk || 1);
  const flared = Math.min(FLARE.share, (FLARE.diameters * diameter) / (height * bole));
  const boleShares = boleTop > 1 ? [flared, 0.4 * (1 - flared), 0.6 * (1 - flared)] : [1];

  const toTip = new Float64Array(count);
  for (let node = count - 1; node > 0; node--) {
    length[node] = node > boleTop ? length[node] * unit : height * bole * boleShares[node - 1];
    toTip[node] = length[node] + toTip[main[node]];
  }
  return { length, toTip };
}

/** Each edge's diameter in metres, and the foot's in entry 0. */
export function measureThicknesses(tree: Topology, { terminals }: Lineage, { geometry, diameter }: TreeParams) {
  const { thicknessLaw, thicknessGrowth, slenderness, flare } = geometry;
  const leonardo = thicknessLaw === 'leonardo';
  const size = leonardo ? terminals : tree.order;
  // Under Leonardo's rule the table fills as sizes turn up: few of them do, and a power is costly.
  const law = leonardo ? new Float64Array(size[1] + 1) : lawByOrder(thicknessLaw, thicknessGrowth, size[1]);
  const thickness = new Float32Array(tree.count);
  for (let node = 1; node < tree.count; node++) {
    law[size[node]] ||= pow(size[node], 1 / thicknessGrowth) * Math.sqrt(size[node] / (size[node] + slenderness));
    thickness[node] = (diameter * law[size[node]]) / law[size[1]];
  }
  thickness[0] = diameter * flare;
  if (tree.boleTop > 1) {
    thickness[1] *= mix(1, flare, 0.3);
    thickness[2] *= mix(1, flare, 0.06);
  }
  return thickness;
}
