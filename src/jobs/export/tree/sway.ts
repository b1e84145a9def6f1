// The wind as a few numbers a vertex: the harmonics of the sway that the renderers draw.
import { cos, hypot, sin, TURN } from '../../../core/elementary.ts';
import { flexOf, poseInWind } from '../../../models/leaf/wind.ts';
import { FLUTTERS, POSE_WORDS } from '../../../models/tree/rig.ts';
import type { Skeleton } from '../../../models/tree/skeleton.ts';

/** The cycles that the gust, the limbs and the twigs make in one phase. */
const HARMONICS = [1, 2, 5];
const PHASES = 12;
/** The sway is measured in a wind of this strength, from the west and from the north. */
const STRENGTH = 0.5;
const WINDS = [
  { direction: 90, axis: 0 },
  { direction: 0, axis: 2 },
];

/**
 * The metres that a point moves downwind, in a wind of strength 1: its steady lean, the amplitude of its flutter, then the
 * sine's and the cosine's share of the gust, and the same for the limbs.
 */
export type Sway = ArrayLike<number>;
export const SWAY_WORDS = 6;
const FLUTTER = 1;

/** Each node's sway. */
export function swaysOf(skeleton: Skeleton): (node: number) => Sway {
  const flex = flexOf(skeleton);
  const nodes = skeleton.parent.length;
  const terms = 1 + 2 * HARMONICS.length;
  const series = new Float32Array(terms * nodes);
  for (let step = 0; step < PHASES; step++) {
    const phase = step / PHASES;
    const waves = HARMONICS.flatMap((cycles) => [2 * sin(TURN * cycles * phase), 2 * cos(TURN * cycles * phase)]);
    const weights = [1, ...waves].map((wave) => wave / (PHASES * STRENGTH * WINDS.length));
    for (const { direction, axis } of WINDS) {
      const { rows } = poseInWind(flex, { strength: STRENGTH, direction, phase });
      for (let node = 0, at = 0; node < nodes; node++) {
        const offset = rows[POSE_WORDS * (FLUTTERS + node) + axis];
        for (let term = 0; term < terms; term++) series[at++] += weights[term] * offset;
      }
    }
  }
  return (node) => {
    const [lean, gustSine, gustCosine, limbSine, limbCosine, twigSine, twigCosine] = series.subarray(terms * node);
    return [lean, hypot(twigSine, twigCosine), gustSine, gustCosine, limbSine, limbCosine];
  };
}

export const mixSways = (from: Sway, to: Sway, share: number): Sway =>
  Array.from(from, (word, at) => word + (to[at] - word) * share);

/** With a leaf's own flutter, of so many metres. */
export const fluttering = (sway: Sway, metres: number): Sway =>
  Array.from(sway, (word, at) => (at === FLUTTER ? word + metres : word));
