import { expect, test } from 'vitest';
import { sceneryInRow } from '../../src/build/lineup.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { draw } from '../support/draw.ts';
import { tracingOf } from '../support/skeleton.ts';

const small = { display: { width: 60, height: 45 }, shadows: { size: 64 } };
const topology = { order: 3 };

test('null gives one tree of a lineup its default back', () => {
  const input = {
    ...small,
    tree: { topology, height: 3, foliage: { season: 0 } },
    lineup: [{ height: null, foliage: null }],
  };
  expect(draw(input).frame).toEqual(draw({ ...small, tree: { topology } }).frame);
  expect(resolveScene(resolveScene(input))).toEqual(resolveScene(input));
});

test('a lineup casts shadows if its own trees are solid', () => {
  const casts = (style, own) =>
    draw({ ...small, tree: { topology, drawing: { style } }, lineup: [{ drawing: { style: own } }] }).world.casters !==
    undefined;
  expect(casts('filled', 'cones')).toBe(true);
  expect(casts('cones', 'filled')).toBe(false);
});

test('a lineup has no more nodes than one tree may', () => {
  const count = 600_000;
  const pole = tracingOf(Array.from({ length: count }, (_, node) => [node - 1, 0, (3 * node) / count, 0, 0]));
  const input = { ...small, tree: { file: 'pole.swc', foliage: { density: [0] } }, lineup: Array(8).fill({}) };
  expect(() => draw(input, { assets: { skeletons: new Map([['pole.swc', pole]]) } })).toThrow(
    'Too many nodes in the lineup',
  );
});

test('a lineup has no more vertices than one mesh may, and stops meshing once it has', () => {
  const meshed = [];
  const meshOf = (place) => meshed.push(place) && { mesh: { paints: { length: 6_000_000 } } };
  expect(() => sceneryInRow(undefined, Array(8).fill([0, 0, 0]), meshOf)).toThrow('Too many vertices: 18,000,000');
  expect(meshed).toEqual([0, 1, 2]);
});
