// Settings that are valid, but that the scene as it stands does not read.
import * as z from 'zod/mini';
import type { Hints } from '../params/fields.ts';
import { suggestion } from '../params/suggest.ts';
import { reliefFields } from '../relief/params.ts';
import { tracingFields, treeFields } from '../tree/params.ts';
import type { Assets } from './assets.ts';
import { partOf, placeOf, type Source } from './faults.ts';
import { isRecord } from './merge.ts';
import { presets } from './presets.ts';
import { type Scene, sceneSchema } from './schema.ts';

type Written = Record<string, unknown>;

/** What still shapes a relief that comes from a file. */
const FOR_ANY_RELIEF = ['facets', 'size', 'height', 'edge', 'sea', 'seaLevel', 'rivers', 'riverWidth'];

/** A sentence for each setting in `written` that changes nothing in the scene that it led to. */
export function unusedSettings(written: Written, scene: Scene, source: Source, assets?: Assets): string[] {
  const found: string[] = [];
  const visit = (group: Written, schema: z.ZodMiniType, result: Written, path: string[]) => {
    for (const [key, value] of Object.entries(group)) {
      const field = partOf(schema, key);
      if (!field || value === null || value === undefined) continue;
      const here = [...path, key];
      // A species has the schema of `tree`, but not its condition.
      const isSpecies = path.join() === 'species';
      const reason = (isSpecies ? undefined : unmetCondition(field, result, scene)) ?? whyUnread(scene, here, assets);
      if (reason) found.push(`${placeOf(source, firstSetting(here, value))} changes nothing, since ${reason}`);
      // Each tree of a lineup may read what the others do not.
      else if (isRecord(value) && isRecord(result[key]) && !(key === 'tree' && scene.lineup))
        visit(value, field, result[key], here);
    }
  };
  visit(isStored(written) ? strayParts(written, scene) : written, sceneSchema, scene, []);
  return found;
}

/** Why a setting is not read, where the cause is one that the schema's hints cannot state. */
export function whyUnread(scene: Scene, path: string[], assets?: Assets): string | undefined {
  const [section, key, part] = path;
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
    const value = siblings[name] ?? name.split('.').reduce((part: unknown, step) => (part as Written)?.[step], scene);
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
const isStored = (written: Written): boolean =>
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

/** A group is named by the first setting in it, which is what its author wrote. */
function firstSetting(path: string[], value: unknown): string[] {
  const [first] = isRecord(value) ? Object.entries(value) : [];
  return first ? firstSetting([...path, first[0]], first[1]) : path;
}
