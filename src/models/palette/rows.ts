import { mix } from '../../core/elementary.ts';
import { fromHex, type Lab, toLab } from './colour.ts';
import { FOG_STEPS, LEVELS, type Ramp } from './shading.ts';

/** Levels between two samples of a row. */
export const SAMPLE_STEP = 3;

/** One ramp at one fog step: a line of the shade table. */
export interface Row {
  ramp: number;
  fog: number;
  /** Where its levels start in `Shading.ideal`, counted in colours. */
  start: number;
  /** The colours wanted at levels 0, SAMPLE_STEP, 2·SAMPLE_STEP and so on, to the last. */
  samples: Lab[];
}

/** A palette entry, and the level of a row at which it shows unmixed. */
export interface Stop {
  entry: number;
  level: number;
}

/** The colour wanted for every ramp, fog step and level, laid out as `Shading.ideal`. */
export function idealColours(ramps: Ramp[]): Uint8Array {
  const ideal = new Uint8Array(ramps.length * FOG_STEPS * LEVELS * 4).fill(255);
  ramps.forEach(({ colours, fog = [], nearFog }, ramp) => {
    const start = ramp * FOG_STEPS * LEVELS * 4;
    spread(ideal, start, colours);
    const fogs = fog.map((stops) => spread(new Uint8Array(LEVELS * 4), 0, [stops].flat()));
    const near = nearFog ? fromHex(nearFog) : undefined;
    const firstFogged = FOG_STEPS - fog.length;
    for (let step = 1; step < FOG_STEPS; step++) {
      const row = start + step * LEVELS * 4;
      ideal.copyWithin(row, start, start + LEVELS * 4);
      if (fog.length === 0) continue;
      const share = Math.min(step / firstFogged, 1);
      const far = fogs[Math.max(step - firstFogged, 0)];
      fade(ideal, row, near ? far.map((channel, at) => mix(near[at & 3], channel, share * share) + 0.5) : far, share);
    }
  });
  return ideal;
}

/** The rows that need fitting: a ramp without a fog has only its first. */
export function distinctRows(ramps: Ramp[], ideal: Uint8Array): Row[] {
  return ramps.flatMap(({ fog: stops }, ramp) =>
    Array.from({ length: stops?.length ? FOG_STEPS : 1 }, (_, fog) => {
      const start = (ramp * FOG_STEPS + fog) * LEVELS;
      const samples: Lab[] = [];
      for (let at = start * 4; at < (start + LEVELS) * 4; at += SAMPLE_STEP * 4) {
        samples.push(toLab(ideal[at], ideal[at + 1], ideal[at + 2]));
      }
      return { ramp, fog, start, samples };
    }),
  );
}

function spread(ideal: Uint8Array, row: number, colours: string[]): Uint8Array {
  const stops = colours.map(fromHex);
  for (let level = 0; level < LEVELS; level++) {
    const position = (level * (stops.length - 1)) / (LEVELS - 1);
    const below = stops[Math.floor(position)];
    const above = stops[Math.ceil(position)];
    for (let c = 0; c < 3; c++) ideal[row + level * 4 + c] = mix(below[c], above[c], position % 1) + 0.5;
  }
  return ideal;
}

function fade(ideal: Uint8Array, row: number, fog: Uint8Array, share: number): void {
  for (let at = row; at < row + LEVELS * 4; at += 4) {
    for (let c = 0; c < 3; c++) ideal[at + c] = mix(ideal[at + c], fog[at - row + c], share) + 0.5;
  }
}
