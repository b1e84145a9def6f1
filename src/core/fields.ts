// The vocabulary of the scene schema. A field declared here gives validation, a default, a control in the viewer,
// an entry in the JSON Schema and a row in the reference page.
import * as z from 'zod/mini';

export interface Hints {
  unit?: 'm' | '°' | 'px' | 's' | 'km²';
  /** One of the few controls that matter most, shown first. */
  primary?: boolean;
  /** Applies only while each named field, a sibling or else a path from the scene's root, has one of these values. */
  when?: Record<string, readonly (string | boolean)[]>;
  /** The span that a slider covers, where the accepted range is much wider than the useful one, and its step. */
  slider?: readonly [min: number, max: number, step?: number];
}

/** Attaches a description and hints to a schema that the helpers below do not cover. */
export function described<T extends z.ZodMiniType>(schema: T, description: string, hints?: Hints): T {
  z.globalRegistry.add(schema, { description, ...hints });
  return schema;
}

export const between = (min: number, max: number) => z.number().check(z.gte(min), z.lte(max));

export const number = (initial: number, min: number, max: number, description: string, hints?: Hints) =>
  described(z._default(between(min, max), initial), description, hints);

export const integer = (initial: number, min: number, max: number, description: string, hints?: Hints) =>
  described(z._default(z.int().check(z.gte(min), z.lte(max)), initial), description, hints);

export const flag = (initial: boolean, description: string, hints?: Hints) =>
  described(z._default(z.boolean(), initial), description, hints);

/** One of a few words. The first is the default. */
export const choice = <const T extends readonly [string, ...string[]]>(words: T, description: string, hints?: Hints) =>
  described(z.prefault(z.enum(words), words[0] as never), description, hints);

export const hexColour = z.string().check(z.regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour such as "#5a8f3c"'));

export const colour = (initial: string, description: string, hints?: Hints) =>
  described(z._default(hexColour, initial), description, hints);

/** A group of fields that all have defaults, so that it may be left out. Unknown keys are errors. */
export function section<T extends z.core.$ZodLooseShape>(fields: T, description: string, hints?: Hints) {
  const object = z.strictObject(fields);
  return described(z.prefault(object, {} as z.input<typeof object>), description, hints);
}
