// A schema as the controls read it: its JSON Schema, which carries the ranges, descriptions and hints.
import * as z from 'zod/mini';
import type { Hints } from '../../params/fields.ts';
import { type Path, valueAt } from '../work/edit.ts';

export interface Field extends Hints {
  type?: string;
  description?: string;
  minimum?: number;
  maximum?: number;
  enum?: string[];
  /** Only colours have one. */
  pattern?: string;
  properties?: Record<string, Field>;
  items?: Field | false;
  minItems?: number;
  maxItems?: number;
}

/** What a set of controls edits. */
export interface Form {
  read(): unknown;
  write(path: Path, value: unknown): void;
  hides?(path: Path): boolean;
}

/** Brings a control up to date with its form. */
export type Refresh = () => void;

export const fieldOf = (schema: z.ZodMiniType): Field => z.toJSONSchema(schema) as Field;

export const fieldsIn = (field: Field): [string, Field][] => Object.entries(field.properties ?? {});

/** Whether a field has a value, and its conditions hold. Each names a sibling, or else a path from the root. */
export function applies({ when = {} }: Field, path: Path, root: unknown): boolean {
  const holds = ([name, values]: [string, readonly unknown[]]) =>
    values.includes(valueAt(root, [...path.slice(0, -1), name]) ?? valueAt(root, name.split('.')));
  return valueAt(root, path) !== undefined && Object.entries(when).every(holds);
}
