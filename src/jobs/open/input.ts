// A scene as a program hands it to the library.
import type * as z from 'zod/mini';
import { InputError } from '../../core/input-error.ts';
import { suggestionOrList } from '../../core/suggest.ts';
import { extensionOf, quoted } from '../../formats/text.ts';
import { presets } from '../../scene/presets.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene, sceneSchema } from '../../scene/schema.ts';
import { unusedSettings } from '../../scene/unused.ts';

/** Any key of a group may be null, for its default. The items of a list are given whole. */
type WithNulls<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: WithNulls<T[Key]> | null }
    : T;

type Written = Omit<z.input<typeof sceneSchema>, 'version'> & { version?: 1 | 2 };

/** A preset's name, or what a scene file holds. */
export type SceneInput = string | (WithNulls<Written> & { extends?: string; $schema?: string });

/** Told, in a sentence, of each thing that was assumed or ignored. */
export type OnWarning = (message: string) => void;

export const warnOnConsole: OnWarning = (message) => console.warn(`Ramure: ${message}`);

const SOURCE = { name: 'The scene' };
const alreadyTold = new WeakMap<object, string[]>();

/** Checks a scene that a program gives, and fills it in. */
export function resolveInput(input: SceneInput, onWarning = warnOnConsole): Scene {
  requireSettled(input, 'The scene');
  if (typeof input === 'string') return resolvePreset(input);
  const scene = resolveScene(input, SOURCE);
  const told = alreadyTold.get(input);
  for (const warning of unusedSettings(input, scene, SOURCE)) if (!told?.includes(warning)) onWarning(warning);
  return scene;
}

/** Marks a scene whose warnings its program has had, so that passing it back in does not repeat them. */
export function markedAsTold(scene: Scene): Scene {
  alreadyTold.set(scene, unusedSettings(scene, scene, SOURCE));
  return scene;
}

export function resolvePreset(name: string): Scene {
  const names = presets.map((preset) => preset.name);
  if (names.includes(name)) return resolveScene({ extends: name });
  if (extensionOf(name)) throw new InputError(`${quoted(name)} is not a preset. A file is read with open().`);
  throw new InputError(`There is no preset ${quoted(name)}.${suggestionOrList(name, names)}`);
}

const DEEPEST_SETTING = 5;

/** A promise has no keys, so it would otherwise pass for a group in which every setting is left out. */
export function requireSettled<T>(value: T, what: string, path: string[] = []): T {
  if (typeof value !== 'object' || value === null || path.length > DEEPEST_SETTING) return value;
  if ('then' in value && typeof value.then === 'function')
    throw new InputError(
      `${path.length > 0 ? `${what}: ${path.join('.')}` : what} is a promise. Put "await" before it.`,
    );
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)
    for (const [key, part] of Object.entries(value)) requireSettled(part, what, [...path, key]);
  return value;
}
