// The law of §7.4.2: how many leaves each edge bears depends on its order.
import { mix } from '../../core/elementary.ts';
import { requireAtMost } from '../../core/input-error.ts';
import { hash, jitter, random } from '../../core/random.ts';
import { edgeLength, type Skeleton } from '../tree/skeleton.ts';
import { atOrder } from '../tree/topology.ts';
import type { FoliageParams } from './params.ts';
import { sizeInSeason } from './season.ts';
import { sprayLength } from './spray.ts';

export const MAX_LEAVES = 4_000_000;
const SALT = { foliage: 20, rounding: -1, tone: -2 };
/** A blade's area over its length squared, near enough for shade. */
const BLADE_AREA = 0.35;
/** How far the tone may drift along one edge. A walk down the tree makes neighbours alike, and clumps differ. */
const TONE_DRIFT = 0.16;

/** What each edge hands to its leaves. */
export interface Shoots {
  key: Int32Array;
  /** How many there are. A small fraction is a leaf that is still unfolding. */
  leaves: Float32Array;
  /** Their area, in square metres. */
  area: Float32Array;
  /** Picks their colour. */
  tone: Float32Array;
  /** The farthest that the wood goes on from the edge's end, in metres. */
  beyond: Float32Array;
  /** No fewer than all the leaves. */
  most: number;
}

export const requireFewLeaves = (count: number): void =>
  requireAtMost(MAX_LEAVES, count, 'leaves', 'Lower the density of the foliage, or grow a smaller tree.');

export function planShoots(skeleton: Skeleton, params: FoliageParams, seed: number): Shoots {
  const { parent } = skeleton;
  const stages = skeleton.maturity ?? skeleton.order;
  const key = new Int32Array(parent.length);
  const [leaves, area, tone, beyond] = Array.from({ length: 4 }, () => new Float32Array(parent.length));
  const density = Float64Array.from({ length: skeleton.order[0] + 3 }, (_, k) => k && atOrder(params.density, k));
  const size = sprayLength(params) * sizeInSeason(params, 0.5);
  const foliageKey = hash(seed, SALT.foliage);
  for (let node = 1; node < parent.length; node++) {
    key[node] = hash(skeleton.key[node], foliageKey);
    tone[node] = tone[parent[node]] + TONE_DRIFT * jitter(key[node], SALT.tone);
  }

  let most = 0;
  for (let node = parent.length - 1; node > 0; node--) {
    const length = edgeLength(skeleton, node);
    beyond[parent[node]] = Math.max(beyond[parent[node]], beyond[node] + length);
    const order = Math.min(Math.floor(stages[node]), density.length - 2);
    const mean = mix(density[order], density[order + 1], Math.min(1, stages[node] - order));
    if (mean === 0 || length === 0 || skeleton.thickness[node] === 0) continue;
    leaves[node] = mean - 0.75 * random(key[node], SALT.rounding);
    area[node] = mean * BLADE_AREA * size * size;
    most += Math.ceil(leaves[node]);
  }
  requireFewLeaves(most);
  return { key, leaves, area, tone, beyond, most };
}
