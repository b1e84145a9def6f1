// Ours: a shoot's leaves as one organ, so that life-size leaves cost no more to place than large ones.
//
// A spray is 1 long, and each of its n leaves 1/√n. So it has the area of one leaf of its own length whatever n is, and
// from afar fewer leaves can stand in for many.
import { vec3 } from 'gl-matrix';
import { clamp, cos, sin, TURN } from '../../core/elementary.ts';
import { hash, jitter } from '../../core/random.ts';
import { type Vec3, vector } from '../../core/vector.ts';
import type { FoliageParams } from './params.ts';

/** One leaf of a spray. Point (x, y) of its blade is at foot + x·across + y·along. */
export interface SprayLeaf {
  foot: Vec3;
  along: Vec3;
  across: Vec3;
  /** Its brightness, as a share of the spray's. */
  tone: number;
}

/** In metres. */
export const sprayLength = ({ size, spray }: Pick<FoliageParams, 'size' | 'spray'>): number => size * Math.sqrt(spray);

const GOLDEN_TURN = TURN * 0.381966;
/** The area of a broad blade of length 1. Narrower ones keep closer to their twig. */
const BROAD = 0.35;
/** How much a leaf's brightness follows its tilt, and how much is chance. */
const TONE = { tilt: 0.17, chance: 0.12 };

const ALONE: SprayLeaf = { foot: [0, 0, 0], along: [0, 1, 0], across: [1, 0, 0], tone: 1 };

/**
 * Spreads leaves evenly over an ellipse, as a sunflower does its seeds, each pointing away from the twig. `area` is
 * a blade's, and `depth` runs from 0 for a flat spray to 1 for a round one.
 */
export function layOutSpray(count: number, area: number, depth: number, seed: number): SprayLeaf[] {
  if (count === 1) return [ALONE];
  const length = 1 / Math.sqrt(count);
  const halfLength = 0.55 - 0.4 * length;
  const halfWidth = halfLength * clamp(area / BROAD, 0.4, 0.95);
  return Array.from({ length: count }, (_, leaf) => {
    const key = hash(seed, leaf);
    const out = Math.sqrt(1 - leaf / count);
    const [x, y] = [out * sin(GOLDEN_TURN * leaf), out * cos(GOLDEN_TURN * leaf)];
    const [z, roll] = [jitter(key, 0), jitter(key, 1)];
    const along = vector(1.3 * x + 0.3 * jitter(key, 2), 0.75 + 0.6 * y, 0.6 * depth * z);
    const across = vec3.cross(vector(), along, [0.7 * depth * roll, 0, 1]) as Vec3;
    for (const side of [along, across]) vec3.scale(side, side, length / vec3.length(side));
    const middle = vector(halfWidth * x, 0.5 + halfLength * y, 0.7 * halfWidth * depth * z);
    const foot = vec3.scaleAndAdd(vector(), middle, along, -0.5) as Vec3;
    return { foot, along, across, tone: 1 + TONE.tilt * roll + TONE.chance * jitter(key, 3) };
  });
}
