import { differenceEuclidean, rgb } from 'culori';
import { expect, test } from 'vitest';
import { KEYED_OUT, rampsOfImage } from '../../../src/models/palette/image.ts';
import { idealColours } from '../../../src/models/palette/rows.ts';
import { FOG_STEPS, LEVELS } from '../../../src/models/palette/shading.ts';

const TREE = ['#1e4020', '#346524', '#6daa2c', '#442410', '#854c30', '#e8a0c0'];
const picture = (colours: string[]) => ({
  rgba: Uint8Array.from(colours.map(rgb).flatMap(({ r, g, b, alpha = 1 }) => [r, g, b, alpha].map((v) => v * 255))),
});

test('ramps and lights give the picture back', () => {
  const { ramps, ramp, light } = rampsOfImage(picture(['#ff00ff', ...TREE]), 'tree.png');
  const ideal = idealColours(ramps);
  expect(ramps.length).toBeLessThanOrEqual(4);
  TREE.forEach((colour, i) => {
    const at = 4 * (ramp[i + 1] * FOG_STEPS * LEVELS + (light[i + 1] >> 2));
    const shown = `rgb(${ideal.subarray(at, at + 3)})`;
    expect(differenceEuclidean('oklab')(shown, colour)).toBeLessThan(0.02);
  });
});

test('the background is what is transparent, or else the colour of the first corner', () => {
  const keyed = (colours) => [...rampsOfImage(picture(colours), 'tree.png').ramp].map((ramp) => ramp === KEYED_OUT);
  expect(keyed(['#ff00ff', '#346524', '#ff00ff'])).toEqual([true, false, true]);
  expect(keyed(['#ff00ff', '#34652440', '#ff00ff'])).toEqual([false, true, false]);
  expect(() => keyed(['#346524', '#346524'])).toThrow('tree.png shows nothing but its background');
});
