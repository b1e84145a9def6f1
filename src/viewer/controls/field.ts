// A schema as the controls read it: its JSON Schema, which carries the ranges, descriptions and hints.
import * as z from 'zod/mini';
import type { Hints } from '../../core/fields.ts';
import { ValueError } from '../../scene/faults.ts';
import { messageOf, report, type ViewerStore } from '../state.ts';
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

/** A part of a panel. */
export interface Control {
  element: HTMLElement;
  /** Brings it up to date with what it edits. */
  refresh(): void;
}

export const fieldOf = (schema: z.ZodMiniType): Field => z.toJSONSchema(schema) as Field;

export const fieldsIn = (field: Field): [string, Field][] => Object.entries(field.properties ?? {});

/** Whether a field's conditions hold. Each names a sibling, or else a path from the root. */
export function applies({ when = {} }: Field, path: Path, root: unknown): boolean {
  const holds = ([name, values]: [string, readonly unknown[]]) =>
    values.includes(valueAt(root, [...path.slice(0, -1), name]) ?? valueAt(root, name.split('.')));
  return Object.entries(when).every(holds);
}

/** Makes a change. If it is refused, the message names the control by its label rather than the key behind it. */
export function tryChange(store: ViewerStore, label: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    report(store, `${label} was not changed: ${error instanceof ValueError ? error.reason : messageOf(error)}`);
  }
}
