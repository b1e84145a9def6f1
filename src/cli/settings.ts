// `--set key.path=value`, as the changes that a scene file would spell out.

import { InputError } from '../core/input-error.ts';
import { quoted } from '../formats/text.ts';
import { isRecord, merge } from '../scene/merge.ts';
import { type Scene, sceneSchema } from '../scene/schema.ts';

type Changes = Record<string, unknown>;

/** `changes` with one more setting. A number in its path is a place in a list, which is then restated whole. */
export function withSetting(changes: Changes, scene: Scene, setting: string): Changes {
  const [path, text] = /^([^=]+)=(.*)$/s.exec(setting)?.slice(1) ?? [];
  const steps: string[] = path?.match(/[^.[\]\s]+/g) ?? [];
  if (steps.length === 0)
    throw new InputError(`--set ${quoted(setting)}: expected key.path=value, such as sun.elevation=20.`);
  if (steps[0] === 'extends') throw new InputError('--set cannot change "extends". Write it in a scene file.');
  const meant = steps[0] in sceneSchema.shape ? [] : pathsIn(scene).filter((whole) => whole.endsWith(`.${path}`));
  if (meant.length > 0)
    throw new InputError(`--set ${path}: give the whole path. Did you mean ${meant.slice(0, 4).join(' or ')}?`);

  /** `changed` is what earlier settings said at this depth, and `present` what the scene has there with them. */
  const change = (changed: unknown, present: unknown, depth: number): unknown => {
    if (depth === steps.length) return laidOver(changed, parseValue(text));
    const step = steps[depth];
    if (!Array.isArray(present)) {
      const [earlier, group] = [changed, present].map((part) => (isRecord(part) ? part : {}));
      return { ...earlier, [step]: change(earlier[step], group[step], depth + 1) };
    }
    if (!/^\d+$/.test(step) || Number(step) > present.length) {
      throw new InputError(
        `--set ${path}: expected a place in the list, from 0 to ${present.length}, not ${quoted(step)}.`,
      );
    }
    const item = present[Number(step)];
    const next = change(item, item, depth + 1);
    // A lineup's items are changes themselves, where null has its meaning. Any other item just loses the key.
    return present.toSpliced(Number(step), 1, isRecord(next) && steps[0] !== 'lineup' ? merge({}, next) : next);
  };
  return change(changes, merge(scene, changes), 0) as Changes;
}

/** Like `merge`, but it keeps each null, which has yet to meet the scene. */
function laidOver(earlier: unknown, later: unknown): unknown {
  if (!isRecord(earlier) || !isRecord(later)) return later;
  const entries = Object.entries(later).map(([key, part]) => [key, laidOver(earlier[key], part)]);
  return { ...earlier, ...Object.fromEntries(entries) };
}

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
