import { expect, test } from 'vitest';
import { cameraProjection } from '../../src/world/camera.ts';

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
