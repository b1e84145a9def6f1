// Ours, after a hint in §7.4.2. Every motion makes a whole number of cycles per phase, so animations loop.
import { cos, hypot, sin, TURN } from '../../core/elementary.ts';
import { random } from '../../core/random.ts';
import { heading } from '../../core/vector.ts';
import { FLUTTERS, POSE_PARENT, POSE_WORDS, type Pose } from '../tree/rig.ts';
import { edgeLength, type Skeleton } from '../tree/skeleton.ts';
import type { WindParams } from './params.ts';

const SWAY_SALT = 30;
/** The turn, in radians, that a gale gives to a twig as long as the tree is high. */
const SUPPLENESS = 1.1;
/** A trunk is this supple for each time that its diameter goes into the tree's height, up to a limit. */
const TRUNK_SUPPLENESS = { each: 0.02, most: 0.3 };
/** A gust is a steady push and a slow wave. */
const STEADY = 0.45;
const GUST = 0.3;
/** On top of that the trunk, limbs and twigs each swing at their own pace. `from` is a share of the trunk's thickness. */
const PACES = [
  { from: 0.6, cycles: 1, height: 0.25 },
  { from: 0.12, cycles: 2, height: 0.3 },
  { from: 0, cycles: 5, height: 0.55 },
];

/** How a skeleton answers any wind. */
export interface Flex {
  skeleton: Skeleton;
  /** Per edge: how much it adds to the bend of its mother, under a gust of 1. Thin wood gives most. */
  give: Float32Array;
  /** Per edge: its place in PACES. */
  paces: Uint8Array;
  /** Per edge: the cosine and sine of how far it lags behind the gust, then behind its own swing. */
  lags: Float32Array;
}

export function flexOf(skeleton: Skeleton): Flex {
  const { parent, position, thickness, key } = skeleton;
  let extent = 1e-9;
  for (let n = 0; n < position.length; n++) extent = Math.max(extent, Math.abs(position[n] - position[n % 3]));
  const give = new Float32Array(parent.length);
  const lag = new Float32Array(parent.length);
  const lags = new Float32Array(4 * parent.length);
  const paces = new Uint8Array(parent.length);
  const stiffest = Math.min((TRUNK_SUPPLENESS.each * extent) / thickness[1], TRUNK_SUPPLENESS.most);
  for (let edge = 1; edge < parent.length; edge++) {
    const length = edgeLength(skeleton, edge) / extent;
    const share = thickness[edge] / (thickness[1] || 1);
    const supple = Math.max(1.05 - share, stiffest);
    give[edge] = SUPPLENESS * supple * supple * length;
    while (share < PACES[paces[edge]].from) paces[edge]++;
    lag[edge] = lag[parent[edge]] + 2 * length * random(key[edge], SWAY_SALT);
    const [gust, swing] = [TURN * lag[edge], TURN * PACES[paces[edge]].cycles * lag[edge]];
    lags.set([cos(gust), sin(gust), cos(swing), sin(swing)], 4 * edge);
  }
  return { skeleton, give, paces, lags };
}

/** A tree in the wind. No edge changes length, and none is blown under the ground. */
export function poseInWind({ skeleton: { parent, position }, give, paces, lags }: Flex, wind: WindParams): Pose {
  const [windX, , windZ] = heading(wind.direction, 0);
  const rows = new Float32Array(POSE_WORDS * (FLUTTERS + parent.length));
  for (let row = 0; row < FLUTTERS; row++) {
    const push = flutter(wind, row / FLUTTERS);
    rows.set([push * windX, 0, push * windZ], POSE_WORDS * row);
  }

  const [gustSine, gustCosine] = [sin, cos].map((wave) => GUST * wave(TURN * wind.phase));
  const [sines, cosines] = [sin, cos].map((wave) =>
    Float64Array.from(PACES, ({ height, cycles }) => height * wave(TURN * cycles * wind.phase)),
  );
  const bend = new Float32Array(parent.length);
  let squaredSway = 0;
  rows[POSE_WORDS * FLUTTERS + POSE_PARENT] = FLUTTERS;
  for (let node = 1; node < parent.length; node++) {
    const mother = parent[node];
    const gust = gustSine * lags[4 * node] - gustCosine * lags[4 * node + 1];
    const swing = sines[paces[node]] * lags[4 * node + 2] - cosines[paces[node]] * lags[4 * node + 3];
    bend[node] = bend[mother] + wind.strength * (STEADY + gust + swing) * give[node];

    const x = position[3 * node] - position[3 * mother];
    const y = position[3 * node + 1] - position[3 * mother + 1];
    const z = position[3 * node + 2] - position[3 * mother + 2];
    const length = hypot(x, y, z);
    const blownX = x + bend[node] * length * windX;
    const blownZ = z + bend[node] * length * windZ;
    const restore = length / (hypot(blownX, y, blownZ) || 1);
    const own = POSE_WORDS * (FLUTTERS + node);
    const from = POSE_WORDS * (FLUTTERS + mother);
    rows[own] = rows[from] + blownX * restore - x;
    rows[own + 1] = Math.max(rows[from + 1] + y * restore - y, Math.min(0, -position[3 * node + 1]));
    rows[own + 2] = rows[from + 2] + blownZ * restore - z;
    rows[own + POSE_PARENT] = FLUTTERS + mother;
    squaredSway = Math.max(
      squaredSway,
      rows[own] * rows[own] + rows[own + 1] * rows[own + 1] + rows[own + 2] * rows[own + 2],
    );
  }
  return { rows, sway: Math.sqrt(squaredSway) };
}

/** How hard the wind pushes one leaf, from 0 to about 2. `lag`, from 0 to 1, is the leaf's own. */
const flutter = ({ strength, phase }: WindParams, lag: number): number =>
  strength * (1.2 + 0.35 * sin(TURN * (phase + 0.3 * lag)) + 0.55 * sin(TURN * (3 * phase + 7 * lag)));
