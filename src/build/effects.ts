// What moves by colour cycling, and how many entries of the palette each thing gets for that.
import { SKY_RAMP } from '../geometry/paint.ts';
import { colourAlong, fromHex } from '../models/palette/colour.ts';
import type { Effect } from '../models/palette/overlays.ts';
import {
  FALL_OVERLAY,
  FOAM_OVERLAY,
  type Ramp,
  RIPPLE_OVERLAY,
  STAR_OVERLAY,
  toneOf,
} from '../models/palette/shading.ts';
import { type Hour, inLightOf } from '../models/sky/hours.ts';

export interface Moving {
  /** The ramps of water that reflects. It has no ripples if it is all frozen, or like glass. */
  water?: { ramp: number; foamRamp: number; hasRipples: boolean };
  falling?: 'rain' | 'snow';
  hasStars: boolean;
}

const tonesOf = (ramp: number, lights: number[], fog = 0): number[] => lights.map((light) => toneOf(ramp, fog, light));

/** The sky's lights have the last ramp. */
export function effectsOf({ water, falling, hasStars }: Moving, ramps: Ramp[], hour: Hour): Effect[] {
  const effects: Effect[] = [];
  const sky = [20, 50, 80, 110, 140, 170, 200, 230, 255].map((light) => toneOf(SKY_RAMP, 0, light));
  const solids = [...ramps.keys()].filter(
    (ramp) => ramp !== SKY_RAMP && (ramps[ramp].weight ?? 1) > 0.5 && ramps[ramp].name !== 'cloud',
  );
  if (water?.hasRipples) {
    effects.push({
      overlay: RIPPLE_OVERLAY,
      colour: fromHex(colourAlong(hour.sky, 0.92)),
      shares: [0, 0.07, 0.2, 0.1, 0, -0.05],
      rate: 6,
      runs: falling ? 4 : 6,
      tolerance: 0.05,
      over: [
        ...sky.slice(2),
        ...tonesOf(water.ramp, [90, 130, 140]),
        ...solids.slice(0, 4).flatMap((ramp) => tonesOf(ramp, [70], 1)),
      ],
      tint: 1,
    });
  }
  if (water) {
    const colour = fromHex(colourAlong(ramps[water.ramp].colours, 0.7));
    const over = [...tonesOf(water.foamRamp, [120], 1), ...tonesOf(water.foamRamp, [170], 1)];
    effects.push({
      overlay: FOAM_OVERLAY,
      colour,
      shares: [0, 0.15, 0.5, 0.3, 0.1, -0.1],
      rate: 12,
      runs: 2,
      tolerance: 0.12,
      over,
    });
  }
  if (falling) {
    const over = [
      ...sky,
      ...tonesOf(SKY_RAMP, [40, 100, 160], 5),
      ...solids.flatMap((ramp) => [0, 2].flatMap((fog) => tonesOf(ramp, [60, 100, 150], fog))),
    ];
    const look =
      falling === 'rain'
        ? {
            colour: inLightOf(hour, '#ffffff', 0),
            shares: [0.42, 0, 0, 0, 0, 0.16],
            rate: 18,
            runs: 8,
            tolerance: 0.07,
          }
        : {
            colour: inLightOf({ ...hour, wash: 0 }, '#ffffff', 0.8),
            shares: [0.92, 0, 0, 0, 0, 0],
            rate: 12,
            runs: 13,
            tolerance: 0.045,
          };
    effects.push({ ...look, overlay: FALL_OVERLAY, colour: fromHex(look.colour), over });
  }
  if (hasStars) {
    const over = tonesOf(ramps.length - 1, [190]);
    effects.push({
      overlay: STAR_OVERLAY,
      colour: fromHex(hour.sky[1]),
      shares: [0, 0.2, 0.45, 0.6, 0.3, -0.2],
      rate: 6,
      runs: 1,
      tolerance: 1,
      over,
    });
  }
  return effects;
}
