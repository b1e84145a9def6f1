import { clamp, mix } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import { type Camera, type Framing, floorAt, type Keyframe, lookFrom, type View } from './camera.ts';

/** In seconds. */
export const durationOf = (path: Keyframe[]): number => path[path.length - 1].time - path[0].time;

/** The view's camera, a `share` of the way through a path's time. It passes through every keyframe, without a jolt. */
export function cameraAlong(path: Keyframe[], share: number, framing: Framing, view: View): Camera {
  const time = mix(path[0].time, path[path.length - 1].time, clamp(share, 0, 1));
  const next = Math.max(
    path.findIndex((key, i) => key.time >= time || i === path.length - 1),
    1,
  );
  const [before, from, to, after] = [-2, -1, 0, 1].map((step) => path[clamp(next + step, 0, path.length - 1)]);
  const span = to.time - from.time;
  const t = (time - from.time) / span;

  // Hermite's cubic, with the velocities of a Catmull–Rom spline.
  const curve = (point: 'eye' | 'target') =>
    from[point].map((start, axis) => {
      const end = to[point][axis];
      const leaving = ((end - before[point][axis]) * span) / (to.time - before.time);
      const arriving = ((after[point][axis] - start) * span) / (after.time - from.time);
      return mix(start, end, t * t * (3 - 2 * t)) + t * (1 - t) * mix(leaving, -arriving, t);
    }) as Vec3;
  const [eye, target] = [curve('eye'), curve('target')];
  // An eye that stands can be nearer the ground than one that orbits.
  return eye[1] < floorAt(framing, eye[0], eye[2])
    ? { ...view.camera, eye, target }
    : lookFrom(framing, view, eye, target);
}
