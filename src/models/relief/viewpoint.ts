import { mix } from '../../core/elementary.ts';
import type { Vec3 } from '../../core/vector.ts';
import { evenlySpaced, mainStem } from './flyover.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';

/** Where the valley is judged from, as shares of the map's side: south of the centre, and above the sea. */
const EYE_SOUTH = 0.42;
const EYE_HEIGHT = 0.04;

/** The x of the north–south line along which one best looks up the main valley: most of its river is ahead and in sight. */
export function valleyAxis(relief: Relief): number {
  const { width, depth } = relief;
  const probe = new Probe(relief);
  const river = evenlySpaced(mainStem(relief), 60);
  const inSight = (eye: Vec3, [x, y, z]: Vec3) => {
    for (let share = 0.02; share < 0.95; share += 0.03) {
      if (probe.altitudeAt(mix(eye[0], x, share), mix(eye[2], z, share)) > mix(eye[1], y + 0.003 * width, share))
        return false;
    }
    return true;
  };
  let best = { x: 0, score: -Infinity };
  for (let step = -20; step <= 20; step++) {
    const eye: Vec3 = [0.01 * step * width, EYE_HEIGHT * width, EYE_SOUTH * depth];
    let score = 0;
    for (const point of river) {
      const ahead = eye[2] - point[2];
      const aside = Math.abs(point[0] - eye[0]) / ahead;
      if (ahead > 0.08 * depth && aside < 0.5) score += (1 - 2 * aside) * (inSight(eye, point) ? 1 : 0.25);
    }
    // High ground just ahead would fill the picture.
    for (let i = 0; i < 21; i++) {
      const ahead = 0.03 * Math.floor(i / 3) * depth;
      score -= (1.5 * probe.altitudeAt(eye[0] + 0.3 * ahead * ((i % 3) - 1), eye[2] - ahead)) / eye[1];
    }
    if (score > best.score) best = { x: eye[0], score };
  }
  return best.x;
}
