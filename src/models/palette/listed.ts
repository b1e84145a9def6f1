// Ramps whose entries the scene lists, in `palette.ramps`.
import { InputError } from '../../core/input-error.ts';
import { suggestionOrList } from '../../core/suggest.ts';
import { isTransparent } from './colour.ts';
import type { PaletteParams } from './params.ts';
import type { Stop } from './rows.ts';
import { LEVELS, type Ramp } from './shading.ts';

/** For each ramp, the entries listed under its name, or else under its family's: "leaf" for "leaf-2". Or none. */
export function listedEntries(ramps: Ramp[], palette: PaletteParams): number[][] {
  const lists = new Map(Object.entries(palette.ramps ?? {}));
  const names = [...new Set(ramps.flatMap(({ name }) => [familyOf(name), name]))];
  const count = palette.colours?.length ?? 0;
  for (const [name, entries] of lists) {
    const fault = (cause: string) => new InputError(`palette.ramps.${name}: ${cause}`);
    if (count === 0) throw fault('its entries are places in palette.colours, which is missing.');
    if (Math.max(...entries) >= count)
      throw fault(`expected entries from 0 to ${count - 1}, got ${Math.max(...entries)}.`);
    const clear = entries.find((entry) => isTransparent(palette.colours?.[entry] ?? ''));
    if (clear !== undefined) throw fault(`entry ${clear} is transparent, and cannot be drawn with.`);
    if (!names.includes(name)) {
      throw fault(`the scene has no such ramp.${suggestionOrList(name, names)}`);
    }
  }
  return ramps.map(({ name }) => lists.get(name) ?? lists.get(familyOf(name)) ?? []);
}

/** A listed ramp takes its entries' colours, so that it fades into the haze from those. */
export const withListedColours = (ramps: Ramp[], listed: number[][], { colours = [] }: PaletteParams): Ramp[] =>
  ramps.map((ramp, i) =>
    listed[i].length > 0 ? { ...ramp, colours: listed[i].map((entry) => colours[entry]) } : ramp,
  );

export const evenStops = (entries: number[]): Stop[] =>
  entries.map((entry, i) => ({ entry, level: ((i + 0.5) * LEVELS) / entries.length }));

const familyOf = (name: string): string => name.split('-')[0];
