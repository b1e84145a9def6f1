import { clamp } from '../../core/elementary.ts';
import { type Lab, squaredDistance, squaredHueGap } from './colour.ts';
import type { Stop } from './rows.ts';
import { CELLS, LEVELS } from './shading.ts';

/** Colours nearer than this blend into a smooth gradient. */
const SMOOTH = 0.09;
/** Hues further apart than this would speckle, and are never mixed. */
const CLASH = 0.12;

/** Writes the LEVELS × CELLS indices of one row, from `at`: each level mixes the two stops around it. */
export function fillRow(table: Uint8Array, at: number, stops: Stop[], entries: Lab[], dither: boolean): void {
  let level = 0;
  for (let i = 0; i < stops.length; i++) {
    const below = stops[i];
    const above = stops[i + 1] ?? { entry: below.entry, level: LEVELS };
    const band = dither ? ditheredBand(entries[below.entry], entries[above.entry]) : 0;
    for (; level < Math.min(above.level, LEVELS); level++) {
      const offset = level <= below.level ? -0.5 : (level - below.level) / (above.level - below.level) - 0.5;
      const raised = raisedCells(offset, band);
      for (let cell = 0; cell < CELLS; cell++) table[at++] = cell < raised ? above.entry : below.entry;
    }
  }
}

/** The share of the way between two colours that is dithered. Distinct colours stay mostly solid, as in pixel art. */
function ditheredBand(p: Lab, q: Lab): number {
  if (squaredHueGap(p, q) > CLASH * CLASH) return 0;
  return squaredDistance(p, q) < SMOOTH * SMOOTH ? 1 : 0.4;
}

/** How many cells take the upper colour, `offset` being −½ at the lower stop and ½ at the upper. */
function raisedCells(offset: number, band: number): number {
  if (band === 0) return offset < 0 ? 0 : CELLS;
  // Between distinct colours only the quarter, half and three-quarter patterns look deliberate.
  const cellsPerStep = band < 1 ? 4 : 1;
  return Math.round((clamp(0.5 + offset / band, 0, 1) * CELLS) / cellsPerStep) * cellsPerStep;
}
