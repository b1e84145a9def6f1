import * as z from 'zod/mini';
import { between, described, number, section } from '../../core/fields.ts';

export const moonSchema = section(
  {
    azimuth: described(z.optional(between(-3600, 3600)), 'Where it stands. Left out, across the sky from the sun', {
      unit: '°',
      slider: [-180, 180],
    }),
    elevation: described(z.optional(between(2, 90)), 'Its height. Left out, it rises as the sun sinks', { unit: '°' }),
    fullness: number(1, 0, 1, 'From new, which gives no light, to full'),
  },
  'The moon, which lights the night and casts its shadows',
  { when: { 'sun.hours': [true] } },
);

export const weatherSchema = section(
  {
    snow: number(0, 0, 1, 'How deep snow lies on the ground, and on the upper sides of things', { primary: true }),
    snowfall: number(0, 0, 1, 'How thickly it falls'),
    mist: number(0, 0, 1, 'How dense the mist is that pools in valleys and between trunks', { primary: true }),
    rain: number(0, 0, 1, 'From dry to a downpour, under a dark sky', { primary: true }),
  },
  'The weather',
);

export type MoonParams = z.output<typeof moonSchema>;
