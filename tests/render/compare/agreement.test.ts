import { expect, test } from 'vitest';
import { measureAgreement } from '../../../src/render/compare/agreement.ts';

const frame = (...indices) => ({ indices: Uint8Array.from(indices) });

test('only pixels where either frame shows something count', () => {
  const empty = frame(0, 0, 0, 0, 1, 1);
  expect(measureAgreement(frame(0, 5, 5, 0, 1, 7), frame(0, 5, 6, 5, 1, 7), empty)).toEqual({
    counted: 4,
    differing: 2,
    share: 0.5,
  });
  expect(measureAgreement(empty, empty, empty).share).toBe(1);
  expect(() => measureAgreement(frame(0), empty, empty)).toThrow('differ in size');
});
