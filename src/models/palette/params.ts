import * as z from 'zod/mini';
import { described, flag, section } from '../../core/fields.ts';

const entry = z.int().check(z.gte(0), z.lte(255));
const colour = z.string().check(z.regex(/^#[0-9a-fA-F]{6}(00)?$/, 'expected a colour such as "#5a8f3c"'));
const twoOpaque = z.refine<string[]>(
  (colours) => colours.filter((hex) => hex.length === '#rrggbb'.length).length >= 2,
  'expected at least 2 colours that are not transparent',
);

export const paletteSchema = section(
  {
    colours: described(
      z.optional(z.array(colour).check(z.minLength(2), z.maxLength(256), twoOpaque)),
      'Your own palette, kept exactly and in order; `#rrggbb00` is a transparent entry. Left out, an 8514/A palette is made for the scene',
    ),
    dither: flag(true, 'Blend neighbouring colours with a 4×4 ordered pattern'),
    cycling: described(
      z.optional(z.boolean()),
      'Whether entries are set aside, so that water, rain, snow and stars can move by colour cycling. Left out, only in the built-in palette',
    ),
    ramps: described(
      z.optional(z.record(z.string(), z.array(entry).check(z.minLength(1), z.maxLength(64)))),
      'For a named ramp, the indices of your colours to use, dark to light. "leaf" stands for every leaf tint',
    ),
  },
  'The colours that pictures are drawn in',
);

export type PaletteParams = z.output<typeof paletteSchema>;
