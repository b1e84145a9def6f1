// Scenes so simple that their pixels can be worked out by hand.
import { expect, test } from 'vitest';
import { LEVELS, VEILS } from '../../src/palette/shading.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { draw } from '../support/draw.ts';
import { rayThrough } from '../support/rays.ts';

const radians = (degrees) => (degrees * Math.PI) / 180;

/** Looks straight down on the middle of the subject. */
const FROM_ABOVE = {
  camera: { azimuth: 0, elevation: 90, projection: 'orthographic', zoom: 3 },
  shadows: { cast: false },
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
];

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

test.each([
  [0.3, true],
  [1, true],
  [1, false],
  [0, true],
])('haze of %f veils land and sea alike by distance ÷ (distance + a range), with dither %s', (haze, dither) => {
  const { world, view, tones, rampAt } = draw({
    subject: 'landscape',
    relief: { facets: 2000, size: 4000, height: 0.5, edge: 'cut', surround: 'sea', rivers: 0 },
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
  const veilOfRow = (y) => {
    const distance = altitude / -rayThrough(projection, 0, y).direction[1];
    return distance < 0 ? Number.NaN : Math.max((VEILS * distance) / (distance + range) - 1, 0);
  };
  const seen = new Set();
  // Over each block of 4×4 pixels, dither rounds up as often as the fraction asks.
  for (let top = 0; top < view.height; top += 4) {
    for (const left of [4, 56]) {
      const block = Array.from({ length: 16 }, (_, i) => [left + (i % 4), top + (i >> 2)]);
      const mean = (valueAt) => block.reduce((sum, [x, y]) => sum + valueAt(x, y), 0) / 16;
      const expected = mean((_, y) => veilOfRow(y));
      if (Number.isNaN(expected)) continue;
      const drawn = mean((x, y) => Math.floor(tones[y * view.width + x] / LEVELS) % VEILS);
      expect(Math.abs(drawn - expected), `row ${top}`).toBeLessThanOrEqual(dither ? 0.13 : 0.5);
      if (expected > 0.5 || haze === 0) seen.add(world.shading.ramps[rampAt(left, top)] === 'ground' ? 'sea' : 'land');
    }
  }
  expect([...seen].sort()).toEqual(['land', 'sea']);
});
