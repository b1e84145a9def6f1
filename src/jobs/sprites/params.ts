import * as z from 'zod/mini';
import { described, flag, integer, number, section } from '../../core/fields.ts';

/** "snow" is winter, under snow. */
export const SEASON_NAMES = ['spring', 'summer', 'autumn', 'winter', 'snow'] as const;

export const spriteSchema = section(
  {
    width: integer(64, 8, 1024, 'The width of one sprite', { unit: 'px', slider: [16, 256] }),
    height: integer(64, 8, 1024, 'The height of one sprite', { unit: 'px', slider: [16, 256] }),
    pixelsPerMetre: number(
      0,
      0,
      10_000,
      'The scale, which sets the size unless one is given; 0 for the largest that fits',
      { slider: [0, 16] },
    ),
    directions: integer(8, 1, 64, 'How many ways the tree is turned, evenly round'),
    seeds: integer(1, 1, 256, "How many trees, from the scene's seed upward", { slider: [1, 16] }),
    ages: integer(1, 1, 64, "How many stages of growth, up to the scene's age", { slider: [1, 16] }),
    seasons: described(
      z._default(
        z.union([
          z.int().check(z.gte(1), z.lte(64)),
          z.array(z.enum(SEASON_NAMES)).check(
            z.minLength(1),
            z.refine((names) => new Set(names).size === names.length, 'expected each season once'),
          ),
        ]),
        1,
      ),
      'How many times of year, from spring to winter; or their names',
    ),
    sway: integer(1, 1, 32, 'How many frames of a loop in the wind; 1 for none', { slider: [1, 12] }),
    stump: flag(false, 'Also draw each tree felled'),
    elevation: number(15, 0, 90, 'How steeply the camera looks down: 0 from the side, 30 for isometric', { unit: '°' }),
    padding: integer(1, 0, 64, 'Empty pixels between sprites and around the sheet', { unit: 'px', slider: [0, 8] }),
    outline: flag(false, 'Draw a dark line around each sprite'),
    shadow: flag(false, 'Also draw the shadows on the ground, as a second sheet'),
    layers: flag(false, 'Also draw the trunks and the crowns, as two more sheets'),
    tiled: flag(false, 'Also write a Tiled tileset'),
    godot: flag(false, 'Also write a Godot SpriteFrames'),
    name: described(
      z._default(z.string().check(z.minLength(1)), 'sprites'),
      "The sheet's file name, without extension",
    ),
  },
  'A sprite sheet',
);

export type SpriteOptions = NonNullable<z.input<typeof spriteSchema>>;
export type SpriteParams = z.output<typeof spriteSchema>;
