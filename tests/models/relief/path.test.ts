import { expect, it } from 'vitest';
import { cameraProjection } from '../../../src/world/camera.ts';
import { cameraAlong, durationOf } from '../../../src/world/path.ts';

const framing = { centre: [0, 0, 0], radius: 10, halfHeight: 10, reach: 20 };
const view = {
  width: 4,
  height: 3,
  camera: { azimuth: 0, elevation: 0, zoom: 3, projection: 'perspective', fieldOfView: 40 },
};
const path = [
  { time: 2, eye: [0, 10, 100], target: [0, 0, 0] },
  { time: 3, eye: [20, 15, 80], target: [5, 0, 0] },
  { time: 12, eye: [60, 40, -30], target: [0, 5, 9] },
];
const eyeAt = (time) =>
  cameraProjection(framing, { ...view, camera: cameraAlong(path, (time - 2) / durationOf(path), framing, view) }).eye;

it('passes through each keyframe at its time', () => {
  for (const { time, eye } of path) expect(eyeAt(time)).toEqual(eye.map((value) => expect.closeTo(value, 6)));
});

it('keeps its velocity through a keyframe between unequal spans', () => {
  const [before, at, after] = [2.999, 3, 3.001].map(eyeAt);
  for (const axis of [0, 1, 2]) expect((after[axis] - at[axis]) / (at[axis] - before[axis])).toBeCloseTo(1, 1);
});
