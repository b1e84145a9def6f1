// Ours, after a hint in §7.4.2. Every motion makes a whole number of cycles per phase, so animations loop.
import { hypot, sin, TURN } from '../math/elementary.ts';
import { random } from '../math/random.ts';
import { heading } from '../math/vector.ts';
import type { Skeleton } from '../tree/skeleton.ts';
import type { WindParams } from './params.ts';

const SWAY_SALT = 30;
/** The turn, in radians, that a gale gives to a twig as long as the tree is high. */
const SUPPLENESS = 1.1;

/** The skeleton bent by the wind: thin wood gives most, no edge changes length, and calm air changes nothing. */
export function swaySkeleton(skeleton: Skeleton, { strength, direction, phase }: WindParams): Skeleton {
  if (strength === 0) return skeleton;
  const { parent, position, thickness, key } = skeleton;
  const [windX, , windZ] = heading(direction, 0);
  let extent = 1e-9;
  for (let n = 0; n < position.length; n++) extent = Math.max(extent, Math.abs(position[n] - position[n % 3]));

  const swayed = position.slice();
  const bend = new Float32Array(parent.length);
  const lag = new Float32Array(parent.length);
  for (let node = 1; node < parent.length; node++) {
    const mother = parent[node];
    const x = position[3 * node] - position[3 * mother];
    const y = position[3 * node + 1] - position[3 * mother + 1];
    const z = position[3 * node + 2] - position[3 * mother + 2];
    const length = hypot(x, y, z);
    lag[node] = lag[mother] + (2 * length * random(key[node], SWAY_SALT)) / extent;
    const gust = 0.45 + 0.4 * sin(TURN * (phase - lag[node])) + 0.15 * sin(TURN * (2 * phase - 3 * lag[node]));
    const supple = 1.05 - Math.min(1, thickness[node] / (thickness[1] || 1));
    bend[node] = bend[mother] + (SUPPLENESS * strength * gust * supple * supple * length) / extent;

    const [blownX, blownZ] = [x + bend[node] * length * windX, z + bend[node] * length * windZ];
    const restore = length / (hypot(blownX, y, blownZ) || 1);
    swayed[3 * node] = swayed[3 * mother] + blownX * restore;
    swayed[3 * node + 1] = Math.max(swayed[3 * mother + 1] + y * restore, Math.min(0, position[3 * node + 1]));
    swayed[3 * node + 2] = swayed[3 * mother + 2] + blownZ * restore;
  }
  return { ...skeleton, position: swayed };
}

/** How hard the wind pushes one leaf, from 0 to about 2. `lag`, from 0 to 1, is the leaf's own. */
export const flutter = ({ strength, phase }: WindParams, lag: number): number =>
  strength * (1.2 + 0.35 * sin(TURN * (phase + 0.3 * lag)) + 0.55 * sin(TURN * (3 * phase + 7 * lag)));
