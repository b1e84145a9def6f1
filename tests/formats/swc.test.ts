import { expect, it } from 'vitest';
import { decodeSwc, encodeSwc } from '../../src/formats/swc.ts';
import { analyseTree } from '../../src/models/tree/analyse.ts';
import { skeletonOfTracing } from '../../src/models/tree/tracing.ts';
import { SAVINGS, sample, utf8, utf16 } from './fixtures.ts';

// A bent trunk, then three daughters at once, one of them with no length.
const ROWS = [
  '10 1 5 2 5 0.5 -1',
  '11 3 5 3 5 0.4 10',
  '12 3 5 4 5 0.3 11',
  '13 3 4 6 5 0.1 12',
  '14 3 7 5 5 0.2 12',
  '15 3 5 4 5 0 12',
];
const TEXT = `# Relevé\n${ROWS.join('\n')} # last\n`;
const standing = (bytes, params = {}) =>
  skeletonOfTracing(decodeSwc(bytes, 't.swc'), { up: 'auto', unit: 'auto', ...params });
const read = (text: string, params = {}) => standing(utf8(text), params);
const heightOf = (skeleton) => analyseTree(skeleton).height;
const tips = ({ end, position, thickness }) =>
  [...end.keys()]
    .filter((node) => end[node] === node + 1)
    .map((node) => [...position.subarray(3 * node, 3 * node + 3), thickness[node]]);

it('stands the tree on the origin, with diameters for radii, and none too thin to see', () => {
  const tree = read(TEXT);
  expect([...tree.position.subarray(0, 3), tree.thickness[0], tree.order[1]]).toEqual([0, 0, 0, 1, 2]);
  expect(tips(tree).sort()).toEqual([
    [-1, 4, 0, Math.fround(0.2)],
    [0, 2, 0, Math.fround(4 / 2000)],
    [2, 3, 0, Math.fround(0.4)],
  ]);
});

it.each(Object.entries(SAVINGS))('reads the same tree: %s', (_, save) => {
  expect(read(save(TEXT))).toEqual(read(TEXT));
});

it.each([
  ['reversed rows', ROWS.toReversed()],
  ['commas and a heading', ['id type x y z radius parent', ...ROWS].map((row) => row.replaceAll(' ', ','))],
  ['a title, and a heading of other words', ['Plot 7, north side', 'Knoten Typ X Y Z Radius Eltern', ...ROWS]],
  [
    'a spreadsheet with decimal commas',
    [
      '"id";"type";"x";"y";"z";"r";"parent"',
      ...ROWS.map((row) => row.replaceAll(' ', ';').replaceAll('.', ',')),
      ';;;;;;',
    ],
  ],
  [
    'columns in another order',
    ['parent,id,x,y,z,radius', ...ROWS.map((row) => [6, 0, 2, 3, 4, 5].map((place) => row.split(' ')[place]).join())],
  ],
  ['0 as the parent of the root', ROWS.with(0, '10 1 5 2 5 0.5 0')],
  ['extra columns', ROWS.map((row) => `${row} 0 0`)],
])('reads the same tree from %s', (_, rows) => {
  expect(read(rows.join('\n'))).toEqual(read(TEXT));
});

it('lifts a tree that hangs below its root', () => {
  expect([...read('1 0 0 0 0 1 -1\n2 0 0 -5 0 1 1').position]).toEqual([0, 5, 0, 0, 0, 0]);
});

it.each([12e-6, 12, 1200, 12e9])('gives a tree of %d units a drawable size', (height) => {
  const { position, thickness } = read(`1 0 0 0 0 0 -1\n2 0 0 ${height} 0 ${height / 24} 1`);
  expect([position[4], thickness[1]]).toEqual([12, 1]);
});

it('reads UTF-16, as PowerShell saves it', () => {
  expect(standing(utf16(TEXT))).toEqual(read(TEXT));
  expect(standing(utf16(TEXT).swap16())).toEqual(read(TEXT));
});

it.each(['tree-z-up-survey.swc', 'tree-header-root-zero.swc'])('%s is the 12 m tree, upright', (name) => {
  const nodesOf = ({ position }) =>
    Array.from({ length: position.length / 3 }, (_, node) =>
      [...position.subarray(3 * node, 3 * node + 3)].map((value) => Math.round(1000 * value) + 0).join(),
    ).sort();
  expect(analyseTree(standing(sample(name)))).toMatchObject({ height: 12, terminals: 16 });
  expect(nodesOf(standing(sample(name)))).toEqual(nodesOf(standing(sample('tree.swc'))));
});

it.each([
  [240, 2.4],
  [3500, 35],
  [12_000, 12],
  [42_000, 42],
])('takes a scan %d units high, along Z, to be %d m', (units, metres) => {
  expect(heightOf(read(`1 0 0 0 0 5 -1\n2 0 9 7 ${units} 5 1`))).toBeCloseTo(metres, 4);
});

it('goes by the scene first, then by the comments, then by the shape', () => {
  const rows = '1 0 0 0 0 1 -1\n2 0 0 30 90 1 1';
  expect(heightOf(read(rows))).toBe(90);
  expect(heightOf(read(`# Units: cm\n${rows}`))).toBeCloseTo(0.9);
  expect(heightOf(read(`# Traced in a lab, coordinates in feet, Y up\n${rows}`))).toBeCloseTo(9.144);
  expect(heightOf(read(`# units = ft, Y up\n${rows}`, { up: 'z', unit: 'mm' }))).toBeCloseTo(0.09);
  expect(heightOf(read(rows, { height: 7 }))).toBe(7);
});

it('leaves a flat tracing on its feet, though nothing lies below its root along Z', () => {
  expect(heightOf(read('1 0 0 0 0 1 -1\n2 0 0 -40 2 1 1\n3 0 30 40 3 1 1'))).toBe(80);
});

it('keeps several roots where they stand, joined by nothing that counts as wood', () => {
  const grove = read('1 0 10 0 0 0.5 -1\n2 0 10 4 0 0.5 1\n3 0 16 0 0 0.25 -1\n4 0 16 3 0 0.25 3');
  expect(tips(grove).sort()).toEqual([
    [-3, 4, 0, 1],
    [3, 3, 0, 0.5],
  ]);
  expect(analyseTree(grove)).toMatchObject({ terminals: 2, totalLength: 7 });
});

it('reads a chain 100,000 nodes deep', () => {
  const rows = Array.from({ length: 100_000 }, (_, node) => `${node} 0 0 ${node / 1e4} 0 0.1 ${node - 1}`);
  expect(read(rows.reverse().join('\n')).parent.length).toBe(100_000);
});

it('writes one row a node, mothers first', () => {
  const lines = Buffer.from(encodeSwc(read('7 1 0 0 0 0.5 -1\n3 1 0.25 2 0 0.1 7')))
    .toString()
    .split('\n');
  expect(lines.filter((line) => !line.startsWith('#'))).toEqual(['1 0 0 0 0 0.5 -1', '2 0 0.25 2 0 0.1 1', '']);
});

it.each([
  ['11 3 0 0 0 1 10', /t\.swc, line 8: id 11 was already used on line 3/],
  ['20 3 0 0 0 1 19', /line 8: its parent, 19, is not in the file/],
  ['20 3 0 0 0 1 21\n21 3 0 0 0 1 20', /line 8: node 20 is its own ancestor/],
  ['20 3 0 0 1 10', /line 8: expected 7 columns/],
  ['20 3 0,5 0 0 1 10', /line 8: expected a number for x, but found "0,5"/],
  ['20 3 0 0 0 -1 10', /line 8: the radius is negative/],
])('refuses %j', (row, message) => {
  expect(() => read(TEXT + row)).toThrow(message);
});

const SCAN = '1 0 0 0 0 1 -1\n2 0 1 2 12 1 1';

it.each([
  ['# Plot 4, DBH in cm: 42', 12],
  ['# Oak scanned in Ft. Worth', 12],
  ['# converted from Y-up to Z-up', 12],
  ['# All coordinates are in dm (up axis: Y)', 0.2],
  ['# id type x[cm] y[cm] z[cm] radius[cm] parent', 0.12],
  ['# Columns: id type x z y radius parent', 12],
  ['# each row has id type x y z radius parent', 12],
])('takes only a clear statement from %j', (comment, height) => {
  expect(heightOf(read(`${comment}\n${SCAN}`))).toBeCloseTo(height);
});

it.each([
  ['# id parent x y z radius type', (row) => [0, 6, 2, 3, 4, 5, 1].map((place) => row[place])],
  ['id type radius_m x_m y_m z_m parent', (row) => [0, 1, 5, 2, 3, 4, 6].map((place) => row[place])],
  ['id type x_m y_m z_m diameter_cm parent', (row) => row.with(5, 200 * row[5])],
])('follows the header %j', (header, columns) => {
  expect(read([header, ...ROWS.map((row) => columns(row.split(' ')).join(' '))].join('\n'))).toEqual(read(TEXT));
});

it.each([
  ['id type width x y z parent\n1 0 1 0 0 0 -1\n2 0 1 0 5 0 1', /line 1: the header has no column named radius/],
  ['Nr Eltern x y z radius Typ\n1 -1 0 0 0 1 3\n2 1 0 5 0 1 3', /header has no column named id or parent/],
])('blames the header of %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

it('stands a scan up in spite of its roots', () => {
  expect(heightOf(read(`${SCAN}\n3 0 0.3 0.1 -3 1 1`))).toBe(15);
});

it.each([1, 100])('takes the unit of a wide plot from its trees, at %d units a metre', (units) => {
  const [far, top] = [200 * units, 12 * units];
  expect(heightOf(read(`1 0 0 0 0 1 -1\n2 0 0 0 ${top} 1 1\n3 0 ${far} 0 0 1 -1\n4 0 ${far} 0 ${top} 1 3`))).toBe(12);
});
