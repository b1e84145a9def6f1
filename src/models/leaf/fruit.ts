// Fruit hangs among the leaves, and is drawn as they are: each is four crossed discs, which look round from any side.
import { smoothstep } from '../../core/elementary.ts';
import { random } from '../../core/random.ts';
import { heading } from '../../core/vector.ts';
import type { FoliageParams } from './params.ts';
import type { Shoots } from './shoots.ts';

const SALT = { bearing: -3, lateness: -4 };

/** For a diameter of 1: each disc's foot from where the fruit hangs, the way to its tip, and the way across it. */
export const DISCS = [
  ...[0, 60, 120].map((azimuth) => ({ foot: [0, 0, 0], along: [0, -1, 0], across: heading(azimuth, 0) })),
  { foot: [-0.5, -0.5, 0], along: [1, 0, 0], across: [0, 0, 1] },
];

/** Per edge: the diameter of the fruit at its end, or 0. It swells through the summer, and falls before the leaves. */
export function fruitSizes({ key, leaves }: Shoots, { fruit, season, evergreen }: FoliageParams): Float32Array {
  return leaves.map((count, edge) => {
    if (count <= 0 || random(key[edge], SALT.bearing) >= fruit.share) return 0;
    if (evergreen) return fruit.size;
    const lateness = random(key[edge], SALT.lateness);
    return season < 0.7 + 0.1 * lateness ? fruit.size * smoothstep(0.3, 0.45, season - 0.05 * lateness) : 0;
  });
}
