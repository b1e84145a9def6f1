import { mix, smoothstep } from '../../core/elementary.ts';
import { hash, jitter } from '../../core/random.ts';
import { fractalNoise } from './noise.ts';
import type { ForestParams } from './params.ts';
import { patchStand, type Stand } from './patches.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';
import { findSites, type Sites } from './sites.ts';

/** Each trunk's foot is on the facets. */
export interface Forest extends Stand {
  /** Per tree: its species' place in the rules' list. */
  kind: Uint8Array;
  /** Per tree: a factor on its species' size. */
  scale: Float32Array;
  /** Per tree, while the forest grows: from sapling (0) to adult (1). */
  age?: Float32Array;
  /** Metres between neighbours in a stand. */
  spacing: number;
  /** Per vertex of the relief: from 0 in the open to 1 inside a stand. */
  wooded: Float32Array;
}

/** Plants the best `count` of the sites that the rules allow, so that a larger count only adds trees. */
export function plantForest(relief: Relief, rules: ForestParams, seed: number): Forest {
  const key = hash(seed, 0xf0e57);
  const sites = findSites(relief, rules, key);
  const { spacing } = sites;
  const best = bestOf(sites, rules.count);
  const { position, lateness } = patchStand(best, relief, rules.patches, spacing, key);
  const kind = chooseSpecies(position, best.position, relief, rules, hash(key, 1));
  const treeLine = rules.maxAltitude * relief.summit;
  const scale = Float32Array.from(kind, (species, tree) => {
    const stunting = 1 - 0.3 * smoothstep(0.6 * treeLine, treeLine, position[3 * tree + 1]);
    return rules.species[species].scale * stunting * (1 + 0.25 * jitter(placeKey(position, tree), key));
  });
  return { position, lateness, kind, scale, spacing, wooded: canopy(relief, position, spacing) };
}

/** A tree's identity is where it stands. */
export const placeKey = (position: Float32Array, tree: number) =>
  hash(64 * position[3 * tree], 64 * position[3 * tree + 2]);

function bestOf({ position, merit }: Sites, wanted: number): Stand {
  const count = Math.min(wanted, merit.length);
  const ranked = merit.toSorted();
  const least = ranked[merit.length - count];
  let ties = ranked.lastIndexOf(least) + 1 - (merit.length - count);
  const best = new Float32Array(3 * count);
  const lateness = new Float32Array(count);
  const middle = ranked[merit.length - 1 - (count >> 1)];
  for (let site = 0, at = 0; at < best.length; site++) {
    if (merit[site] < least || (merit[site] === least && ties-- <= 0)) continue;
    // The tree of median merit comes halfway.
    lateness[at / 3] = (middle - least) / (merit[site] + middle - 2 * least || 1);
    for (let axis = 0; axis < 3; axis++) best[at++] = position[3 * site + axis];
  }
  return { position: best, lateness };
}

/**
 * Ranks the trees by altitude, blurred by patches and by chance, and deals the ranks out by the species' shares. The
 * shares hold among the trees that the rules planted, so that clearing some changes none of the others.
 */
function chooseSpecies(
  position: Float32Array,
  planted: Float32Array,
  relief: Relief,
  rules: ForestParams,
  key: number,
): Uint8Array {
  const patches = fractalNoise(key, 0.09 * relief.width, 2);
  const treeLine = rules.maxAltitude * relief.summit;
  const ranksOf = (feet: Float32Array) =>
    new Float32Array(feet.length / 3).map((_, tree) => {
      const blur = 0.3 * patches(feet[3 * tree], feet[3 * tree + 2]) + 0.25 * jitter(placeKey(feet, tree), key);
      return mix(blur, feet[3 * tree + 1] / (treeLine || 1), rules.zoning);
    });
  const rank = ranksOf(position);
  const ranked = (planted === position || planted.length === 0 ? rank : ranksOf(planted)).toSorted();
  const total = rules.species.reduce((sum, { share }) => sum + share, 0);
  let dealt = 0;
  const limits = rules.species.map(({ share }) => {
    dealt += share;
    return ranked[Math.round((ranked.length * dealt) / total)] ?? Infinity;
  });
  return Uint8Array.from(rank, (value) => limits.findIndex((limit) => value < limit));
}

/** Spreads each tree's share of the ground over the corners of its facet. */
export function canopy(relief: Relief, position: Float32Array, spacing: number, age?: Float32Array): Float32Array {
  const probe = new Probe(relief);
  const wooded = new Float32Array(relief.links.length);
  // Crowns overhang their own share, so a stand is closed before every site in it is taken.
  const cover = (1.2 * spacing * spacing * wooded.length) / (relief.width * relief.depth);
  for (let at = 0; at < position.length; at += 3) {
    const { corners, weights } = probe.moveTo(position[at], position[at + 2]);
    const own = age ? cover * age[at / 3] : cover;
    for (let i = 0; i < 3; i++) wooded[corners[i]] = Math.min(wooded[corners[i]] + own * weights[i], 1);
  }
  return wooded;
}
