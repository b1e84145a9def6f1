// Turns the schema's complaints into sentences that name the file, the line, the key and what was expected.
import type * as z from 'zod/mini';
import { InputError } from '../core/input-error.ts';
import { suggestion, suggestionOrList } from '../core/suggest.ts';

/** Where a scene came from. */
export interface Source {
  name: string;
  lineOf?(path: PropertyKey[]): number | undefined;
}

/** A fault in one value. A form or an editor that can point at the value shows only the reason. */
export class ValueError extends InputError {
  readonly path: PropertyKey[];
  readonly reason: string;

  constructor(place: string, path: PropertyKey[], reason: string) {
    super(place + reason);
    this.path = path;
    this.reason = reason;
  }
}

export const faultAt = (source: Source, path: PropertyKey[], cause: string): ValueError =>
  new ValueError(`${placeOf(source, path)}: `, path, cause);

/** The file, the line and the key, as far as they are known: "a.json, line 3: sun.azimuth". */
export function placeOf(source: Source, path: PropertyKey[]): string {
  const line = source.lineOf?.(path);
  const key = path
    .map((step, i) => (typeof step === 'number' ? `[${step}]` : `${i ? '.' : ''}${String(step)}`))
    .join('');
  return `${source.name}${line ? `, line ${line}` : ''}${key && `: ${shortened(key)}`}`;
}

/** Validates a value that stands at `path` in its source, and fills in its defaults. */
export function parseOrExplain<T extends z.ZodMiniType>(
  schema: T,
  value: unknown,
  source: Source,
  path: PropertyKey[] = [],
): z.output<T> {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  // A misspelt key comes first, since it is often why something else is missing.
  const issue = result.error.issues.find(({ code }) => code === 'unrecognized_keys') ?? result.error.issues[0];
  if (issue.code !== 'unrecognized_keys') throw faultAt(source, [...path, ...issue.path], explain(issue));
  const known = keysAt(schema, issue.path);
  const hint = suggestionOrList(issue.keys[0], known);
  throw faultAt(source, [...path, ...issue.path, issue.keys[0]], `unknown key.${hint}`);
}

const TYPES: Record<string, string> = {
  int: 'a whole number',
  boolean: 'true or false',
  string: 'text in double quotes',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'keys and values in { }',
  record: 'keys and values in { }',
};

function explain(issue: z.core.$ZodIssue): string {
  const { input } = issue;
  const found =
    input === undefined
      ? ', but it is missing.'
      : `, not ${shortened(typeof input === 'number' ? String(input) : JSON.stringify(input))}.`;
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${TYPES[issue.expected] ?? `a ${issue.expected}`}${found}`;
    case 'invalid_value':
      return `expected ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}${found}${suggestion(
        String(input),
        issue.values.filter((value) => typeof value === 'string'),
      )}`;
    case 'too_big':
    case 'too_small': {
      const bound = issue.code === 'too_big' ? `at most ${issue.maximum}` : `at least ${issue.minimum}`;
      if (Array.isArray(input)) return `expected ${bound} entries, not ${input.length}.`;
      return typeof input === 'string'
        ? `expected ${bound} characters, not ${input.length}.`
        : `expected ${bound}${found}`;
    }
    default:
      return typeof input === 'object' ? `${issue.message}.` : `${issue.message}${found}`;
  }
}

interface Definition {
  innerType?: z.ZodMiniType;
  element?: z.ZodMiniType;
  valueType?: z.ZodMiniType;
  shape?: Record<string, z.ZodMiniType>;
}

/** The schema of one key or item of a group, a list or a record. */
export function partOf(schema: z.ZodMiniType, step: PropertyKey): z.ZodMiniType | undefined {
  const { element, valueType, shape = {} } = definitionOf(schema);
  return element ?? valueType ?? (Object.hasOwn(shape, step) ? shape[String(step)] : undefined);
}

function definitionOf(schema: z.ZodMiniType): Definition {
  const definition = schema.def as Definition;
  return definition.innerType ? definitionOf(definition.innerType) : definition;
}

function keysAt(schema: z.ZodMiniType, path: PropertyKey[]): string[] {
  const group = path.reduce((whole, step) => partOf(whole, step) ?? whole, schema);
  return Object.keys(definitionOf(group).shape ?? {});
}

const shortened = (text: string): string => (text.length > 80 ? `${text.slice(0, 80)}…` : text);
