// Brings a scene of an earlier version of the format up to date. Each step writes out what its version took for
// granted, so that the scene stays as its author saw it.
import { isRecord, merge } from './merge.ts';
import { treeSchema } from './tree-params.ts';

type Written = Record<string, unknown>;

export const VERSION = 3;

/** Entry n − 1 leads from version n to the next. A scene that names no version is of the latest. */
const STEPS = [fromVersion1, fromVersion2];

export function migrated(scene: Written): Written {
  const step = typeof scene.version === 'number' ? STEPS[scene.version - 1] : undefined;
  return step ? migrated(step(scene)) : scene;
}

/** A scene of version 1 that has a species of one of these names made it from the defaults, as there was no such preset. */
const PRESETS_SINCE_VERSION_1 = ['apple', 'baobab', 'beech', 'cypress', 'larch', 'olive', 'palm', 'spruce'];

/**
 * Version 1 read every skeleton as Y up and ignored its `height`, flooded whatever a survey had at or below 0 m, and
 * planted every PNG as a flat image 15 m high. It gave the trees of other files the seeds of the forest's variants.
 */
function fromVersion1(scene: Written): Written {
  const { tree, lineup, species, relief, forest } = scene;
  const baseFile = isRecord(tree) ? tree.file : undefined;
  const traced = (section: unknown, inherited?: unknown) => {
    if (!isRecord(section) || !(section.file ?? inherited)) return section;
    const { height: _, ...kept } = section;
    return { up: 'y', unit: 'fit', ...kept };
  };
  const spelt = (name: string, section: unknown) =>
    PRESETS_SINCE_VERSION_1.includes(name) && isRecord(section) ? merge(treeSchema.parse({}), section) : section;
  const variants = isRecord(forest) && typeof forest.variants === 'number' ? forest.variants : 2;
  const planted = (one: unknown, place: number) => {
    if (!isRecord(one) || !one.file) return one;
    return /\.png$/i.test(`${one.file}`)
      ? { height: 15, flat: true, ...one }
      : { seed: (place % variants) + 1, ...one };
  };
  return {
    ...scene,
    version: 2,
    tree: traced(tree),
    lineup: Array.isArray(lineup) ? lineup.map((changes) => traced(changes, baseFile)) : lineup,
    species: isRecord(species)
      ? Object.fromEntries(Object.entries(species).map(([name, section]) => [name, traced(spelt(name, section))]))
      : species,
    relief: isRecord(relief) && relief.file ? { sea: 'survey', ...relief } : relief,
    forest: isRecord(forest) && Array.isArray(forest.trees) ? { ...forest, trees: forest.trees.map(planted) } : forest,
  };
}

/** Version 2 had noon's colours at any hour, flat clouds that cast no shadow, and the thesis's rivers in flat paint. */
function fromVersion2(scene: Written): Written {
  const isLandscape = (scene.subject ?? (scene.relief && !scene.tree && 'landscape')) === 'landscape';
  const hasSky = (scene.backdrop ?? 'sky') === 'sky';
  const plain = {
    sun: { hours: false },
    ...(hasSky && { sky: { shading: 0, ...(isLandscape && { shadows: 0 }) } }),
    ...(isLandscape && { relief: { waters: 'thesis' } }),
  };
  return { ...merge(plain, scene), version: 3 };
}
