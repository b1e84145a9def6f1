// Settings that are valid, but that the scene as it stands does not read.
import * as z from 'zod/mini';
import type { Hints } from '../core/fields.ts';
import { suggestion } from '../core/suggest.ts';
import { extensionOf } from '../formats/text.ts';
import { reliefFields } from '../models/relief/params.ts';
import { tracingFields, treeFields } from '../models/tree/params.ts';
import type { Assets } from './assets.ts';
import { partOf, placeOf, type Source } from './faults.ts';
import type { PlacedTree } from './landscape-params.ts';
import { isRecord, mergeTree } from './merge.ts';
import { presets } from './presets.ts';
import { type Scene, sceneSchema } from './schema.ts';

type Written = Record<string, unknown>;

/** What still shapes a relief that comes from a file. */
const FOR_ANY_RELIEF = [
  'facets',
  'size',
  'height',
  'edge',
  'sea',
  'seaLevel',
  'rivers',
  'riverWidth',
  'waters',
  'lakes',
  'hollows',
];

interface Unused {
  path: PropertyKey[];
  reason: string;
}

/** A sentence for each setting in `written` that changes nothing in the scene that it led to. */
export function unusedSettings(written: Written, scene: Scene, source: Source, assets?: Assets): string[] {
  const chosen = isStored(written) ? strayParts(written, scene) : written;
  const isLinedUp = scene.lineup && !unmetCondition(sceneSchema.shape.lineup, scene, scene);
  return [
    ...unusedIn(isLinedUp ? { ...chosen, tree: undefined } : chosen, scene, assets),
    ...(isLinedUp ? unusedInLineup(chosen, scene) : []),
    ...(scene.subject === 'landscape' && isRecord(written.forest) && written.forest.trees
      ? unusedInListedTrees(scene)
      : []),
  ].map(({ path, reason }) => `${placeOf(source, path)} changes nothing, since ${reason}`);
}

function unusedIn(written: Written, scene: Scene, assets?: Assets): Unused[] {
  const found: Unused[] = [];
  const visit = (group: Written, schema: z.ZodMiniType, result: Written, path: string[]) => {
    for (const [key, value] of Object.entries(group)) {
      const field = partOf(schema, key);
      if (!field || value === null || value === undefined) continue;
      const here = [...path, key];
      // A species has the schema of `tree`, but not its condition.
      const isSpecies = path.join() === 'species';
      const reason = (isSpecies ? undefined : unmetCondition(field, result, scene)) ?? whyUnread(scene, here, assets);
      // A group is named by the first setting in it, which is what its author wrote.
      if (reason) found.push({ path: settingsIn(value, here)[0], reason });
      else if (isRecord(value) && isRecord(result[key])) visit(value, field, result[key], here);
    }
  };
  visit(written, sceneSchema, scene, []);
  return found;
}

/** An item's changes are judged by its own tree. A setting of `tree` is unused if no item both keeps it and reads it. */
function unusedInLineup(written: Written, scene: Scene): Unused[] {
  const items = scene.lineup ?? [];
  const unusedBy = (item: Written, tree: unknown) =>
    unusedIn({ tree }, { ...scene, tree: mergeTree(scene.tree, item) });
  const own = (Array.isArray(written.lineup) ? written.lineup : []).flatMap((changes, place) =>
    unusedBy(items[place], changes).map(({ path, reason }) => ({ path: ['lineup', place, ...path.slice(1)], reason })),
  );
  const shared = settingsIn(written.tree, []).flatMap((path) => {
    if (path.length === 0) return [];
    const alone = path.reduceRight((value: unknown, key) => ({ [key]: value }), valueAt(written.tree, path));
    const reasons = items.map((item) =>
      valueAt(item, path) !== undefined || (item.file && path[0] === 'height')
        ? 'each tree of the lineup has its own.'
        : unusedBy(item, alone)[0]?.reason,
    );
    return reasons[0] && reasons.every(Boolean) ? { path: ['tree', ...path], reason: reasons[0] } : [];
  });
  return [...shared, ...own];
}

/** A list may be long, so each fault is told of the first tree that has it. */
function unusedInListedTrees({ forest }: Scene): Unused[] {
  const isPicture = (file = '') => extensionOf(file) === 'png';
  const faults: [key: string, applies: (tree: PlacedTree) => unknown, reason: string][] = [
    ['preset', ({ preset, file }) => preset && file, 'the tree comes from its file.'],
    ['flat', ({ flat, file }) => flat && !isPicture(file), 'only a PNG can stand flat.'],
    ['seed', ({ seed, flat, file }) => seed !== undefined && flat && isPicture(file), 'the tree is a flat image.'],
    ['age', ({ age, flat, file }) => age !== undefined && flat && isPicture(file), 'the tree is a flat image.'],
    [
      'age',
      ({ age, file }) => age !== undefined && extensionOf(file ?? '') === 'swc',
      'the skeleton comes from a file.',
    ],
  ];
  return faults.flatMap(([key, applies, reason]) => {
    const place = forest.trees.findIndex(applies);
    return place < 0 ? [] : { path: ['forest', 'trees', place, key], reason };
  });
}

/** Why a setting is not read, where the cause is one that the schema's hints cannot state. */
export function whyUnread(scene: Scene, path: string[], assets?: Assets): string | undefined {
  const [section, key, part] = path;
  if (section === 'camera' && scene.camera.eye && ['azimuth', 'elevation', 'zoom'].includes(key))
    return 'camera.eye places the eye. Set that to null to orbit.';
  if (section === 'relief' && key) return whyNotInRelief(scene.relief, key, assets);
  if (section === 'tree' && key) {
    const showsOnLeaf = key === 'leaf' || (key === 'foliage' && (part ?? 'summer') === 'summer');
    return scene.subject === 'leaf' && !showsOnLeaf ? 'one leaf is drawn alone.' : whyNotInTree(scene.tree, key);
  }
  if (section !== 'species' || !key) return undefined;
  const planted = plantedSpecies(scene);
  if (!planted.includes(key))
    return `the forest has no such tree.${suggestion(key, planted) || ` It has: ${planted.join(', ')}.`}`;
  return part && scene.species && whyNotInTree(scene.species[key], part);
}

function whyNotInRelief({ file }: Scene['relief'], key: string, assets?: Assets): string | undefined {
  if (file === undefined) return key === 'sea' ? 'the land is generated. Its sea is set by seaLevel.' : undefined;
  if (key in reliefFields && !FOR_ANY_RELIEF.includes(key)) return 'the land comes from a file.';
  const isSurvey = assets?.elevations?.get(file)?.cell !== undefined;
  return isSurvey && (key === 'size' || key === 'height') ? 'a survey has its own scale.' : undefined;
}

function whyNotInTree({ file }: Scene['tree'], key: string): string | undefined {
  if (file === undefined) return key in tracingFields ? 'the tree is grown, not read from a file.' : undefined;
  return key in treeFields && key !== 'height' ? 'the skeleton comes from a file.' : undefined;
}

const plantedSpecies = ({ forest }: Scene): string[] => [
  ...new Set([...forest.species, ...forest.trees].flatMap(({ preset }) => preset ?? [])),
];

/** A condition names a sibling, or else a path from the scene's root. */
function unmetCondition(field: z.ZodMiniType, siblings: Written, scene: Scene): string | undefined {
  const { when = {} } = (z.globalRegistry.get(field) ?? {}) as Hints;
  for (const [name, values] of Object.entries(when)) {
    const value = siblings[name] ?? valueAt(scene, name.split('.'));
    if (values.includes(value as string)) continue;
    const isTreeOfForest = field === sceneSchema.shape.tree && scene.subject === 'landscape';
    const hint = isTreeOfForest
      ? ` A forest's trees are set under species.${plantedSpecies(scene)[0]} and the like.`
      : '';
    return `the scene's ${name} is ${JSON.stringify(value)}.${hint}`;
  }
  return undefined;
}

/** A scene that Ramure stored spells out every setting, and most of them were never anyone's choice. */
export const isStored = (written: Written): boolean =>
  ['version', 'subject', 'seed', 'tree', 'relief', 'forest', 'display'].every((key) => key in written);

/** What someone has evidently added to a stored scene in vain: changes for another subject, and misspelt species. */
function strayParts(written: Written, scene: Scene): Written {
  const stray: Written = {};
  for (const key of ['tree', 'relief', 'forest', 'polyhedra'] as const) {
    const field = sceneSchema.shape[key];
    if (!unmetCondition(field, scene, scene)) continue;
    const defaults = Object.entries(field.parse({}));
    const changed = defaults.find(
      ([name, value]) => JSON.stringify((scene[key] as Written)[name]) !== JSON.stringify(value),
    );
    if (changed) stray[key] = { [changed[0]]: true };
  }
  const isKnown = (name: string) => [...plantedSpecies(scene), ...presets.map((preset) => preset.name)].includes(name);
  const unknown = Object.keys(written.species ?? {}).filter((name) => !isKnown(name));
  return unknown.length > 0 ? { ...stray, species: Object.fromEntries(unknown.map((name) => [name, {}])) } : stray;
}

/** The path of each single setting in a value that stands at `path`. */
const settingsIn = (value: unknown, path: string[]): string[][] =>
  isRecord(value) && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([key, part]) => settingsIn(part, [...path, key]))
    : [path];

const valueAt = (whole: unknown, path: string[]): unknown =>
  path.reduce((part, step) => (part as Written)?.[step], whole);
