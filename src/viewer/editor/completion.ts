// Keys and values from the scene's JSON Schema.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { getLocation, type JSONPath } from 'jsonc-parser';
import { sceneJsonSchema } from '../../jobs/json-schema.ts';
import { SPECIES } from '../controls/lists.ts';

interface Schema {
  type?: string;
  description?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
}

const ROOT = sceneJsonSchema() as Schema;

export function completions({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const typed = /"?[\w$-]*$/.exec(line.text.slice(0, pos - line.from))?.[0] ?? '';
  const from = pos - typed.length;
  const { path, isAtPropertyKey, previousNode } = getLocation(state.doc.toString(), pos);
  // A quotation mark that closes a text begins nothing.
  const isInsideOther = typed.startsWith('"') && previousNode !== undefined && previousNode.offset < from;
  if ((typed === '' && !explicit) || isInsideOther) return null;

  const rest = line.text.slice(pos - line.from);
  const [closing = ''] = (typed.startsWith('"') && /^[\w$-]*"/.exec(rest)) || [];
  const hasColon = /^\s*:/.test(rest.slice(closing.length));
  const options = isAtPropertyKey ? keysAt(path.slice(0, -1), hasColon) : valuesAt(path);
  const replacing = ({ apply, ...option }: Completion): Completion => ({
    ...option,
    apply: (view) => {
      const insert = String(apply);
      const changes = { from, to: pos + closing.length, insert };
      view.dispatch({ changes, selection: { anchor: from + insert.length }, userEvent: 'input.complete' });
    },
  });
  return { from: from + Number(typed.startsWith('"')), options: options.map(replacing) };
}

function keysAt(path: JSONPath, hasColon: boolean): Completion[] {
  return schemasAt(path)
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .map(([key, { description }]) => ({ label: key, info: description, apply: `"${key}"${hasColon ? '' : ': '}` }));
}

function valuesAt(path: JSONPath): Completion[] {
  const listed = (schema: Schema) => schema.enum ?? (schema.type === 'boolean' ? [true, false] : []);
  const values = path.at(-1) === 'preset' ? SPECIES : schemasAt(path).flatMap(listed);
  return values.map((value) => ({ label: String(value), apply: JSON.stringify(value) }));
}

/** A value may have several forms. */
function schemasAt(path: JSONPath): Schema[] {
  // The entries of a lineup are changes to the tree.
  const steps = path[0] === 'lineup' && path.length > 1 ? ['tree', ...path.slice(2)] : path;
  return steps.reduce((schemas, step) => schemas.flatMap((schema) => formsOf(partOf(schema, step))), [ROOT]);
}

const partOf = ({ items, properties, additionalProperties }: Schema, step: string | number) =>
  typeof step === 'number' ? items : (properties?.[step] ?? additionalProperties);

const formsOf = (schema?: Schema | boolean): Schema[] =>
  typeof schema === 'object' ? (schema.anyOf?.flatMap(formsOf) ?? [schema]) : [];
