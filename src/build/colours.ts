// The sky's and the ground's ramps, and the palette that they share with the subject's.
import { GROUND_RAMP, SKY_RAMP } from '../geometry/paint.ts';
import { blend } from '../models/palette/blend.ts';
import { buildShading } from '../models/palette/build.ts';
import { paintersRamp } from '../models/palette/ramp.ts';
import { CELLS, FOG_STEPS, LEVELS, type Ramp, type Shading } from '../models/palette/shading.ts';
import type { Scene } from '../scene/schema.ts';

/** With the "shadow" backdrop, ground above this level is in the sun, and transparent. */
const LIT_GROUND = 16;

export type ColourParams = Pick<Scene, 'subject' | 'backdrop' | 'sky' | 'palette'>;

export function shadingOf(
  { subject, backdrop, sky, palette }: ColourParams,
  groundColour: string,
  own: Ramp[],
): Shading {
  const haze = backdrop === 'sky' && sky.haze > 0 ? { fog: [sky.horizon] } : {};
  const clouds =
    sky.clouds > 0 ? { fog: [sky.cloud, blend(sky.cloud, sky.zenith, 0.03), blend(sky.cloud, sky.zenith, 0.08)] } : {};
  const skyColours = [sky.zenith, blend(sky.zenith, sky.horizon, 0.45), sky.horizon];
  const ramps: Ramp[] = [
    backdrop === 'sky'
      ? { name: 'sky', colours: skyColours, weight: 2, ...clouds }
      : { name: 'sky', colours: [sky.horizon, sky.horizon], weight: backdrop === 'plain' ? 1 : 0.01 },
    { name: 'ground', colours: paintersRamp(groundColour), weight: backdrop === 'sky' ? 1.5 : 0.01, ...haze },
    ...own.map((ramp) => (subject === 'landscape' ? { ...ramp, ...haze } : ramp)),
  ];
  const transparent = backdrop === 'none' || backdrop === 'shadow';
  const shading = buildShading(ramps, { palette, transparent });
  if (transparent && shading.transparentIndex !== undefined) {
    makeTransparent(shading, shading.transparentIndex, SKY_RAMP, 0);
    makeTransparent(shading, shading.transparentIndex, GROUND_RAMP, LIT_GROUND);
  }
  return shading;
}

function makeTransparent({ table, ideal }: Shading, index: number, ramp: number, fromLevel: number): void {
  for (let row = ramp * FOG_STEPS; row < (ramp + 1) * FOG_STEPS; row++) {
    table.fill(index, (row * LEVELS + fromLevel) * CELLS, (row + 1) * LEVELS * CELLS);
    ideal.fill(0, (row * LEVELS + fromLevel) * 4, (row + 1) * LEVELS * 4);
  }
}
