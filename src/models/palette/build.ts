import { requireAtMost } from '../../core/input-error.ts';
import { chooseEntries, colourOf, nearestStops, type Recipe } from './built-in.ts';
import { fromHex, isTransparent, type Lab, type Rgb, squaredDistance, toLab } from './colour.ts';
import { fitRows } from './fit.ts';
import { evenStops, listedEntries, withListedColours } from './listed.ts';
import { chooseRuns, type Effect, inPhase, Matcher, overlaysOf, type Run } from './overlays.ts';
import type { PaletteParams } from './params.ts';
import { distinctRows, idealColours, type Row, type Stop } from './rows.ts';
import { CELLS, FOG_STEPS, LEVELS, MAX_RAMPS, PHASES, type Ramp, type Shading } from './shading.ts';
import { fillRow } from './table.ts';

const ENTRIES = 256;

/** All that a palette is made for. */
export interface Colouring {
  ramps: Ramp[];
  /** The colour of water that reflects. */
  water?: Rgb;
  effects: Effect[];
}

export interface ShadingOptions {
  palette: PaletteParams;
  transparent: boolean;
}

/** A shading, and how its palette follows from its colouring. */
export interface Scheme {
  shading: Shading;
  /** Per entry of the built-in palette. The user's has none, and never changes. */
  recipes?: Recipe[];
  runs: Run[];
}

/** A palette without its runs, and the stops that each row takes from it. */
interface Entries extends Pick<Scheme, 'recipes'> {
  colours: Rgb[];
  matcher: Matcher;
  stops: Stop[][];
  transparentIndex?: number;
}

/** Makes the palette and shade table for a scene's colouring: the built-in 8514/A palette, or a fit to the user's. */
export function buildScheme(colouring: Colouring, { palette, transparent }: ShadingOptions): Scheme {
  const { ramps, water, effects } = colouring;
  requireAtMost(MAX_RAMPS, ramps.length, 'colour ramps', 'Use fewer species or leaf colours.');
  const listed = listedEntries(ramps, palette);
  const ideal = idealColours(withListedColours(ramps, listed, palette));
  const rows = distinctRows(ramps, ideal);
  const cycling = (palette.cycling ?? !palette.colours) ? effects : [];
  const reserved = PHASES * cycling.reduce((sum, { runs }) => sum + runs, 0);
  const { colours, matcher, stops, recipes, transparentIndex } = palette.colours
    ? usersEntries(palette.colours, rows, transparent, listed.flat())
    : builtInEntries(colouring, rows, ideal, transparent, reserved);

  const table = new Uint8Array(ramps.length * FOG_STEPS * LEVELS * CELLS);
  rows.forEach(({ ramp, fog, start }, row) => {
    const own = fog === 0 && listed[ramp].length > 0 ? evenStops(listed[ramp]) : stops[row];
    fillRow(table, start * CELLS, own, matcher.entries, palette.dither);
    if (ramps[ramp].fog?.length) return;
    for (let step = 1; step < FOG_STEPS; step++) {
      table.copyWithin((start + step * LEVELS) * CELLS, start * CELLS, (start + LEVELS) * CELLS);
    }
  });

  const runs = chooseRuns(cycling, matcher, ideal, water).slice(0, Math.floor((ENTRIES - colours.length) / PHASES));
  const overlays = overlaysOf(effects, runs, colours.length, matcher, water);
  const cycles = runs.map(({ effect }, run) => {
    const first = colours.length + PHASES * run;
    return { first, last: first + PHASES - 1, rate: effects[effect].rate };
  });
  const ofRuns = coloursOfRuns(runs, colours, effects);
  const whole = recipes
    ? filled([...colours, ...ofRuns])
    : Uint8Array.from([...colours, ...ofRuns.map((rgb) => colours[matcher.entryFor(toLab(...rgb))])].flat());
  const names = ramps.map(({ name }) => name);
  return { shading: { palette: whole, transparentIndex, table, ideal, ramps: names, overlays, cycles }, recipes, runs };
}

/** The same tables for a colouring that differs a little. Only the built-in palette's colours move, so nothing flickers. */
export function recoloured({ shading, recipes, runs }: Scheme, { ramps, water, effects }: Colouring): Shading {
  if (!recipes) return shading;
  const ideal = idealColours(ramps);
  const colours = recipes.map((recipe) => colourOf(recipe, ideal, water));
  return { ...shading, ideal, palette: filled([...colours, ...coloursOfRuns(runs, colours, effects)]) };
}

const coloursOfRuns = (runs: Run[], colours: Rgb[], effects: Effect[]): Rgb[] =>
  runs.flatMap(({ effect, entry }) =>
    Array.from({ length: PHASES }, (_, phase) => inPhase(colours[entry], effects[effect], phase)),
  );

function filled(colours: Rgb[]): Uint8Array {
  const palette = new Uint8Array(3 * ENTRIES);
  palette.set(colours.flat());
  return palette;
}

function builtInEntries(
  { ramps, water }: Colouring,
  rows: Row[],
  ideal: Uint8Array,
  transparent: boolean,
  reserved: number,
): Entries {
  const recipes = chooseEntries(ramps, rows, ideal, ENTRIES - reserved - Number(transparent), water);
  const colours = recipes.map((recipe) => colourOf(recipe, ideal, water));
  const matcher = new Matcher(colours, [...colours.keys()]);
  const stops = rows.map((row) => nearestStops(row, matcher.entries));
  return { colours, matcher, stops, recipes, transparentIndex: transparent ? ENTRIES - 1 : undefined };
}

function usersEntries(hexes: string[], rows: Row[], transparent: boolean, needed: number[]): Entries {
  const colours = hexes.map(fromHex);
  const entries = colours.map((rgb) => toLab(...rgb));
  let transparentIndex = hexes.some(isTransparent) ? hexes.findIndex(isTransparent) : undefined;
  if (transparent)
    transparentIndex ??= colours.length < ENTRIES ? colours.push([0, 0, 0]) - 1 : leastMissed(entries, needed);
  const usable = [...entries.keys()].filter((entry) => entry !== transparentIndex && !isTransparent(hexes[entry]));
  return { colours, matcher: new Matcher(colours, usable), stops: fitRows(rows, entries, usable), transparentIndex };
}

/** The entry closest to another: the last of them, if several are. */
function leastMissed(entries: Lab[], needed: number[]): number {
  const gaps = entries.map((p, i) => Math.min(...entries.slice(0, i).map((q) => squaredDistance(p, q))));
  for (const entry of needed) gaps[entry] = Infinity;
  return gaps.lastIndexOf(Math.min(...gaps));
}
