// SWC lists a tree's nodes, one a line: id, type, x, y, z, radius, and the mother's id or −1.
import { InputError, requireAtMost } from '../core/input-error.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';
import type { Tracing } from '../models/tree/tracing.ts';
import type { Bytes } from './bytes.ts';
import { decodeText } from './decode-text.ts';
import { contentLines, encodeLines, faultAt, type Line, quoted } from './text.ts';
import { metresPerUnit } from './units.ts';

/** In the standard's order, each with the names that a header row may give it. */
const COLUMNS = {
  id: /^(id|n|index|(node|sample|point)_?(id|no|number)?)$/i,
  type: /^(type|t|label|structure)$/i,
  x: /^x$/i,
  y: /^y$/i,
  z: /^z$/i,
  radius: /^(radius|rad|r|diameter|diam|d)$/i,
  parent: /^((parent|mother)(_?(id|index|node|sample))?|pid|p)$/i,
};
const NAMES = Object.keys(COLUMNS);
const SIGNATURE = '# A tree from Ramure';
const MAX_NODES = 1_000_000;
const MAX_BYTES = 150_000_000;
const MAX_MAGNITUDE = 1e15;

interface Row {
  line: number;
  id: number;
  position: number[];
  radius: number;
  mother: number;
}

/** How the rows are to be read. */
interface Layout {
  /** For each of the standard's columns, its place in a row. */
  places: number[];
  /** What turns the radius column into a radius in the coordinates' unit. */
  toRadius: number;
  /** The metres in the coordinates' unit, if their names give it. */
  unit?: number;
  /** What to add to a fault, if a header could not be followed. */
  doubt?: string;
}

export function decodeSwc(bytes: Uint8Array, name: string): Tracing {
  requireAtMost(MAX_BYTES, bytes.length, `bytes in ${name}`, 'Resample the tree with fewer nodes.');
  const text = decodeText(bytes, name);
  const lines = contentLines(text, /^[\s",;]*(#.*|$)|#.*/);
  lines.splice(0, Math.max(lines.findIndex(isData), 0));
  requireAtMost(MAX_NODES, lines.length, `nodes in ${name}`, 'Resample the tree with fewer nodes.');
  if (lines.length < 2) throw new InputError(`${name}: a tree needs 2 nodes or more, and this has ${lines.length}.`);

  const head = text.split('\n', lines[0].number - 1);
  const layout = layoutOf(head, fieldsOf(lines[0]).length, name);
  const { rows, parent } = readRows(lines, layout, name);
  const isApart = (row: Row, node: number) =>
    row.position.some((value, axis) => Math.abs(value - rows[parent[node]]?.position[axis]) >= 1 / MAX_MAGNITUDE);
  if (!rows.some(isApart)) throw new InputError(`${name}: no node is any distance from its parent.`);
  return {
    parent,
    position: Float64Array.from(rows.flatMap((row) => row.position)),
    radius: Float64Array.from(rows, (row) => row.radius * layout.toRadius),
    ...statementsIn(head, layout.unit),
  };
}

export function encodeSwc({ parent, position, thickness }: Skeleton): Bytes {
  const UNDEFINED_TYPE = 0;
  const toMicrometre = (metres: number) => Math.round(metres * 1e6) / 1e6;
  const rows = Array.from(parent, (mother, node) => {
    const measures = [...position.subarray(3 * node, 3 * node + 3), thickness[node] / 2].map(toMicrometre);
    return [node + 1, UNDEFINED_TYPE, ...measures, mother < 0 ? -1 : mother + 1].join(' ');
  });
  return encodeLines([`${SIGNATURE}, in metres, Y up`, `# ${NAMES.join(' ')}`, ...rows]);
}

const LENGTHS =
  '(?:all )?(?:coordinates?|coords|positions?|lengths?|distances?|dimensions|values|xyz)(?: and radi(?:i|us))?';
const UNIT_STATEMENT = new RegExp(
  `^(?:(?:${LENGTHS} |all )?units?(?: ?[:=]| are| is| )(?: ?in )?|${LENGTHS}(?: are)? in ) ?([a-z ]+)$`,
  'i',
);
const UP_STATEMENT = /^\+?([yz])(?:[- ]axis)?(?: is)?[- ]up$|^up(?:[- _]axis)?(?: ?[:=]| is) ?\+?([yz])$/i;

/**
 * The format has no place for a unit or an up axis, but the comments at the top may say "units: cm" or "Z up". Only a
 * whole clause counts, since "DBH in cm" and "from Y-up to Z-up" say something else.
 */
function statementsIn(head: string[], unitOfColumns?: number): Pick<Tracing, 'unit' | 'up' | 'isFromRamure'> {
  if (head[0]?.startsWith(`${SIGNATURE}, in metres`)) return { unit: 1, up: 'y', isFromRamure: true };
  const clauses = head
    .flatMap((line) => line.split(/[#,;()]|\.(?:\s|$)/))
    .map((clause) => clause.replace(/\s+/g, ' ').trim());
  const unit = clauses.map((clause) => metresPerUnit(UNIT_STATEMENT.exec(clause)?.[1] ?? '')).find(Boolean);
  const up = clauses.flatMap((clause) => UP_STATEMENT.exec(clause)?.slice(1) ?? []).find(Boolean);
  return { unit: unitOfColumns ?? unit, up: up?.toLowerCase() as Tracing['up'] };
}

/** Spreadsheets quote fields, and part them by commas; or by semicolons or tabs, where the comma is the decimal mark. */
function fieldsOf({ text }: Pick<Line, 'text'>): string[] {
  const bare = text.replaceAll('"', '');
  if (bare.includes(';')) return bare.replaceAll(',', '.').split(/\s*;\s*/);
  if (bare.includes('\t')) return bare.replace(/,(?=\d)/g, '.').split(/,?\s+/);
  return bare.split(/^\S+,\S+,|^\S+ ?, /.test(bare) ? /\s*,\s*/ : /\s+/);
}

/** Titles and column names neither start with a number nor consist mostly of numbers. */
function isData(line: Line): boolean {
  const numeric = fieldsOf(line).map((field) => /^[-+.]?\d/.test(field));
  return numeric[0] || 2 * numeric.filter(Boolean).length > numeric.length;
}

/** The layout that the last header gives, or else the standard's. A header may stand behind a "#", and a label. */
function layoutOf(head: string[], width: number, name: string): Layout {
  const standard = { places: [...NAMES.keys()], toRadius: 1 };
  for (let line = head.length; line > 0; line--) {
    const text = head[line - 1]
      .replace(/^[\s"]*#+(\s*[\w ]+:)?|#.*/g, '')
      .replace(/ (?=[([])/g, '')
      .trim();
    const columns = fieldsOf({ text }).map(columnNamed);
    const places = Object.values(COLUMNS).map((spellings) => columns.findIndex(({ word }) => spellings.test(word)));
    const [, , x, y, z, radius] = places;
    // A comment may be prose about the columns, so it counts only if it has one word for each.
    const isComment = /^[\s"]*#/.test(head[line - 1]);
    if (Math.min(x, y, z) < 0 || (isComment && columns.length !== width)) continue;

    const { unit } = columns[x];
    const { word = '', unit: radiusUnit } = columns[radius] ?? {};
    const toRadius = (/^d/i.test(word) ? 0.5 : 1) * (unit && radiusUnit ? radiusUnit / unit : 1);
    const missing = NAMES.filter((column, index) => places[index] < 0 && column !== 'type');
    if (missing.length === 0) return { places, toRadius, unit };
    const fault = `the header has no column named ${missing.join(' or ')}`;
    if (places.every((place, column) => place < 0 || place === column))
      return {
        ...standard,
        toRadius,
        unit,
        doubt: `On line ${line}, ${fault}, so the order is taken to be ${NAMES.join(', ')}.`,
      };
    if (columns.length === width)
      throw faultAt(name, line, `${fault}. Name the columns ${NAMES.join(', ')}, in any order.`);
  }
  return standard;
}

/** A column's name may end in a unit: "x_cm", "x[cm]" or "x(cm)". */
function columnNamed(field: string): { word: string; unit?: number } {
  const [, word, suffix = ''] = /^([a-z]+)[_[(]([a-z]+)[\])]?$/i.exec(field) ?? [];
  const unit = metresPerUnit(suffix);
  return unit ? { word, unit } : { word: field };
}

function readRows(lines: Line[], { places, doubt }: Layout, name: string): { rows: Row[]; parent: Int32Array } {
  try {
    const rows = lines.map((line) => readRow(line, places, name));
    return { rows, parent: linkRows(rows, name) };
  } catch (error) {
    throw doubt && error instanceof InputError ? new InputError(`${error.message} ${doubt}`) : error;
  }
}

function readRow(row: Line, places: number[], name: string): Row {
  const { number: line } = row;
  const fields = fieldsOf(row);
  const needed = Math.max(...places) + 1;
  if (fields.length < needed)
    throw faultAt(name, line, `expected ${needed} columns (${NAMES.join(', ')}), but found ${fields.length}.`);
  const [id, , x, y, z, radius, mother] = NAMES.map((column, index) => {
    const field = fields[places[index]];
    const value = column === 'type' ? 0 : Number(field || Number.NaN);
    if (Math.abs(value) < MAX_MAGNITUDE) return value;
    throw faultAt(name, line, `expected a number for ${column}, but found ${quoted(field)}.`);
  });
  if (radius < 0) throw faultAt(name, line, `the radius is negative: ${radius}.`);
  return { line, id, position: [x, y, z], radius, mother };
}

/** The index of each row's mother, or −1 for a root, once the rows are known to make no loop. */
function linkRows(rows: Row[], name: string): Int32Array {
  const indexOfId = new Map<number, number>();
  for (const [index, { id, line }] of rows.entries()) {
    const earlier = indexOfId.get(id);
    if (earlier !== undefined) throw faultAt(name, line, `id ${id} was already used on line ${rows[earlier].line}.`);
    indexOfId.set(id, index);
  }
  const parent = Int32Array.from(rows, ({ id, mother, line }) => {
    const isRoot = mother < 0 || (mother === 0 && (id === 0 || !indexOfId.has(0)));
    const index = isRoot ? -1 : indexOfId.get(mother);
    if (index === undefined)
      throw faultAt(name, line, `its parent, ${mother}, is not in the file. A root's parent is -1 or 0.`);
    return index;
  });

  // Each climb stops at a root or at an earlier climb's trail. Meeting its own trail means a loop.
  const climbedFrom = new Int32Array(rows.length).fill(-1);
  for (let start = 0; start < rows.length; start++) {
    let node = start;
    for (; node >= 0 && climbedFrom[node] < 0; node = parent[node]) climbedFrom[node] = start;
    if (climbedFrom[node] === start) throw faultAt(name, rows[node].line, `node ${rows[node].id} is its own ancestor.`);
  }
  return parent;
}
