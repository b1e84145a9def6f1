import * as z from 'zod/mini';
import { described, flag, hexColour, section } from '../params/fields.ts';

const entry = z.int().check(z.gte(0), z.lte(255));

export const paletteSchema = section(
  {
    colours: described(
      z.optional(z.array(hexColour).check(z.minLength(2), z.maxLength(256))),
      'Your own palette, kept exactly and in order. Left out, an 8514/A palette is made for the scene',
    ),
    dither: flag(true, 'Blend neighbouring colours with a 4×4 ordered pattern'),
    ramps: described(
      z.optional(z.record(z.string(), z.array(entry).check(z.minLength(1), z.maxLength(64)))),
      'For a named ramp, the indices of your colours to use, dark to light. "leaf" stands for every leaf tint',
    ),
  },
  'The colours that pictures are drawn in',
);

export type PaletteParams = z.output<typeof paletteSchema>;
