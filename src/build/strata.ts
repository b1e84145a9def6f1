import { clamp, cos, radians, sin } from '../core/elementary.ts';
import { LAKE, OPEN_WATER } from '../geometry/pools.ts';
import type { Relief } from '../models/relief/relief.ts';
import type { LandParams, Stratum } from '../scene/landscape-params.ts';
import { ALTITUDE_STEPS, ASPECTS, azimuthOf, LEVEL, SLOPE_STEPS, type Strata, strataRow } from '../world/land.ts';
import { NOISE_DEVIATION } from '../world/noise.ts';

/** The texels of noise across a map, whatever its width. */
const NOISE_TEXELS = 3200;
/** How far typical noise moves a fully ragged border, in the units of `Strata.wander`. */
const WANDER = { altitude: 22, slope: 6, wooded: 110, aspect: 6 };
/** At full mottle, the share by which typical noise changes the light on a meadow, and on a cliff. */
const MOTTLE = 0.09;
const CRAGS = 1.1;

/** For each kind of water, the low byte of its surface where it is calm and where it foams. */
export type WaterSurfaces = Record<typeof OPEN_WATER | typeof LAKE, number[]>;

/** Paints the strata into their table, in order (§8.2.3.3). `ramps` holds the number of each one's ramp. */
export function layStrata(
  { strata, mottle, ragged }: Pick<LandParams, 'strata' | 'mottle' | 'ragged'>,
  relief: Relief,
  ramps: number[],
  waters: WaterSurfaces,
): Strata {
  const isOriented = strata.some(({ spread, drop }) => spread < 180 || drop > 0);
  const aspects = isOriented ? 1 + ASPECTS : 1;
  const table = new Uint8Array(strataRow(aspects + LAKE, false, 0)).fill(ramps[0]);
  for (const kind of [OPEN_WATER, LAKE] as const) {
    const [calm, foam] = waters[kind];
    table.fill(calm, strataRow(aspects - 1 + kind, false, 0)).fill(foam, strataRow(aspects - 1 + kind, true, 0));
  }
  for (const [place, stratum] of strata.entries()) {
    for (let aspect = 0; aspect < aspects; aspect++) paintStratum(table, aspect, stratum, ramps[place]);
  }
  const stray = ragged / NOISE_DEVIATION;
  return {
    table,
    isOriented,
    lastAspect: aspects - 1,
    stepsPerMetre: ALTITUDE_STEPS / (relief.summit || 1),
    texelsPerMetre: NOISE_TEXELS / relief.width,
    wander: [WANDER.altitude * stray, WANDER.slope * stray, WANDER.wooded * stray, WANDER.aspect * stray],
    mottle: (MOTTLE * mottle) / NOISE_DEVIATION,
    crags: (CRAGS * mottle) / NOISE_DEVIATION,
    // Gouraud shading lights ground that its own flat facets would shade.
    shadowBias: (0.5 * relief.width) / relief.columns,
  };
}

/** Paints the part of the table that is for ground of one aspect. */
function paintStratum(table: Uint8Array, aspect: number, stratum: Stratum, ramp: number): void {
  const { from, to, minSlope, maxSlope, lean, facing, spread, drop, wooded } = stratum;
  // From 1 on ground that faces the stratum's way to −1 on the far side.
  const alignment = aspect === LEVEL ? 0 : cos(radians(azimuthOf(aspect) - facing));
  if (spread < 180 && (aspect === LEVEL || alignment < cos(radians(spread)))) return;
  const [gentlest, steepest] = [minSlope, maxSlope].map((angle) => sin(radians(angle)));

  for (let slope = 0; slope < SLOPE_STEPS; slope++) {
    const sine = (slope + 0.5) / SLOPE_STEPS;
    if (sine < gentlest || sine > steepest) continue;
    const stepOf = (share: number) =>
      clamp(Math.round((share + lean * sine * sine - drop * alignment * sine) * ALTITUDE_STEPS), 0, ALTITUDE_STEPS);
    // A stratum that starts at the sea or reaches the summit does so on any slope.
    const lowest = from > 0 ? stepOf(from) : 0;
    const highest = to < 1 ? stepOf(to) : ALTITUDE_STEPS;
    for (const isWooded of wooded === undefined ? [false, true] : [wooded]) {
      const row = strataRow(aspect, isWooded, slope);
      table.fill(ramp, row + lowest, row + highest);
    }
  }
}
