// The season, the wind and the years of a whole scene, and how they reach its trees.
import type { WindParams } from '../models/leaf/params.ts';
import type { Assets } from './assets.ts';
import { isRecord, merge } from './merge.ts';
import type { Scene } from './schema.ts';

type Written = Record<string, unknown>;

/** The ground's: the scene's own, or else its first tree's. */
export function climateOf({ season, wind, subject, tree, species = {} }: Scene): { season: number; wind: WindParams } {
  const { foliage } = (subject === 'landscape' && Object.values(species)[0]) || tree;
  return { season: season ?? foliage.season, wind: wind ?? foliage.wind };
}

/** A tree with the scene's season and wind in place of its own, as far as the scene has them. */
export function inClimate<Tree extends object>(
  tree: Tree,
  { season, wind }: { season?: unknown; wind?: unknown },
): Tree {
  const foliage = { season: typeof season === 'number' ? season : undefined, wind: isRecord(wind) ? wind : undefined };
  return foliage.season === undefined && !foliage.wind ? tree : merge(tree, { foliage });
}

/** The base of a scene, with the scene's season and wind given to all the trees that it has. */
export function withClimateOf(own: Written, base: Partial<Scene>): Partial<Scene> {
  const { tree, lineup, species } = base;
  if (own.season === undefined && own.wind === undefined) return base;
  return {
    ...base,
    tree: tree && inClimate(tree, own),
    lineup: lineup?.map((changes) => ('foliage' in changes ? inClimate(changes, own) : changes)),
    species: species && Object.fromEntries(Object.entries(species).map(([name, one]) => [name, inClimate(one, own)])),
  };
}

/** A tree that has no season or wind of its own takes the scene's, rather than the defaults. */
export function withTreeInClimate(scene: Written): Written {
  const { tree = {} } = scene;
  const taken = inClimate({}, scene);
  return isRecord(tree) && 'foliage' in taken ? { ...scene, tree: merge(taken, tree) } : scene;
}

/** The years that each of a forest's species takes to grow up. A flat image, or a file not yet read, takes the default. */
export const spansOf = ({ forest, species = {}, tree }: Scene, assets?: Assets): number[] =>
  forest.species.map(
    ({ preset = '', file }) => ((file ? assets?.trees?.get(file)?.section : species[preset]) ?? tree).years,
  );
