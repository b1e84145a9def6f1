// SWC lists a tree's nodes, one a line: id, type, x, y, z, radius, and the mother's id or −1.
import { InputError, requireAtMost } from '../params/input-error.ts';
import { arrangeSkeleton } from '../tree/arrange.ts';
import type { Skeleton } from '../tree/skeleton.ts';
import type { Bytes } from './bytes.ts';
import { contentLines, decodeText, encodeLines, faultAt, type Line, quoted } from './text.ts';

const COLUMNS = ['id', 'type', 'x', 'y', 'z', 'radius', 'parent'];
const MAX_NODES = 1_000_000;
const MAX_BYTES = 150_000_000;
const MAX_MAGNITUDE = 1e15;
/** SWC names no unit. A tree whose extent lies in this span is taken to be in metres. */
const PLAUSIBLE_METRES = [0.1, 150];
/** The least diameter, as a share of the extent. Many tracings give no radius, and would not show at all. */
const THINNEST = 1 / 2000;

interface Row {
  line: number;
  id: number;
  position: number[];
  radius: number;
  mother: number;
}

/** The file's tree, with its root over the origin and its lowest node on the ground. */
export function decodeSwc(bytes: Uint8Array, name: string): Skeleton {
  requireAtMost(MAX_BYTES, bytes.length, `bytes in ${name}`, 'Resample the tree with fewer nodes.');
  const lines = contentLines(decodeText(bytes, name), /#.*/);
  if (/^(id|n|index)\b\D*$/i.test(lines[0]?.text)) lines.shift();
  requireAtMost(MAX_NODES, lines.length, `nodes in ${name}`, 'Resample the tree with fewer nodes.');
  if (lines.length < 2) throw new InputError(`${name}: a tree needs 2 nodes or more, and this has ${lines.length}.`);
  const rows = lines.map((line) => readRow(line, name));
  const parent = linkRows(rows, name);

  const low = [0, 1, 2].map((axis) => rows.reduce((min, row) => Math.min(min, row.position[axis]), Infinity));
  const extent = rows.reduce((max, { position: [x, y, z] }) => Math.max(max, x - low[0], y - low[1], z - low[2]), 0);
  if (extent < 1 / MAX_MAGNITUDE) throw new InputError(`${name}: all the nodes are at the same place.`);
  const scale = metresPerUnit(extent);
  const origin = rows[parent.indexOf(-1)].position.with(1, low[1]);
  return arrangeSkeleton({
    parent,
    position: rows.flatMap((row) => row.position.map((value, axis) => (value - origin[axis]) * scale)),
    thickness: rows.map((row) => Math.max(2 * row.radius, THINNEST * extent) * scale),
  });
}

export function encodeSwc({ parent, position, thickness }: Skeleton): Bytes {
  const UNDEFINED_TYPE = 0;
  const toMicrometre = (metres: number) => Math.round(metres * 1e6) / 1e6;
  const rows = Array.from(parent, (mother, node) => {
    const measures = [...position.subarray(3 * node, 3 * node + 3), thickness[node] / 2].map(toMicrometre);
    return [node + 1, UNDEFINED_TYPE, ...measures, mother < 0 ? -1 : mother + 1].join(' ');
  });
  return encodeLines(['# A tree from Ramure, in metres, Y up', `# ${COLUMNS.join(' ')}`, ...rows]);
}

function readRow({ text, number: line }: Line, name: string): Row {
  const fields = text.split(/\s/.test(text) ? /,?\s+/ : ',');
  if (fields.length < COLUMNS.length) {
    throw faultAt(name, line, `expected 7 columns (${COLUMNS.join(', ')}), but found ${fields.length}.`);
  }
  const [id, , x, y, z, radius, mother] = COLUMNS.map((column, index) => {
    const value = fields[index] === '' ? Number.NaN : Number(fields[index]);
    if (Math.abs(value) < MAX_MAGNITUDE) return value;
    throw faultAt(name, line, `expected a number for ${column}, but found ${quoted(fields[index])}.`);
  });
  if (radius < 0) throw faultAt(name, line, `the radius is negative: ${radius}.`);
  return { line, id, position: [x, y, z], radius, mother };
}

/** The index of each row's mother, once the rows are known to make exactly one tree. */
function linkRows(rows: Row[], name: string): number[] {
  const indexOfId = new Map<number, number>();
  for (const [index, { id, line }] of rows.entries()) {
    const earlier = indexOfId.get(id);
    if (earlier !== undefined) throw faultAt(name, line, `id ${id} was already used on line ${rows[earlier].line}.`);
    indexOfId.set(id, index);
  }
  const parent = rows.map(({ mother, line }) => {
    const index = mother < 0 ? -1 : indexOfId.get(mother);
    if (index === undefined)
      throw faultAt(name, line, `its parent, ${mother}, is not in the file. A root's parent is -1.`);
    return index;
  });
  const [root, rival] = rows.filter(({ mother }) => mother < 0);
  if (rival) throw faultAt(name, rival.line, `a second root, after line ${root.line}. Keep one tree in the file.`);

  // Each climb stops at the root or at an earlier climb's trail. Meeting its own trail means a loop.
  const climbedFrom = new Int32Array(rows.length).fill(-1);
  for (let start = 0; start < rows.length; start++) {
    let node = start;
    for (; node >= 0 && climbedFrom[node] < 0; node = parent[node]) climbedFrom[node] = start;
    if (climbedFrom[node] === start) throw faultAt(name, rows[node].line, `node ${rows[node].id} is its own ancestor.`);
  }
  return parent;
}

/** 1 for a tree of plausible size, and otherwise the power of ten that makes it 3 to 30 metres across. */
function metresPerUnit(extent: number): number {
  if (extent >= PLAUSIBLE_METRES[0] && extent <= PLAUSIBLE_METRES[1]) return 1;
  let scale = 1;
  while (extent * scale < 3) scale *= 10;
  while (extent * scale > 30) scale /= 10;
  return scale;
}
