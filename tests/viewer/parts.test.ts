// The viewer's logic that needs no browser.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flown, noMove } from '../../src/viewer/camera/moves.ts';
import { numberIn, numbersIn } from '../../src/viewer/controls/numbers.ts';
import { withShares } from '../../src/viewer/controls/shares.ts';
import { ChangeReceiver, ChangeSender } from '../../src/viewer/drawing/changes.ts';
import { CopyCache, copiesOf } from '../../src/viewer/drawing/copies.ts';
import { latestOnly } from '../../src/viewer/latest.ts';
import { frameFilling, layoutOf } from '../../src/viewer/layout.ts';
import { sharing } from '../../src/viewer/work/sharing.ts';
import { cameraProjection } from '../../src/world/camera.ts';

test('one job runs and one waits, which sees the latest input', async () => {
  const [seen, ends] = [[], []];
  let input = 0;
  const run = latestOnly(() => new Promise((resolve) => ends.push(resolve, seen.push(input))));
  const first = run();
  await expect.poll(() => seen).toEqual([0]);
  const later = [1, 2, 3].map((value) => {
    input = value;
    return run();
  });
  ends[0]('first');
  await expect.poll(() => seen).toEqual([0, 3]);
  ends[2]('last');
  expect(await Promise.all([first, ...later])).toEqual(['first', 'last', 'last', 'last']);
});

test('only changed parts cross between threads, and the rest keep their identity', () => {
  const [sender, receiver] = [new ChangeSender(), new ChangeReceiver()];
  const send = (whole: object) => receiver.with(structuredClone(sender.changesIn(whole)));
  const [mesh, casters] = [{ facets: 1 }, { facets: 2 }];
  const first = send({ mesh, casters });
  expect(send({ mesh, casters })).toBe(first);
  const second = send({ mesh });
  expect(second.scenery).toBe(first.scenery);
  expect(second.casters).toBeUndefined();
});

test('a part can be handed to the software renderer again after its second copy has gone', () => {
  const noise = Int32Array.of(1, 2, 3);
  const [sent, cache] = [copiesOf({ parts: { noise } }, true), new CopyCache()];
  cache.keep({ spareIds: ['noise'] }, sent.secondCopies);
  expect(cache.take(sent.message).parts.noise).toBe(sent.secondCopies.noise);
  const again = cache.take(sent.message).parts;
  expect(again).toEqual({ noise });
  expect([noise, sent.message.parts.noise, sent.secondCopies.noise]).not.toContain(again.noise);
});

test('a fitted frame, or a pair, is shown at a whole scale and fills its room', () => {
  const side = fc.integer({ min: 300, max: 4000 });
  const property = fc.property(
    side,
    side,
    fc.integer({ min: 1, max: 6 }),
    fc.boolean(),
    (width, height, chunk, isPair) => {
      const room = { width, height };
      const layout = layoutOf(room, frameFilling(room, chunk, isPair), isPair);
      expect(Number.isInteger(layout.scale) && layout.scale >= chunk).toBe(true);
      for (const spare of [width - layout.width * layout.scale, height - layout.height * layout.scale]) {
        expect(spare >= 0 && spare < 2 * layout.scale).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

test('a matrix row still sums to 1, and keeps the shares that were typed', () => {
  const typing = (row: number[], typed: object, first?: number) => withShares(row, new Map(typed), first);
  expect(typing([0.5, 0.3, 0.2], [[0, 0]])).toEqual([0, 0.6, 0.4]);
  expect(typing([0, 0, 1], [[2, 0.75]])).toEqual([0, 0.25, 0.75]);
  expect(typing([0, 1, 0], [[1, 0.25]], 1)).toEqual([0, 0.25, 0.75]);
  const [oldest, newest] = [
    [0, 0.7],
    [1, 0.2],
  ];
  expect(typing([0.7, 0.1, 0.2], [oldest, newest])).toEqual([0.7, 0.2, 0.1]);
  expect(typing([0.7, 0.1, 0.1], [oldest, [1, 0.6]])).toEqual([0.35, 0.6, 0.05]);
});

test.each([
  ['0,325', { minimum: 0, maximum: 1 }, 0.325],
  ['1,250', { minimum: 0.05, maximum: 150 }, 1.25],
  ['1,250', { minimum: 1, maximum: 10_000, slider: [50, 1500] }, 1250],
  ['20,000', { type: 'integer', minimum: 0, maximum: 500_000 }, 20_000],
  ['1 000,5', {}, 1000.5],
  ['−12,5', {}, -12.5],
  ['1,2,3', {}, '1,2,3'],
  [' ', {}, ' '],
])('"%s" in the field %j is %j', (text, field, value) => {
  expect(numberIn(text, field)).toBe(value);
});

test('a list is typed with commas or spaces, and may have decimal commas', () => {
  const lists = ['5, 2, 0', '5,2,0', '0,5 0,25', '0,5; 2,', '0,325', '0.5,0.25'];
  expect(lists.map(numbersIn)).toEqual([[5, 2, 0], [5, 2, 0], [0.5, 0.25], [0.5, 2], [0.325], [0.5, 0.25]]);
});

test('a new scene equals what it was given as, and shares all that is unchanged', () => {
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (before, after) => {
    expect(sharing({ kept: before, changed: 1 }, structuredClone({ kept: before, changed: 2 })).kept).toBe(before);
    expect(sharing(before, after)).toEqual(after);
  });
  fc.assert(property, { seed: 1 });
});

test('no flight goes under the ground', () => {
  const floor = { side: 2, span: 100, altitudes: Float32Array.of(5, 45, 5, 45) };
  const framing = { centre: [0, 30, 0], radius: 50, halfHeight: 20, reach: 80, floor };
  const amount = fc.double({ min: -2, max: 2, noNaN: true });
  const move = fc.record(Object.fromEntries(Object.keys(noMove()).map((part) => [part, amount])));
  const property = fc.property(fc.array(move, { minLength: 5 }), (moves) => {
    const camera = { azimuth: 0, elevation: 10, zoom: 1, projection: 'perspective', fieldOfView: 40 };
    const view = { camera, width: 4, height: 3 };
    for (const step of moves) {
      view.camera = flown(framing, view, step);
      // Without the floor, which the projection would apply too.
      const [x, y] = cameraProjection({ ...framing, floor: undefined }, view).eye;
      expect(y).toBeGreaterThan(25 + 0.4 * Math.min(Math.max(x, -50), 50) - 1e-6);
    }
  });
  fc.assert(property, { seed: 1 });
});
