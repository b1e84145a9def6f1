// Turns the schema's complaints into sentences that name the file, the line, the key and what was expected.
import type * as z from 'zod/mini';
import { InputError } from '../params/input-error.ts';
import { suggestion, suggestionOrList } from '../params/suggest.ts';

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

export function faultAt(source: Source, path: PropertyKey[], cause: string): ValueError {
  const line = source.lineOf?.(path);
  const key = path
    .map((step, i) => (typeof step === 'number' ? `[${step}]` : `${i ? '.' : ''}${String(step)}`))
    .join('');
  return new ValueError(`${source.name}${line ? `, line ${line}` : ''}: ${key && `${shortened(key)}: `}`, path, cause);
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

function keysAt(schema: z.ZodMiniType, path: PropertyKey[]): string[] {
  const { innerType, element, valueType, shape = {} } = schema.def as Definition;
  if (innerType) return keysAt(innerType, path);
  return path.length === 0 ? Object.keys(shape) : keysAt(element ?? valueType ?? shape[String(path[0])], path.slice(1));
}

const shortened = (text: string): string => (text.length > 80 ? `${text.slice(0, 80)}…` : text);
