// What is wrong with a scene's text, and where.
import type { Diagnostic } from '@codemirror/lint';
import { findNodeAtLocation, type JSONPath, type ParseError, parseTree } from 'jsonc-parser';
import { parseJsonFile } from '../../formats/json.ts';
import { extensionOf } from '../../formats/text.ts';
import { ValueError } from '../../scene/faults.ts';
import { isRecord } from '../../scene/merge.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import { messageOf } from '../state.ts';
import { TEXT_NAME } from '../tasks/import.ts';
import { isEqual } from '../work/sharing.ts';

type Range = Pick<Diagnostic, 'from' | 'to'>;

const LENIENT = { allowTrailingComma: true };

/** The first fault of syntax or of the schema, and the name that the text extends. */
export function check(text: string): { fault?: Diagnostic; base?: string } {
  try {
    const { value } = parseJsonFile(new TextEncoder().encode(text), TEXT_NAME);
    const base = isRecord(value) && typeof value.extends === 'string' ? value.extends : undefined;
    // A text that extends a file is checked when that has been read.
    if (!extensionOf(base ?? '')) resolveScene(value);
    return { base };
  } catch (error) {
    if (error instanceof ValueError) return { fault: faultOf(rangeAt(text, error.path as JSONPath), error.reason) };
    const [, line = 1, reason] = /^[^:]*?(?:line (\d+))?: (.*)/s.exec(messageOf(error)) ?? [];
    return { fault: faultOf(syntaxRange(text, Number(line)), reason ?? messageOf(error)) };
  }
}

/** A scene that is too large to build has no one faulty value. Those that have changed and that the reason names stand for it. */
export function refusalsIn(text: string, before: Scene, refused: Scene, reason: string): Diagnostic[] {
  const words = reason.split(/\W+/);
  const named = changedPaths(before, refused).filter((path) => words.includes(String(path.at(-1))));
  return named.map((path) => faultOf(rangeAt(text, path), reason));
}

function changedPaths(before: unknown, after: unknown): JSONPath[] {
  if (!isRecord(before) || !isRecord(after)) return isEqual(before, after) ? [] : [[]];
  return Object.keys(after).flatMap((key) => changedPaths(before[key], after[key]).map((path) => [key, ...path]));
}

/** The key and its value, or only the key of a section. Failing that, the nearest thing around it that the text has. */
function rangeAt(text: string, path: JSONPath): Range {
  const root = parseTree(text, [], LENIENT);
  const node = root && path.map((_, cut) => findNodeAtLocation(root, path.slice(0, path.length - cut))).find(Boolean);
  if (!node) return { from: 0, to: 0 };
  const first = (node.parent?.type === 'property' && node.parent.children?.[0]) || node;
  const last = node.type === 'object' ? first : node;
  return { from: first.offset, to: last.offset + last.length };
}

/** The parser's own place, if its first fault is the one on this line. */
function syntaxRange(text: string, line: number): Range {
  const lines = text.split('\n');
  const from = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const to = from + (lines[line - 1]?.length ?? 0);
  const errors: ParseError[] = [];
  parseTree(text, errors, LENIENT);
  const { offset = -1, length = 0 } = errors.at(0) ?? {};
  return offset >= from && offset <= to ? { from: offset, to: offset + length } : { from, to };
}

const faultOf = (range: Range, reason: string): Diagnostic => ({
  ...range,
  severity: 'error',
  message: reason.replace(/^./, (letter) => letter.toUpperCase()),
});
