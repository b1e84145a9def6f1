import { mix, smoothstep } from '../../core/elementary.ts';
import { hash, jitter } from '../../core/random.ts';
import { fractalNoise } from './noise.ts';
import type { ForestParams } from './params.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';
import { findSites, type Sites } from './sites.ts';

export interface Forest {
  /** x, y, z of each trunk's foot, on the facets. */
  position: Float32Array;
  /** Per tree: its species' place in the rules' list. */
  kind: Uint8Array;
  /** Per tree: a factor on its species' size. */
  scale: Float32Array;
  /** Per vertex of the relief: from 0 in the open to 1 inside a stand. */
  wooded: Float32Array;
}

/** Plants the best `count` of the sites that the rules allow, so that a larger count only adds trees. */
export function plantForest(relief: Relief, rules: ForestParams, seed: number): Forest {
  const key = hash(seed, 0xf0e57);
  const sites = findSites(relief, rules, key);
  const position = bestOf(sites, rules.count);
  const kind = chooseSpecies(position, relief, rules, hash(key, 1));
  const treeLine = rules.maxAltitude * relief.summit;
  const scale = Float32Array.from(kind, (species, tree) => {
    const stunting = 1 - 0.3 * smoothstep(0.6 * treeLine, treeLine, position[3 * tree + 1]);
    return rules.species[species].scale * stunting * (1 + 0.25 * jitter(placeKey(position, tree), key));
  });
  return { position, kind, scale, wooded: canopy(relief, position, sites.spacing) };
}

/** A tree's identity is where it stands. */
const placeKey = (position: Float32Array, tree: number) => hash(64 * position[3 * tree], 64 * position[3 * tree + 2]);

function bestOf({ position, merit }: Sites, wanted: number): Float32Array {
  const count = Math.min(wanted, merit.length);
  const ranked = merit.toSorted();
  const least = ranked[merit.length - count];
  let ties = ranked.lastIndexOf(least) + 1 - (merit.length - count);
  const best = new Float32Array(3 * count);
  for (let site = 0, at = 0; at < best.length; site++) {
    if (merit[site] < least || (merit[site] === least && ties-- <= 0)) continue;
    for (let axis = 0; axis < 3; axis++) best[at++] = position[3 * site + axis];
  }
  return best;
}

/** Ranks the trees by altitude, blurred by patches and by chance, and deals the ranks out by the species' shares. */
function chooseSpecies(position: Float32Array, relief: Relief, rules: ForestParams, key: number): Uint8Array {
  const patches = fractalNoise(key, 0.09 * relief.width, 2);
  const treeLine = rules.maxAltitude * relief.summit;
  const rank = new Float32Array(position.length / 3).map((_, tree) => {
    const blur =
      0.3 * patches(position[3 * tree], position[3 * tree + 2]) + 0.25 * jitter(placeKey(position, tree), key);
    return mix(blur, position[3 * tree + 1] / treeLine, rules.zoning);
  });
  const ranked = rank.toSorted();
  const total = rules.species.reduce((sum, { share }) => sum + share, 0);
  let dealt = 0;
  const limits = rules.species.map(({ share }) => {
    dealt += share;
    return ranked[Math.round((rank.length * dealt) / total)] ?? Infinity;
  });
  return Uint8Array.from(rank, (value) => limits.findIndex((limit) => value < limit));
}

/** Spreads each tree's share of the ground over the corners of its facet. */
function canopy(relief: Relief, position: Float32Array, spacing: number): Float32Array {
  const probe = new Probe(relief);
  const wooded = new Float32Array(relief.links.length);
  // Crowns overhang their own share, so a stand is closed before every site in it is taken.
  const cover = (1.2 * spacing * spacing * wooded.length) / (relief.width * relief.depth);
  for (let at = 0; at < position.length; at += 3) {
    const { corners, weights } = probe.moveTo(position[at], position[at + 2]);
    for (let i = 0; i < 3; i++) wooded[corners[i]] = Math.min(wooded[corners[i]] + cover * weights[i], 1);
  }
  return wooded;
}
