import { expect, test } from 'vitest';
import { withFewRanges } from '../../src/world/draws.ts';

test('fewer ranges cover all that the many did, and the smallest gaps', () => {
  const verticesBefore = [0, 10, 11, 20, 70, 80, 85, 90, 190, 200];
  const mesh = { starts: verticesBefore.flatMap((vertices) => [vertices, 0, 0, 0]) };
  // The gaps hold 1, 50, 5 and 100 vertices.
  const draw = { mesh, ranges: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] };
  expect(withFewRanges(draw, 5)).toBe(draw);
  expect(withFewRanges(draw, 3).ranges).toEqual([0, 3, 4, 7, 8, 9]);
  expect(withFewRanges(draw, 1).ranges).toEqual([0, 9]);
});
