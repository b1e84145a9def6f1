import { oklab, oklch } from 'culori';
import { expect, test } from 'vitest';
import { paintersRamp } from '../../../src/models/palette/ramp.ts';

const BASES = ['#4f8a32', '#7a5f48', '#eef2f8', '#b8482a', '#3f78a8', '#f2b6cc', '#808080'];

test.each(BASES)('the ramp of %s rises through it, from cool shadow to warm light', (base) => {
  const ramp = paintersRamp(base);
  expect(ramp.indexOf(base) / (ramp.length - 1)).toBeCloseTo(2 / 3);
  const lightness = ramp.map((stop) => oklab(stop).l);
  expect(lightness).toEqual(lightness.toSorted());
  expect(lightness[0]).toBeLessThan(oklab(base).l / 2);
  const warmth = (colour) => oklab(colour).b / oklab(colour).l;
  expect(warmth(ramp[0])).toBeLessThan(warmth(base));
  expect(oklab(ramp.at(-1)).b).toBeGreaterThan(oklab(base).b);
});

test('green turns to teal in shadow and to yellow in the sun', () => {
  const hues = paintersRamp('#4f8a32').map((stop) => oklch(stop).h);
  expect(hues).toEqual(hues.toSorted((a, b) => b - a));
  expect(hues[0] - hues.at(-1)).toBeGreaterThan(45);
});
