// Which tree stands where: those that the forest's rules plant, then those that the scene lists (§8.3).

import { boxAround } from '../core/box.ts';
import { mix, radians } from '../core/elementary.ts';
import { InputError, requireAtMost } from '../core/input-error.ts';
import { hash } from '../core/random.ts';
import { extensionOf } from '../formats/text.ts';
import { type Forest, plantForest } from '../models/relief/forest.ts';
import type { Relief } from '../models/relief/relief.ts';
import { forestAfter } from '../models/relief/succession.ts';
import { Banks } from '../models/relief/water.ts';
import { type Assets, assetNamed } from '../scene/assets.ts';
import { inClimate, spansOf } from '../scene/climate.ts';
import type { PlacedTree } from '../scene/landscape-params.ts';
import type { Instances } from '../world/scenery.ts';
import type { BuildContext } from './subject.ts';
import { skeletonOf } from './tree.ts';
import type { ModelSource } from './woodland.ts';

/** In metres. */
const PICTURE_HEIGHT = 15;
const MAX_MODELS = 64;

/** A `file` with no `seed` is a flat image. */
type Kind = Pick<PlacedTree, 'preset' | 'file' | 'seed' | 'age'> & { stage?: number };

/** While a forest grows, each of its trees is the nearest of these shares of its full age, scaled to its own. */
const STAGES = [0.1, 0.3, 0.52, 0.76, 1];

/** About how high a tree is at an age, beside the adult. */
const statureAt = (age: number): number => mix(0.35, 1, age) * mix(0.5, 1, age);

/** `top` is the altitude of the highest tree top, and `tallest` a height. */
export function plantingOf(context: BuildContext, relief: Relief) {
  const { scene, cache, assets } = context;
  const { trees: listed, years, variants, images, imageSize, directAbove, ...rules } = scene.forest;
  const grown = cache.run(plantForest, relief, rules, scene.seed);
  const species = rules.species.map((one) => kindOf(one, assets));
  const wild = years === undefined ? grown : cache.run(forestAfter, grown, relief, spansOf(scene, assets), years);
  const kinds = listed.map((tree) => kindOf(tree, assets));
  const { models, prototypeOf } = cache.run(numberKinds, wild, grown, species, variants, kinds);
  const sources = models.map((kind) => sourceOf(context, kind));
  const heights = sources.map((source) => heightOf(context, source));
  const hasSea = scene.relief.surround === 'sea';
  const instances = cache.part(placeTrees, relief, wild, listed, prototypeOf, models, heights, hasSea);
  const names = models.map(({ preset, file }) => preset ?? /([^/\\]+?)(\.\w+)?$/.exec(file ?? '')?.[1] ?? 'tree');
  return {
    sources,
    species: names,
    instances,
    heights,
    wooded: wild.wooded,
    ...cache.run(heightsReached, instances, heights),
  };
}

export type Planting = ReturnType<typeof plantingOf>;

function placeTrees(
  relief: Relief,
  wild: Forest,
  listed: PlacedTree[],
  prototypeOf: Uint16Array,
  models: Kind[],
  heights: number[],
  hasSea: boolean,
): Instances {
  const placements = new Float32Array(4 * prototypeOf.length);
  const rotations = new Float32Array(2 * prototypeOf.length);
  const planted = wild.kind.length;
  for (let tree = 0; tree < planted; tree++) {
    for (let axis = 0; axis < 3; axis++) placements[4 * tree + axis] = wild.position[3 * tree + axis];
    const growth = statureAt(wild.age?.[tree] ?? 1) / statureAt(models[prototypeOf[tree]].stage ?? 1);
    placements[4 * tree + 3] = wild.scale[tree] * growth;
  }
  let banks: Banks | undefined;
  for (const [i, { at, height, turn = 0, lean = 0 }] of listed.entries()) {
    banks ??= new Banks(relief);
    const foot = banks.dryGroundNear(at[0], at[1], hasSea);
    if (!foot) throw new InputError(`forest.trees[${i}] is at [${at.join(', ')}], with no dry ground near it.`);
    placements.set([...foot, height ? height / heights[prototypeOf[planted + i]] : 1], 4 * (planted + i));
    rotations.set([radians(turn), radians(lean)], 2 * (planted + i));
  }
  return { prototypeOf, placements, rotations };
}

function heightsReached({ prototypeOf, placements }: Instances, heights: number[]) {
  let top = 0;
  let tallest = 0;
  for (let tree = 0; tree < prototypeOf.length; tree++) {
    const height = placements[4 * tree + 3] * heights[prototypeOf[tree]];
    top = Math.max(top, placements[4 * tree + 1] + height);
    tallest = Math.max(tallest, height);
  }
  return { top, tallest };
}

/** A skeleton read from a file has a height of its own, unless its section gives one. */
function heightOf({ assets, cache }: BuildContext, source: ModelSource): number {
  if (!('section' in source)) return source.height;
  const { section, seed } = source;
  return section.height ?? cache.run(boxAround, skeletonOf(section, seed, assets, cache).position, 1e-3).max[1];
}

function kindOf({ preset, file, flat, seed, age }: Partial<PlacedTree>, assets?: Assets): Kind {
  if (!file) return { preset, seed, age };
  const tree = flat && assets?.images?.has(file) ? undefined : assets?.trees?.get(file);
  return tree ? { file, seed: seed ?? tree.seed, age } : { file };
}

/**
 * Gives a number to each variant of each kind that is in use, and to each tree one of those numbers. A growing forest has
 * every stage of all the species that it will have, so that the years draw no tree anew.
 */
function numberKinds(wild: Forest, grown: Forest, species: Kind[], variants: number, listed: Kind[]) {
  const models: Kind[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (kind: Kind) => {
    const name = JSON.stringify(kind);
    const known = numbers.get(name);
    if (known !== undefined) return known;
    const adults = [...models, kind].filter(({ stage }) => stage === undefined).length;
    requireAtMost(MAX_MODELS, adults, 'different trees', 'Use fewer species, files, variants, seeds or ages.');
    numbers.set(name, models.length);
    return models.push(kind) - 1;
  };
  // The variants' seeds are fixed, so that a new landscape need not grow and draw them again.
  const variantOf = ({ preset, file, seed }: Kind, variant: number): Kind => {
    if (!file) return { preset, seed: variant + 1 };
    return { file, seed: seed === undefined || isSkeleton(file) ? seed : seed + variant };
  };
  const ofSpecies = species.map((kind, place) =>
    Array.from({ length: grown.kind.includes(place) ? variants : 0 }, (_, variant) => {
      const adult = variantOf(kind, variant);
      const grows = wild.age && adult.seed !== undefined && !isSkeleton(adult.file);
      return STAGES.map((stage) => numberOf(grows && stage < 1 ? { ...adult, stage } : adult));
    }),
  );
  const prototypeOf = new Uint16Array(wild.kind.length + listed.length);
  for (let tree = 0; tree < wild.kind.length; tree++) {
    // A tree's scale is random and its own, so its digits pick a variant that stays when other trees come or go.
    const variant = (hash(1e6 * wild.scale[tree], 0) >>> 0) % variants;
    const stage = Math.round((STAGES.length - 1) * (wild.age?.[tree] ?? 1) - 0.2);
    prototypeOf[tree] = ofSpecies[wild.kind[tree]][variant][Math.max(stage, 0)];
  }
  for (const [i, { preset, file, seed, age }] of listed.entries()) {
    const own = file ? { file, seed } : variantOf(preset ? { preset } : species[0], i % variants);
    prototypeOf[wild.kind.length + i] = numberOf({
      ...own,
      seed: own.seed === undefined ? undefined : (seed ?? own.seed),
      age,
    });
  }
  return { models, prototypeOf };
}

const isSkeleton = (file = ''): boolean => extensionOf(file) === 'swc';

function sourceOf({ scene, assets }: Pick<BuildContext, 'scene' | 'assets'>, kind: Kind): ModelSource {
  const { preset = '', file = '', seed, age, stage } = kind;
  if (seed === undefined) return { picture: assetNamed(assets?.images, file), height: PICTURE_HEIGHT };
  const own = file
    ? inClimate(assetNamed(assets?.trees, file).section, scene)
    : (scene.species?.[preset] ?? scene.tree);
  return { section: { ...own, age: (age ?? own.age) * (stage ?? 1) }, seed, share: stage && statureAt(stage) };
}
