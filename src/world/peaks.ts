// A camera that looks up a valley would, from the side, stand against a mountain. So it rises over what is in its way.
import { clamp, hypot } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';

/** The parts along each side of the map that have a peak of their own. */
const PARTS = 48;
/** The share of the way to the target along which peaks count in full. */
const FOREGROUND = 0.5;
/** The eye's altitude over a peak's. */
const HEADROOM = 1.45;
/** Beside a peak the eye sinks along a parabola: at this share of the map's radius aside, it is as much lower. */
const SHOULDER = 0.16;

/** x, y, z of the highest point in each part of a map, `span` metres a side and centred on the origin. */
export function findPeaks(position: Float32Array, span: number): Float32Array {
  const peaks = new Float32Array(3 * PARTS * PARTS);
  const partOf = (metres: number) => clamp(Math.floor((metres / span + 0.5) * PARTS), 0, PARTS - 1);
  for (let at = 0; at < position.length; at += 3) {
    const peak = 3 * (PARTS * partOf(position[at + 2]) + partOf(position[at]));
    if (position[at + 1] <= peaks[peak + 1]) continue;
    for (let axis = 0; axis < 3; axis++) peaks[peak + axis] = position[at + axis];
  }
  return peaks;
}

/** The least altitude at which the eye clears the peaks in its foreground. It changes without a jump as the eye moves. */
export function altitudeOver(peaks: Float32Array, radius: number, eye: Vec3, target: Vec3): number {
  const aheadX = FOREGROUND * (target[0] - eye[0]);
  const aheadZ = FOREGROUND * (target[2] - eye[2]);
  const squaredLength = aheadX * aheadX + aheadZ * aheadZ + 1e-9;
  let altitude = -Infinity;
  for (let at = 0; at < peaks.length; at += 3) {
    const x = peaks[at] - eye[0];
    const z = peaks[at + 2] - eye[2];
    const along = clamp((x * aheadX + z * aheadZ) / squaredLength, 0, 1);
    const aside = hypot(x - along * aheadX, z - along * aheadZ);
    altitude = Math.max(altitude, HEADROOM * peaks[at + 1] - (aside * aside) / (SHOULDER * radius));
  }
  return altitude;
}
