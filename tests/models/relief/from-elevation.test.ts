import { expect, it } from 'vitest';
import { InputError } from '../../../src/core/input-error.ts';
import { random } from '../../../src/core/random.ts';
import { reliefFromElevation } from '../../../src/models/relief/from-elevation.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { mainRiver } from '../../../src/models/relief/rivers.ts';
import { fillSmallVoids } from '../../../src/models/relief/voids.ts';
import { facetAreas, point, reliefParams, riverVertices, uphillFlows, vertices } from './measures.ts';

/** 101 × 61 samples. `altitude` takes metres east and south of the centre. */
function survey(altitude, given = {}, cell = [10, 10]) {
  const altitudes = new Float32Array(101 * 61).map((_, i) =>
    altitude(10 * ((i % 101) - 50), 10 * (Math.floor(i / 101) - 30)),
  );
  return reliefFromElevation(
    { width: 101, height: 61, altitudes, cell: cell ?? undefined },
    reliefParams({ facets: 8000, ...given }),
  );
}

const NO_BEDS = { waters: 'thesis' };

it('keeps a survey’s extent, compass and differences of altitude', () => {
  const relief = survey((x, z) => 900 + 0.1 * x - 0.2 * z, NO_BEDS);
  const probe = new Probe(relief);
  expect([relief.width, relief.depth, relief.cut]).toEqual([1000, 600, true]);
  expect(probe.altitudeAt(300, -200) - probe.altitudeAt(0, 0)).toBeCloseTo(70, 1);
  expect(probe.altitudeAt(-500, 300)).toBeGreaterThan(0);
  expect(probe.altitudeAt(-500, 300)).toBeLessThan(10);
});

it('scales a file without units to the size and height asked for', () => {
  const relief = survey((x) => 0.5 + x / 2000, { size: 2000, height: 300 }, null);
  expect([relief.width, relief.depth]).toEqual([2000, 1200]);
  expect(relief.summit).toBeCloseTo(300, 2);
});

it('finds the river in a valley and the ridge line on a roof', () => {
  const valley = survey((x, z) => 500 - 0.05 * x + 0.4 * Math.abs(z));
  const stem = mainRiver(valley).map((v) => point(valley, v));
  expect(stem[0][0]).toBe(500);
  expect(stem.filter(([x, , z]) => x > -400 && Math.abs(z) > 15)).toEqual([]);

  const roof = survey((_, z) => 500 - 0.4 * Math.abs(z));
  const crest = roof.triangles.filter((v, e) => roof.ridge[e] && Math.abs(point(roof, v)[2]) < 15);
  expect(new Set(crest).size).toBeGreaterThan(0.9 * roof.columns);
});

it.each([
  ['a flat', () => 250],
  ['a flat at sea level', () => 0],
  ['steps', (x) => 100 + 20 * Math.round(x / 200)],
  ['pits everywhere', (x, z) => 100 + 50 * random(x, z)],
  ['missing cells', (x, z) => (random(x, z) < 0.2 ? Number.NaN : 300 + 0.1 * x)],
])('drains %s downhill', (_, altitude) => {
  const relief = survey(altitude);
  expect(relief.position.every(Number.isFinite)).toBe(true);
  expect(facetAreas(relief).every((area) => area > 0)).toBe(true);
  expect(uphillFlows(relief)).toEqual([]);
});

it('ends rivers at the bottom of a crater, and leaves its rim whole', () => {
  const relief = survey((x, z) => 400 - Math.abs(Math.hypot(x, z) - 200));
  const probe = new Probe(relief);
  const rim = Array.from({ length: 360 }, (_, i) => probe.altitudeAt(200 * Math.cos(i), 200 * Math.sin(i)));
  expect(relief.summit - Math.min(...rim)).toBeLessThan(15);
  expect(riverVertices(relief).some((v) => Math.hypot(point(relief, v)[0], point(relief, v)[2]) < 100)).toBe(true);
});

it('puts a coast’s sea, and missing ground, under water', () => {
  const probe = new Probe(survey((x, z) => (z > 200 ? Number.NaN : Math.max(0.2 * x, 0)), NO_BEDS));
  expect(probe.moveTo(-100, 0).altitude).toBeLessThan(0);
  expect(probe.moveTo(300, 260).altitude).toBeLessThan(0);
  expect(probe.moveTo(300, 0).altitude).toBeCloseTo(60, 1);
});

it('sinks the border on request', () => {
  const relief = survey((x) => 900 + 0.1 * x, { edge: 'sink' });
  const border = vertices(relief)
    .map((v) => point(relief, v))
    .filter(([x, , z]) => Math.abs(x) === 500 || Math.abs(z) === 300);
  expect(Math.max(...border.map(([, y]) => y))).toBeLessThan(0);
});

it('refuses a grid with no altitude or no area', () => {
  expect(() => survey(() => Number.NaN)).toThrow(InputError);
  expect(() => reliefFromElevation({ width: 1, height: 9, altitudes: new Float32Array(9) }, reliefParams())).toThrow(
    /1×9/,
  );
});

it('fills small voids exactly on a plane, and leaves a large one, and a bay on the border', () => {
  const plane = (at) => 100 + 2 * (at % 101) - 3 * Math.floor(at / 101);
  const within = (at, x, z, size) => [(at % 101) - x, Math.floor(at / 101) - z].every((gap) => gap >= 0 && gap < size);
  const isKept = (at) => within(at, 60, 60, 20) || within(at, 0, 40, 10);
  const altitudes = new Float32Array(101 * 101).map((_, at) =>
    isKept(at) || within(at, 20, 20, 9) || at === 50 ? Number.NaN : plane(at),
  );
  expect(fillSmallVoids({ width: 101, height: 101, altitudes })).toBe(82);
  const wrong = [...altitudes.keys()].filter((at) =>
    isKept(at) ? !Number.isNaN(altitudes[at]) : !(Math.abs(altitudes[at] - plane(at)) < 1e-3),
  );
  expect(wrong).toEqual([]);
});
