import { describe, expect, test } from 'vitest';
import { moved } from '../../src/jobs/film/motion.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { unusedSettings } from '../../src/scene/unused.ts';
import { viewOf } from '../../src/scene/view.ts';
import { noMove, orbited } from '../../src/viewer/camera/moves.ts';
import { cameraProjection } from '../../src/world/camera.ts';
import { findPeaks } from '../../src/world/peaks.ts';

const subject = { centre: [0, 5, 0], radius: 5, halfHeight: 5, reach: 9 };
const floor = { side: 2, span: 1, altitudes: new Float32Array(4).fill(0.1) };
const lookingUp = (projection) => ({
  camera: { azimuth: 0, elevation: -40, zoom: 1, fieldOfView: 36, projection },
  width: 100,
  height: 100,
});

test('the eye never looks from under the floor, with or without perspective', () => {
  expect(cameraProjection({ ...subject, floor }, lookingUp('perspective')).eye[1]).toBeCloseTo(0.1);
  expect(cameraProjection({ ...subject, floor }, lookingUp('orthographic')).forward[1]).toBeCloseTo(0);
});

test.each(['perspective', 'orthographic'])('without a floor, a %s eye may look from below', (projection) => {
  expect(cameraProjection(subject, lookingUp(projection)).forward[1]).toBeCloseTo(Math.sin((40 * Math.PI) / 180));
});

describe('around a landscape with a mountain to the east', () => {
  const peaks = findPeaks(Float32Array.of(700, 400, 0, 700, 300, 5, 0, 10, 800), 2000);
  const framing = { centre: [0, 100, 0], radius: 1000, halfHeight: 300, reach: 1500, floor, peaks };
  const viewFrom = (azimuth, target) => ({
    camera: { azimuth, elevation: 0, zoom: 4, fieldOfView: 36, projection: 'perspective', target },
    width: 100,
    height: 100,
  });
  const eyeFrom = (azimuth, target) => cameraProjection(framing, viewFrom(azimuth, target)).eye;

  test('the eye rises over the mountain, and only there, with the horizon still in the picture', () => {
    expect(eyeFrom(0)[1]).toBeCloseTo(100);
    expect(eyeFrom(270)[1]).toBeCloseTo(100);
    expect(eyeFrom(90)[1]).toBeGreaterThan(400);
    const { forward } = cameraProjection(framing, viewFrom(90));
    expect(forward[1]).toBeLessThan(0);
    expect(forward[1]).toBeGreaterThan(-Math.sin((18 * Math.PI) / 180));
  });

  test('it never jumps on the way round', () => {
    const steps = Array.from({ length: 3600 }, (_, i) => Math.abs(eyeFrom((i + 1) / 10)[1] - eyeFrom(i / 10)[1]));
    expect(Math.max(...steps)).toBeLessThan(6);
  });

  test('a camera with its own target stays where it is put', () => {
    expect(eyeFrom(90, [0, 100, 0])[1]).toBeCloseTo(100);
  });

  test('a frame of another shape leaves the eye where the scene’s first frame put it', () => {
    const eyeOf = (scene) => cameraProjection(framing, viewOf(scene)).eye;
    const wide = resolveScene({ subject: 'landscape', display: { width: 300, height: 100 } });
    const tall = resolveScene(merge(wide, { display: { width: 100, height: 300 } }));
    expect(eyeOf(tall)).toEqual(eyeOf(wide));
    // A scene that was stored without an aspect keeps the eye that its own display gave it.
    expect(eyeOf(merge(wide, { camera: { aspect: null } }))).toEqual(eyeOf(wide));
    expect(eyeOf(merge(tall, { camera: { aspect: null } }))).not.toEqual(eyeOf(wide));
  });

  test('sliding a risen camera starts from where it stands', () => {
    const camera = orbited(framing, viewFrom(90), { ...noMove(), slideX: 1e-6 });
    const { eye } = cameraProjection(framing, { ...viewFrom(90), camera });
    for (const axis of [0, 1, 2]) expect(eye[axis]).toBeCloseTo(eyeFrom(90)[axis], 1);
  });
});

describe('a camera with an eye', () => {
  const framing = { ...subject, floor };
  const placed = (camera, display = {}) => resolveScene({ camera, display });
  const close = (values) => values.map((value) => expect.closeTo(value, 6));

  test.each([{}, { width: 100, height: 900 }])('stands there and looks at its target, in a frame of %j', (display) => {
    const { eye, forward } = cameraProjection(
      framing,
      viewOf(placed({ eye: [3, 2, 9], target: [3, 5, 5], zoom: 7 }, display)),
    );
    expect([...eye]).toEqual(close([3, 2, 9]));
    expect([...forward]).toEqual(close([0, 0.6, -0.8]));
  });

  test('rises out of the ground, and looks at the centre if it has no target', () => {
    const { eye, forward } = cameraProjection(framing, viewOf(placed({ eye: [4.9, -20, 0] })));
    expect([...eye]).toEqual(close([4.9, 0.1, 0]));
    expect([...forward]).toEqual(close([-Math.SQRT1_2, Math.SQRT1_2, 0]));
  });

  test('gives a picture even if it stands on its target', () => {
    const { eye, forward } = cameraProjection(framing, viewOf(placed({ eye: [1, 2, 3], target: [1, 2, 3] })));
    expect([...eye, ...forward].every(Number.isFinite)).toBe(true);
  });

  test('goes round its target on a turntable, the way that an azimuth grows', () => {
    const { camera } = moved(placed({ eye: [1, 2, 10], target: [1, 5, 4] }), 'turntable', 0.25);
    expect(camera.eye).toEqual(close([7, 2, 4]));
  });

  test('warns that an azimuth beside it changes nothing', () => {
    const written = { camera: { eye: [0, 2, 9], azimuth: 10 } };
    expect(unusedSettings(written, resolveScene(written), { name: 'Mine' })).toEqual([
      expect.stringMatching(/camera.azimuth.*camera.eye/),
    ]);
  });
});
