import { radians, sin } from '../math/elementary.ts';
import { leeway } from '../mesh/paint.ts';
import type { Relief } from '../relief/relief.ts';
import { ALTITUDE_STEPS, SLOPE_STEPS, type Strata } from '../world/land.ts';
import { NOISE_DEVIATION } from '../world/noise.ts';
import type { LandParams } from './landscape-params.ts';

/** Paints the strata into their table, in order (§8.2.3.3). `ramps` holds the number of each one's ramp. */
export function layStrata({ strata, mottle, ragged }: LandParams, relief: Relief, ramps: number[]): Strata {
  const table = new Uint8Array(2 * SLOPE_STEPS * ALTITUDE_STEPS).fill(ramps[0]);
  for (const [place, { from, to, minSlope, maxSlope, lean, wooded }] of strata.entries()) {
    for (let row = 0; row < 2 * SLOPE_STEPS; row++) {
      const sine = ((row % SLOPE_STEPS) + 0.5) / SLOPE_STEPS;
      if (wooded === row < SLOPE_STEPS || sine < sin(radians(minSlope)) || sine > sin(radians(maxSlope))) continue;
      const step = (share: number) => Math.max(Math.round((share + lean * sine * sine) * ALTITUDE_STEPS), 0);
      const altitudes = table.subarray(row * ALTITUDE_STEPS, (row + 1) * ALTITUDE_STEPS);
      altitudes.fill(ramps[place], from > 0 ? step(from) : 0, to < 1 ? step(to) : ALTITUDE_STEPS);
    }
  }
  const stray = ragged / NOISE_DEVIATION;
  return {
    table,
    stepsPerMetre: ALTITUDE_STEPS / (relief.summit || 1),
    texelsPerMetre: 3200 / relief.width,
    wander: [22 * stray, 6 * stray, 110 * stray],
    mottle: (0.09 * mottle) / NOISE_DEVIATION,
    crags: (1.1 * mottle) / NOISE_DEVIATION,
    // Gouraud shading lights ground that its own flat facets would shade.
    leeway: leeway((0.5 * relief.width) / relief.columns),
  };
}
