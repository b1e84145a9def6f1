import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Blade, buildBlade } from '../../../src/models/leaf/blade.ts';
import { growLobes, type Knot, type Point, pointAt } from '../../../src/models/leaf/lobes.ts';
import { curve } from '../../../src/models/leaf/margin.ts';
import { leafSchema } from '../../../src/models/leaf/params.ts';
import { anyValues } from '../tree/support.ts';

const FLOAT32_STEP = 2 ** -23;

const leaf = (overrides = {}) => leafSchema.parse(overrides);
const anyLeaf = anyValues(leafSchema).map((values) => leaf({ ...values, lobes: (values.lobes ?? 1) | 1 }));

const turn = (a: Point, b: Point, c: Point) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const pointsOf = ({ points }: Blade) =>
  Array.from({ length: points.length / 2 }, (_, n): Point => [points[2 * n], points[2 * n + 1]]);
const enclosed = (ring: Point[]) =>
  Math.abs(ring.reduce((sum, point, n) => sum + turn([0, 0], point, ring.at(n - 1) as Point), 0)) / 2;
const covered = (blade: Blade) => {
  const points = pointsOf(blade);
  return [...blade.zone.keys()].reduce(
    (sum, n) => sum + enclosed([...blade.triangles.subarray(3 * n, 3 * n + 3)].map((corner) => points[corner])),
    0,
  );
};

/** The margin and each zone's edge. Every one starts at the blade's root. */
function ringsOf(blade: Blade): Point[][] {
  const rings: Point[][] = [];
  for (const point of pointsOf(blade)) {
    if (point[0] === blade.points[0] && point[1] === blade.points[1]) rings.push([]);
    rings.at(-1)?.push(point);
  }
  return rings;
}

const byHeight = (a: Point, b: Point) => a[1] - b[1];

function crossings(rings: Point[][]): number {
  const sides = rings.flatMap((ring) => ring.map((point, n) => [point, ring.at(n - 1) as Point].sort(byHeight)));
  sides.sort((a, b) => byHeight(a[0], b[0]));
  const sideOf = (a: Point, b: Point, point: Point) => {
    const distance = turn(a, b, point) / Math.hypot(b[0] - a[0], b[1] - a[1]);
    return Math.abs(distance) > FLOAT32_STEP ? Math.sign(distance) : 0;
  };
  const apart = ([a, b]: Point[], [c, d]: Point[]) => sideOf(a, b, c) * sideOf(a, b, d) < 0;
  let count = 0;
  for (const [n, side] of sides.entries()) {
    for (let other = n + 1; other < sides.length && byHeight(sides[other][0], side[1]) <= 0; other++) {
      if (apart(side, sides[other]) && apart(sides[other], side)) count++;
    }
  }
  return count;
}

test('any leaf has a simple margin and nested zones, which its triangles cover exactly once', () => {
  const check = (params, seed: number, detail) => {
    const blade = buildBlade(params, seed, detail);
    const rings = ringsOf(blade);
    expect(rings.length).toBe(detail < 4 ? 1 : params.zones);
    expect(crossings(rings)).toBe(0);
    const areas = rings.map(enclosed);
    expect(areas).toEqual(areas.toSorted((a, b) => b - a));
    expect(covered(blade) / areas[0]).toBeCloseTo(1, 3);
    expect(blade.veins.every(Number.isFinite)).toBe(true);
    expect(blade.zone.length).toBeLessThanOrEqual([2, 4, params.lobes > 3 ? 13 : 8, 48][detail] ?? Infinity);
  };
  fc.assert(fc.property(anyLeaf, fc.nat(), fc.constantFrom(0, 1, 2, 3, 4, 5), check), { numRuns: 400, seed: 1 });
});

test('the kite has the area and the length of the polygon', () => {
  const params = leaf({ lobes: 5, nodes: 5, smoothing: 0 });
  const [kite, polygon] = [buildBlade(params, 1, 0), buildBlade(params, 1, 4)];
  expect(covered(kite)).toBeCloseTo(covered(polygon), 6);
  expect(covered(buildBlade(params, 1, 1))).toBeCloseTo(covered(polygon), 6);
  for (const blade of [kite, polygon]) expect(Math.max(...pointsOf(blade).map(([, y]) => y))).toBeCloseTo(1, 6);
});

test('a leaf worked by hand', () => {
  const plain = { lengthLaw: 'constant', jitter: 0, offset: 0, stalk: 0, zones: 1, smoothing: 0 };
  const blade = buildBlade(leaf({ ...plain, nodes: 1, veinAngle: 90, width: 1, neck: 1 }), 1, 4);
  expect([...blade.points]).toEqual([0, 0, -0.5, 0.5, 0, 1, 0.5, 0.5].map((value) => expect.closeTo(value, 6)));
});

test('lobes fan out evenly, with fewer nodes away from the centre', () => {
  const halves = growLobes(leaf({ lobes: 5, nodes: 8, falloff: 0.5, lobeAngle: 30 }), 1).filter((_, n) => n % 2);
  expect(halves.map(({ tips }) => tips.length)).toEqual([2, 4, 8, 4, 2]);
  const bearings = halves.map((half) => (Math.atan2(...pointAt(half, [1, 0])) * 180) / Math.PI);
  expect(bearings).toEqual([-60, -30, 0, 30, 60].map((angle) => expect.closeTo(angle, 6)));
});

test.each([
  ['constant', () => 1],
  ['linear', (depth: number) => 1 + 2 * depth],
  ['logarithmic', (depth: number) => 1 + 2 * Math.log(1 + depth)],
])('secondary veins follow the %s law, offset from left to right', (lengthLaw, length) => {
  const [left, right] = growLobes(
    leaf({ lengthLaw, slope: 2, jitter: 0, width: 1, taper: 0, point: 0, offset: 0.4 }),
    1,
  );
  expect(left.tips.map(([, t]) => t)).toEqual([3, 2, 1, 0].map((depth) => expect.closeTo(length(depth), 9)));
  expect(right.tips[3][0] - left.tips[3][0]).toBeCloseTo(0.4 * length(0), 9);
});

test('tangents are collinear on a smooth margin, and open outward for teeth and inward for bulges', () => {
  const knots: Knot[] = [1, 3, 2.5, 1.5, 0].map((t, s) => [s, t * Math.min(s, 1)]);
  const steps = 2000;
  const kinks = (teeth: number) => {
    const t = curve(knots, leaf({ teeth }), steps).map((knot) => knot[1]);
    return [2, 3].map((knot) => steps * (2 * t[knot * steps] - t[knot * steps - 1] - t[knot * steps + 1]));
  };
  for (const kink of kinks(0)) expect(kink).toBeCloseTo(0, 2);
  for (const kink of kinks(0.5)) expect(kink).toBeGreaterThan(1);
  for (const kink of kinks(-0.5)) expect(kink).toBeLessThan(-1);
});

test('narrow settings give a needle', () => {
  const needle = pointsOf(buildBlade(leaf({ width: 0.05 }), 1, 5));
  expect(Math.max(...needle.map(([x]) => Math.abs(x)))).toBeLessThan(0.015);
});

test('veins appear with detail: none, then the stalk and main veins, then all', () => {
  const params = leaf({ lobes: 3, nodes: 4, falloff: 0.5 });
  expect([3, 4, 5].map((detail) => buildBlade(params, 1, detail).veins.length / 4)).toEqual([0, 4, 20]);
});

test('an even number of lobes is refused', () => {
  expect(leafSchema.safeParse({ lobes: 4 }).error?.issues[0].message).toContain('odd');
});
