import { expect, test } from 'vitest';
import { atan2, cos, exp, log, pow, sin } from '../../src/core/elementary.ts';
import { jitter, random } from '../../src/core/random.ts';

test('the elementary functions match the built-in ones to eleven digits', () => {
  for (let i = 0; i < 2000; i++) {
    const [x, y] = [40 * jitter(i, 0), 40 * jitter(i, 1)];
    expect(sin(x)).toBeCloseTo(Math.sin(x), 11);
    expect(cos(x)).toBeCloseTo(Math.cos(x), 11);
    expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 11);
    expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 11);
    expect(log(Math.exp(x))).toBeCloseTo(x, 11);
    expect(pow(Math.abs(x), y / 10) / Math.abs(x) ** (y / 10)).toBeCloseTo(1, 11);
  }
});

test('small neighbouring keys and salts give even, unrelated values', () => {
  const bins = new Array(16).fill(0);
  for (let key = 0; key < 400; key++) {
    for (let salt = 0; salt < 400; salt++) {
      bins[4 * Math.floor(4 * random(key, salt)) + Math.floor(4 * random(key + 1, salt))]++;
    }
  }
  for (const count of bins) expect(Math.abs(count - 10_000)).toBeLessThan(400);
});
