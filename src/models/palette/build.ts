import { requireAtMost } from '../../core/input-error.ts';
import { chooseColours, nearestStops } from './built-in.ts';
import { fromHex, isTransparent, type Lab, type Rgb, squaredDistance, toLab } from './colour.ts';
import { fitRows } from './fit.ts';
import { evenStops, listedEntries, withListedColours } from './listed.ts';
import type { PaletteParams } from './params.ts';
import { distinctRows, idealColours, type Row, type Stop } from './rows.ts';
import { CELLS, FOG_STEPS, LEVELS, MAX_RAMPS, type Ramp, type Shading } from './shading.ts';
import { fillRow } from './table.ts';

const ENTRIES = 256;

/** A palette, and the stops that each row takes from it. */
interface Scheme {
  colours: Rgb[];
  entries: Lab[];
  stops: Stop[][];
  transparentIndex?: number;
}

/** Makes the palette and shade table for a scene's ramps: the built-in 8514/A palette, or a fit to the user's. */
export function buildShading(ramps: Ramp[], options: { palette: PaletteParams; transparent: boolean }): Shading {
  const { palette, transparent } = options;
  requireAtMost(MAX_RAMPS, ramps.length, 'colour ramps', 'Use fewer species or leaf colours.');
  const listed = listedEntries(ramps, palette);
  const ideal = idealColours(withListedColours(ramps, listed, palette));
  const rows = distinctRows(ramps, ideal);
  const { colours, entries, stops, transparentIndex } = palette.colours
    ? usersScheme(palette.colours, rows, transparent, listed.flat())
    : builtInScheme(ramps, rows, ideal, transparent);

  const table = new Uint8Array(ramps.length * FOG_STEPS * LEVELS * CELLS);
  rows.forEach(({ ramp, fog, start }, row) => {
    const own = fog === 0 && listed[ramp].length > 0 ? evenStops(listed[ramp]) : stops[row];
    fillRow(table, start * CELLS, own, entries, palette.dither);
    if (ramps[ramp].fog?.length) return;
    for (let step = 1; step < FOG_STEPS; step++) {
      table.copyWithin((start + step * LEVELS) * CELLS, start * CELLS, (start + LEVELS) * CELLS);
    }
  });
  return { palette: Uint8Array.from(colours.flat()), transparentIndex, table, ideal, ramps: ramps.map((r) => r.name) };
}

function builtInScheme(ramps: Ramp[], rows: Row[], ideal: Uint8Array, transparent: boolean): Scheme {
  const chosen = chooseColours(ramps, rows, ideal, transparent ? ENTRIES - 1 : ENTRIES);
  const entries = chosen.map((rgb) => toLab(...rgb));
  return {
    colours: Array.from({ length: ENTRIES }, (_, entry) => chosen[entry] ?? [0, 0, 0]),
    entries,
    stops: rows.map((row) => nearestStops(row, entries)),
    transparentIndex: transparent ? ENTRIES - 1 : undefined,
  };
}

function usersScheme(hexes: string[], rows: Row[], transparent: boolean, needed: number[]): Scheme {
  const colours = hexes.map(fromHex);
  const entries = colours.map((rgb) => toLab(...rgb));
  let transparentIndex = hexes.some(isTransparent) ? hexes.findIndex(isTransparent) : undefined;
  if (transparent)
    transparentIndex ??= colours.length < ENTRIES ? colours.push([0, 0, 0]) - 1 : leastMissed(entries, needed);
  const usable = [...entries.keys()].filter((entry) => entry !== transparentIndex && !isTransparent(hexes[entry]));
  return { colours, entries, stops: fitRows(rows, entries, usable), transparentIndex };
}

/** The entry closest to another: the last of them, if several are. */
function leastMissed(entries: Lab[], needed: number[]): number {
  const gaps = entries.map((p, i) => Math.min(...entries.slice(0, i).map((q) => squaredDistance(p, q))));
  for (const entry of needed) gaps[entry] = Infinity;
  return gaps.lastIndexOf(Math.min(...gaps));
}
