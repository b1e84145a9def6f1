// Which tree stands where: those that the forest's rules plant, then those that the scene lists (§8.3).

import { boxAround } from '../core/box.ts';
import { radians } from '../core/elementary.ts';
import { InputError, requireAtMost } from '../core/input-error.ts';
import { hash } from '../core/random.ts';
import type { Forest } from '../models/relief/forest.ts';
import type { Relief } from '../models/relief/relief.ts';
import { Banks } from '../models/relief/water.ts';
import { type Assets, assetNamed } from '../scene/assets.ts';
import type { PlacedTree } from '../scene/landscape-params.ts';
import type { Instances } from '../world/scenery.ts';
import type { BuildContext } from './subject.ts';
import { skeletonOf } from './tree.ts';
import type { ModelSource } from './woodland.ts';

/** In metres. */
const PICTURE_HEIGHT = 15;
const MAX_MODELS = 64;

/** A `file` with no `seed` is a flat image. */
type Kind = Pick<PlacedTree, 'preset' | 'file' | 'seed' | 'age'>;

/** `top` is the altitude of the highest tree top, and `tallest` a height. */
export function plantingOf(context: BuildContext, relief: Relief, wild: Forest) {
  const { scene, cache, assets } = context;
  const { species, variants, trees: listed } = scene.forest;
  const kinds = listed.map((tree) => kindOf(tree, assets));
  const { models, prototypeOf } = cache.run(numberKinds, wild, species, variants, kinds);
  const sources = models.map((kind) => sourceOf(context, kind));
  const heights = sources.map((source) => heightOf(context, source));
  const instances = cache.part(placeTrees, relief, wild, listed, prototypeOf, heights, scene.relief.surround === 'sea');
  return { sources, instances, ...cache.run(heightsReached, instances, heights) };
}

function placeTrees(
  relief: Relief,
  wild: Forest,
  listed: PlacedTree[],
  prototypeOf: Uint16Array,
  heights: number[],
  hasSea: boolean,
): Instances {
  const placements = new Float32Array(4 * prototypeOf.length);
  const rotations = new Float32Array(2 * prototypeOf.length);
  const planted = wild.kind.length;
  for (let tree = 0; tree < planted; tree++) {
    for (let axis = 0; axis < 3; axis++) placements[4 * tree + axis] = wild.position[3 * tree + axis];
    placements[4 * tree + 3] = wild.scale[tree];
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

function kindOf({ preset, file, flat, seed, age }: PlacedTree, assets?: Assets): Kind {
  if (!file) return { preset, seed, age };
  const tree = flat && assets?.images?.has(file) ? undefined : assets?.trees?.get(file);
  return tree ? { file, seed: seed ?? tree.seed, age } : { file };
}

/** Gives a number to each variant of each kind that is in use, and to each tree one of those numbers. */
function numberKinds(wild: Forest, species: { preset: string }[], variants: number, listed: Kind[]) {
  const models: Kind[] = [];
  const numberOf = ({ preset = species[0].preset, file, seed, age }: Kind, wanted: number) => {
    // The variants' seeds are fixed, so that a new landscape need not grow and draw them again.
    const kind: Kind = file ? { file, seed, age } : { preset, seed: seed ?? (wanted % variants) + 1, age };
    const known = models.findIndex(
      (model) =>
        model.seed === kind.seed && model.file === kind.file && model.preset === kind.preset && model.age === age,
    );
    if (known >= 0) return known;
    requireAtMost(
      MAX_MODELS,
      models.length + 1,
      'different trees',
      'Use fewer species, files, variants, seeds or ages.',
    );
    return models.push(kind) - 1;
  };
  const ofSpecies = species.map((kind, place) =>
    Array.from({ length: wild.kind.includes(place) ? variants : 0 }, (_, variant) => numberOf(kind, variant)),
  );
  const prototypeOf = new Uint16Array(wild.kind.length + listed.length);
  for (let tree = 0; tree < wild.kind.length; tree++) {
    // A tree's scale is random and its own, so its digits pick a variant that stays when other trees come or go.
    const variant = (hash(1e6 * wild.scale[tree], 0) >>> 0) % variants;
    prototypeOf[tree] = ofSpecies[wild.kind[tree]][variant];
  }
  prototypeOf.set(listed.map(numberOf), wild.kind.length);
  return { models, prototypeOf };
}

function sourceOf({ scene, assets }: BuildContext, { preset = '', file = '', seed, age }: Kind): ModelSource {
  if (seed === undefined) return { picture: assetNamed(assets?.images, file), height: PICTURE_HEIGHT };
  const section = file ? assetNamed(assets?.trees, file).section : (scene.species?.[preset] ?? scene.tree);
  return { section: { ...section, age: age ?? section.age }, seed };
}
