import { expect, test } from 'vitest';
import { fewRanges } from '../../src/world/draws.ts';

test('fewer ranges cover all that the many did, and the smallest gaps', () => {
  // The gaps hold 1, 50, 5 and 100 vertices.
  const ranges = [
    [0, 10],
    [11, 20],
    [70, 80],
    [85, 90],
    [190, 200],
  ].map(([from, to]) => ({ from: [from, 0, 0, 0, 0], to: [to, 0, 0, 0, 0] }));
  const boundsOf = (most) => fewRanges(ranges, most).flatMap(({ from, to }) => [from[0], to[0]]);
  expect(fewRanges(ranges, 5)).toEqual(ranges);
  expect(boundsOf(3)).toEqual([0, 20, 70, 90, 190, 200]);
  expect(boundsOf(1)).toEqual([0, 200]);
});

test('ranges whose vertices touch stay apart if other facets lie between them, as a tile’s other levels do', () => {
  const tiles = [
    { from: [0, 0, 0, 0, 0], to: [10, 30, 0, 0, 0] },
    { from: [10, 60, 0, 0, 0], to: [20, 90, 0, 0, 0] },
  ];
  expect(fewRanges(tiles, Infinity)).toEqual(tiles);
});
