// SWC lists a tree's nodes, one a line: id, type, x, y, z, radius, and the mother's id or −1.
import { InputError, requireAtMost } from '../params/input-error.ts';
import type { Skeleton } from '../tree/skeleton.ts';
import type { Tracing } from '../tree/tracing.ts';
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
  radius: /^(radius|r)$/i,
  parent: /^(parent|parent_?id|pid|p)$/i,
};
const NAMES = Object.keys(COLUMNS);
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

export function decodeSwc(bytes: Uint8Array, name: string): Tracing {
  requireAtMost(MAX_BYTES, bytes.length, `bytes in ${name}`, 'Resample the tree with fewer nodes.');
  const text = decodeText(bytes, name);
  const lines = contentLines(text, /^[\s",;]*(#.*|$)|#.*/);
  const first = lines.findIndex(isData);
  const places = placesOfColumns(lines.splice(0, Math.max(first, 0)).at(-1));
  requireAtMost(MAX_NODES, lines.length, `nodes in ${name}`, 'Resample the tree with fewer nodes.');
  if (lines.length < 2) throw new InputError(`${name}: a tree needs 2 nodes or more, and this has ${lines.length}.`);

  const rows = lines.map((line) => readRow(line, places, name));
  const parent = linkRows(rows, name);
  const isApart = (row: Row, node: number) =>
    row.position.some((value, axis) => Math.abs(value - rows[parent[node]]?.position[axis]) >= 1 / MAX_MAGNITUDE);
  if (!rows.some(isApart)) throw new InputError(`${name}: no node is any distance from its parent.`);
  return {
    parent,
    position: Float64Array.from(rows.flatMap((row) => row.position)),
    radius: Float64Array.from(rows, (row) => row.radius),
    ...statementsIn(text.split('\n', lines[0].number - 1)),
  };
}

export function encodeSwc({ parent, position, thickness }: Skeleton): Bytes {
  const UNDEFINED_TYPE = 0;
  const toMicrometre = (metres: number) => Math.round(metres * 1e6) / 1e6;
  const rows = Array.from(parent, (mother, node) => {
    const measures = [...position.subarray(3 * node, 3 * node + 3), thickness[node] / 2].map(toMicrometre);
    return [node + 1, UNDEFINED_TYPE, ...measures, mother < 0 ? -1 : mother + 1].join(' ');
  });
  return encodeLines(['# A tree from Ramure, in metres, Y up', `# ${NAMES.join(' ')}`, ...rows]);
}

/** The format has no place for a unit or an up axis, but the comments at the top may say "in cm" or "Z up". */
function statementsIn(head: string[]): Pick<Tracing, 'unit' | 'up'> {
  const text = head.join('\n');
  const units = [...text.matchAll(/\b(?:in|units?) ?[:= ] ?(?=([a-z]+))/gi)].map(([, word]) => metresPerUnit(word));
  return { unit: units.find(Boolean), up: /\b([yz])[- ]up\b/i.exec(text)?.[1].toLowerCase() as Tracing['up'] };
}

/** Spreadsheets quote fields, and part them by commas; or by semicolons or tabs, where the comma is the decimal mark. */
function fieldsOf({ text }: Line): string[] {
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

/** Where each column is: as a header row says, if it names all those that matter, and else as the standard does. */
function placesOfColumns(header?: Line): number[] {
  const names = header ? fieldsOf(header) : [];
  const places = Object.values(COLUMNS).map((spellings) => names.findIndex((name) => spellings.test(name)));
  return places.every((place, column) => place >= 0 || NAMES[column] === 'type') ? places : [...NAMES.keys()];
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
