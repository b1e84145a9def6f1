import * as z from 'zod/mini';
import { quoted } from '../formats/text.ts';
import type { Hints } from '../params/fields.ts';
import { InputError } from '../params/input-error.ts';
import { isRecord, merge } from '../scene/merge.ts';
import { type Scene, sceneSchema } from '../scene/schema.ts';

/** A copy of the scene with one `key.path=value` applied. A number in the path is a place in a list. */
export function withSetting(scene: unknown, setting: string): unknown {
  const [path, text] = /^([^=]+)=(.*)$/s.exec(setting)?.slice(1) ?? [];
  const steps = stepsOf(setting);
  if (!path || steps.length === 0)
    throw new InputError(`--set ${quoted(setting)}: expected key.path=value, such as sun.elevation=20.`);
  if (steps[0] === 'extends') throw new InputError('--set cannot change "extends". Write it in a scene file.');
  const meant = steps[0] in sceneSchema.shape ? [] : pathsIn(scene).filter((whole) => whole.endsWith(`.${path}`));
  if (meant.length > 0)
    throw new InputError(`--set ${path}: give the whole path. Did you mean ${meant.slice(0, 4).join(' or ')}?`);

  const replace = (part: unknown, depth: number): unknown => {
    if (depth === steps.length) {
      const value = parseValue(text);
      return isRecord(part) && isRecord(value) ? merge(part, value) : value;
    }
    const step = steps[depth];
    if (!Array.isArray(part)) {
      const record = isRecord(part) ? part : {};
      return { ...record, [step]: replace(record[step], depth + 1) };
    }
    if (!/^\d+$/.test(step) || Number(step) > part.length) {
      throw new InputError(
        `--set ${path}: expected a place in the list, from 0 to ${part.length}, not ${quoted(step)}.`,
      );
    }
    return part.toSpliced(Number(step), 1, replace(part[Number(step)], depth + 1));
  };
  return replace(scene, 0);
}

/** Why a valid setting changes nothing in this scene, if it is in a section that the scene's subject does not read. */
export function idleness(scene: Scene, setting: string): string | undefined {
  const [key, ...rest] = stepsOf(setting) as [keyof Scene, ...string[]];
  const hints = z.globalRegistry.get(sceneSchema.shape[key]) as Hints | undefined;
  if (!isRecord(scene[key]) || (hints?.when?.subject?.includes(scene.subject) ?? true)) return undefined;
  const [species] = key === 'tree' ? Object.keys(scene.species ?? {}) : [];
  const hint = species ? ` A forest's trees are set by species, as in ${['species', species, ...rest].join('.')}.` : '';
  return `--set ${[key, ...rest].join('.')} changes nothing, since the scene's subject is "${scene.subject}".${hint}`;
}

const stepsOf = (setting: string): string[] => setting.split('=')[0].match(/[^.[\]\s]+/g) ?? [];

/** The dotted path of every key, at any depth. */
function pathsIn(part: unknown): string[] {
  if (!isRecord(part)) return [];
  return Object.entries(part).flatMap(([key, value]) => [key, ...pathsIn(value).map((path) => `${key}.${path}`)]);
}

/** JSON, or else plain text, so that words and colours need no quotes. */
function parseValue(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^(-?)\.(?=\d)/, '$10.'));
  } catch {
    return text;
  }
}
