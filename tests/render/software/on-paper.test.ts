// Scenes so simple that their pixels can be worked out by hand.
import { expect, test } from 'vitest';
import { SOLID, THIN } from '../../../src/geometry/materials.ts';
import { pack } from '../../../src/geometry/mesh.ts';
import { directOf, GROUND_RAMP, paint } from '../../../src/geometry/paint.ts';
import { CELLS, FOG_STEPS, LEVELS } from '../../../src/models/palette/shading.ts';
import { lightSurface } from '../../../src/render/software/light.ts';
import { cameraProjection } from '../../../src/world/camera.ts';
import { cellAt, cellsOfRow } from '../../../src/world/dither.ts';
import { lightOf } from '../../../src/world/sun.ts';
import { draw } from '../../support/draw.ts';
import { rayThrough } from '../../support/rays.ts';

const radians = (degrees) => (degrees * Math.PI) / 180;

/** Looks straight down on the middle of the subject. */
const FROM_ABOVE = {
  camera: { azimuth: 0, elevation: 90, projection: 'orthographic', zoom: 3 },
  shadows: { cast: false },
  sky: { clouds: 0 },
  display: { width: 16, height: 16 },
};

/** A plane that slopes down toward +X by 30°, so that its normal has an azimuth of 90° and an elevation of 60°. */
const FALL = Math.tan(radians(30));
const board = {
  vertices: [
    [-1, 2 + FALL, -1],
    [-1, 2 + FALL, 1],
    [1, 2 - FALL, 1],
    [1, 2 - FALL, -1],
  ],
  faces: [[0, 1, 2, 3]],
};
const hillside = { width: 2, height: 2, altitudes: Float32Array.of(1, 0, 1, 0) };
const BOARD = { subject: 'polyhedra', polyhedra: { solids: [board] } };
const HILLSIDE = {
  file: 'a.png',
  facets: 2000,
  size: 100,
  height: 100 * FALL,
  sea: 'none',
  rivers: 0,
  occlusion: 0,
  mottle: 0,
};

/** Each with the shares of its ramp that the ambient light and a square-on sun give, and the tilt of its normal. */
const SURFACES = [
  ['a painted face', { ...BOARD, visibility: 'painter' }, 0.36, 0.5, 30],
  ['a face in the Z-buffer', { ...BOARD, visibility: 'depth' }, 0.36, 0.5, 30],
  ['a hillside', { subject: 'landscape', relief: HILLSIDE }, 0.25, 0.47, 30],
  [
    'the ground',
    { ...BOARD, ground: { mottle: 0 }, camera: { ...FROM_ABOVE.camera, target: [9, 0, 0] } },
    0.26,
    0.5,
    0,
  ],
];

const SUNS = [
  { azimuth: 90, elevation: 60 },
  { azimuth: 90, elevation: 0 },
  { azimuth: 0, elevation: 45, strength: 1.4 },
  { azimuth: 200, elevation: 70, ambient: 0.4 },
  // Behind the slope.
  { azimuth: -90, elevation: 10 },
].map((sun) => ({ ...sun, hours: false }));

test.each(SURFACES)("%s takes ambient light, and sunlight by Lambert's cosine", (_, scene, ambient, direct, tilt) => {
  for (const sun of SUNS) {
    const [azimuth, elevation, slope] = [sun.azimuth, sun.elevation, tilt].map(radians);
    const cosine = Math.sin(slope) * Math.sin(azimuth) * Math.cos(elevation) + Math.cos(slope) * Math.sin(elevation);
    const share = ambient * (sun.ambient ?? 1) + direct * (sun.strength ?? 1) * Math.max(cosine, 0);
    const assets = { elevations: new Map([['a.png', hillside]]) };
    const { levelAt } = draw({ ...FROM_ABOVE, ...scene, sun: { ...sun, skylight: 0 } }, { assets });
    // Whole numbers round down at each step, which can lose a level and a half.
    expect(share * LEVELS - levelAt(8, 8), JSON.stringify(sun)).toBeGreaterThanOrEqual(0);
    expect(share * LEVELS - levelAt(8, 8), JSON.stringify(sun)).toBeLessThan(2);
  }
});

test('skylight goes to the faces that look toward the side of the sky where the sun is', () => {
  const levelUnder = (azimuth) =>
    draw({ ...FROM_ABOVE, ...BOARD, sun: { azimuth, elevation: 45, strength: 0, skylight: 0.9 } }).levelAt(8, 8);
  // It comes from 30° plus a third of the sun's elevation, here 45°: 15° off the board's normal, or 75°.
  for (const [azimuth, angle] of [
    [90, 15],
    [-90, 75],
  ]) {
    const expected = 0.36 * (1 + 0.9 * Math.cos(radians(angle))) * LEVELS;
    expect(Math.abs(levelUnder(azimuth) - expected)).toBeLessThan(1.5);
  }
});

test('a leaf lit from behind shows three eighths of the sunlight, and a solid none', () => {
  const light = lightOf({ azimuth: 0, elevation: 90, strength: 1, ambient: 1, skylight: 0 });
  const sunlight = (material, up) => directOf(lightSurface(light, material, paint(0, 0, 0.8), pack(0, up, 0)));
  expect(sunlight(THIN, 1)).toBe(sunlight(SOLID, 1));
  expect(sunlight(THIN, -1) / sunlight(THIN, 1)).toBeCloseTo(3 / 8, 2);
  expect(sunlight(SOLID, -1)).toBe(0);
});

test.each([0, 2, 4])("a softness of %i spreads a shadow's edge over three quarters as many texels", (softness) => {
  const roof = {
    vertices: [
      [-1, 2, -1],
      [-1, 2, 1],
      [1, 2, 1],
      [1, 2, -1],
    ],
    faces: [[0, 1, 2, 3]],
  };
  const buried = {
    vertices: [
      [-4, -1, -4],
      [-4, -1, 4],
      [4, -1, 4],
    ],
    faces: [[0, 1, 2]],
  };
  // The sun is in the east, so the roof's shadow has an edge along z = 1. The buried solid widens the shadow map.
  const { world, view, levelAt } = draw({
    subject: 'polyhedra',
    polyhedra: { solids: [roof, buried] },
    camera: { ...FROM_ABOVE.camera, target: [-3.5, 0, 1], zoom: 8 },
    sun: { azimuth: 90, elevation: 30 },
    shadows: { size: 64, softness },
    ground: { mottle: 0 },
    sky: { haze: 0 },
    display: { width: 256, height: 256 },
  });
  const pixelsPerTexel = cameraProjection(world.framing, view).focal[1] / world.moment.sunFrame.projection.focal[0];
  const rows = Array.from({ length: view.height }, (_, y) => [0, 1, 2, 3].map((x) => levelAt(x, y) < levelAt(0, 255)));
  const firstLit = rows.findIndex((row) => row.includes(false));
  const lastDark = rows.findLastIndex((row) => row.includes(true));
  expect(firstLit).toBeGreaterThan(0);
  expect(Math.abs(lastDark + 1 - firstLit - 0.75 * softness * pixelsPerTexel)).toBeLessThan(8);
  expect(pixelsPerTexel).toBeGreaterThan(12);
});

test('the dither pattern has each of its cells once, and its first half as a chessboard', () => {
  const cells = [0, 1, 2, 3].map((y) => [0, 1, 2, 3].map((x) => cellAt(cellsOfRow(y), x)));
  expect(cells.flat().sort((a, b) => a - b)).toEqual([...Array(CELLS).keys()]);
  expect(cells.every((row, y) => row.every((cell, x) => cell < CELLS / 2 === ((x + y) % 2 === 0)))).toBe(true);
});

test('where two faces are equally deep, the Z-buffer keeps the first', () => {
  const solids = ['#ff0000', '#0000ff'].map((colour) => ({ ...board, colour }));
  const { rampAt } = draw({ ...FROM_ABOVE, subject: 'polyhedra', polyhedra: { solids }, visibility: 'depth' });
  expect(rampAt(8, 8)).toBe(GROUND_RAMP + 1);
});

test.each([
  [0.3, true],
  [1, true],
  [1, false],
  [0, true],
])('haze of %f fogSteps land and sea alike by distance ÷ (distance + a range), with dither %s', (haze, dither) => {
  const { world, view, tones, rampAt } = draw({
    subject: 'landscape',
    relief: { facets: 2000, size: 4000, height: 0.5, edge: 'cut', surround: 'sea', rivers: 0, waters: 'thesis' },
    camera: { azimuth: 0, elevation: 8, zoom: 2, target: [2000, 0, 0] },
    sky: { haze },
    palette: { dither },
    shadows: { cast: false },
    display: { width: 64, height: 256 },
  });
  const projection = cameraProjection(world.framing, view);
  const altitude = projection.eye[1];
  const range = (0.38 * 4000) / haze + 8 * altitude;
  /** In steps. The first is left out, to keep the foreground clear. */
  const fogOfRow = (y) => {
    const distance = altitude / -rayThrough(projection, 0, y).direction[1];
    return distance < 0 ? Number.NaN : Math.max((FOG_STEPS * distance) / (distance + range) - 1, 0);
  };
  const seen = new Set();
  // Over each block of 4×4 pixels, dither rounds up as often as the fraction asks.
  for (let top = 0; top < view.height; top += 4) {
    for (const left of [4, 56]) {
      const block = Array.from({ length: 16 }, (_, i) => [left + (i % 4), top + (i >> 2)]);
      const mean = (valueAt) => block.reduce((sum, [x, y]) => sum + valueAt(x, y), 0) / 16;
      const expected = mean((_, y) => fogOfRow(y));
      if (Number.isNaN(expected)) continue;
      const drawn = mean((x, y) => Math.floor(tones[y * view.width + x] / LEVELS) % FOG_STEPS);
      expect(Math.abs(drawn - expected), `row ${top}`).toBeLessThanOrEqual(dither ? 0.13 : 0.5);
      if (expected > 0.5 || haze === 0) seen.add(world.shading.ramps[rampAt(left, top)] === 'ground' ? 'sea' : 'land');
    }
  }
  expect([...seen].sort()).toEqual(['land', 'sea']);
});
