import * as z from 'zod/mini';
import { between, choice, colour, described, flag, integer, number, section } from '../core/fields.ts';
import { forestFields, place, reliefFields } from '../models/relief/params.ts';

const stratum = z.strictObject({
  name: described(z.string().check(z.minLength(1)), 'Names its ramp. Strata of one name share the first one’s colour'),
  colour: colour('#808080', 'Its colour in sunlight'),
  from: number(0, 0, 1, 'Its lowest altitude, as a share of the summit’s'),
  to: number(1, 0, 1, 'Its highest altitude, as a share of the summit’s'),
  minSlope: number(0, 0, 90, 'Its gentlest slope', { unit: '°' }),
  maxSlope: number(90, 0, 90, 'Its steepest slope', { unit: '°' }),
  lean: number(0, -1, 1, 'How much higher its altitudes lie on a cliff than on level ground'),
  facing: number(180, -360, 360, 'The azimuth of the slopes that it favours: 180 is north and 90 east', { unit: '°' }),
  spread: number(180, 0, 180, 'How far from `facing` a slope may face. Under 180, level ground is left out too', {
    unit: '°',
  }),
  drop: number(0, 0, 1, 'How much lower its altitudes lie on a cliff that faces `facing`, and higher on the far side'),
  wooded: described(z.optional(z.boolean()), 'If true, only under the forest; if false, only in the open'),
});

const STRATA = [
  { name: 'meadow', colour: '#6f9650' },
  { name: 'pasture', colour: '#8fb356', maxSlope: 13 },
  { name: 'upland', colour: '#8d9458', from: 0.4, lean: -0.3 },
  { name: 'rock', colour: '#807c7e', from: 0.8, lean: -0.5 },
  { name: 'rock', from: 0.25, minSlope: 44 },
  { name: 'rock', minSlope: 52 },
  { name: 'forest-floor', colour: '#4a7436', wooded: true },
  { name: 'snow', colour: '#dde4f0', from: 0.34, lean: 0.36, maxSlope: 63 },
];

const path = z.string().check(z.minLength(1));

const natural = { when: { waters: ['natural'] } };

export const reliefSchema = section(
  {
    file: described(
      z.optional(path),
      'Altitudes to use in place of generated ones: a GeoTIFF, .asc, .hgt, .r16, .raw or grey PNG file',
    ),
    ...reliefFields,
    surround: choice(['sea', 'plain'], 'What lies around the map: water, or the first stratum'),
    hinterland: flag(
      false,
      'Land of the same kind goes on from the map to the horizon. A sea is then a lake at the main river’s mouth',
    ),
    shading: choice(
      ['ridges', 'gouraud', 'flat'],
      'Gouraud shading split along ridge lines, plain Gouraud shading, or one light per facet',
    ),
    occlusion: number(1, 0, 1, 'How much gullies darken for seeing less of the sky. The thesis has 0'),
    mottle: number(0.5, 0, 1, 'How patchy the meadows are, and how craggy the slopes'),
    ragged: number(0.4, 0, 1, 'How far the borders between strata wander'),
    strata: described(
      z.prefault(z.array(stratum).check(z.minLength(1), z.maxLength(16)), STRATA),
      'The colours of the ground. Each covers those before it, and the first fills every gap',
    ),
    water: colour('#4b8fc0', 'The colour of the rivers, the lakes and the sea'),
    reflections: flag(
      true,
      'Whether the sea or the largest lake in view mirrors the land; if not, only the sky',
      natural,
    ),
    ripples: number(0.4, 0, 1, 'From water like glass to a chop', natural),
  },
  'The land: a triangulated map with rivers and ridge lines',
);

const placedTree = z.strictObject({
  at: described(z.tuple(place.def.items), 'Where it stands: x and z. The map gives its altitude', {
    unit: 'm',
  }),
  preset: described(z.optional(path), 'The name of a species preset. Left out, the forest’s first species'),
  file: described(
    z.optional(path),
    'In place of a preset: a tree’s scene file or skeleton, a PNG that Ramure drew of it, or any PNG image',
  ),
  flat: described(z.optional(z.boolean()), 'If true, a PNG stands as a flat image even if Ramure drew it'),
  seed: described(
    z.optional(z.int().check(z.minimum(0), z.maximum(0xffffffff))),
    'Picks one tree of the kind. Left out, a file’s own, or one of a preset’s `variants`',
    { slider: [0, 999] },
  ),
  height: described(z.optional(between(0.1, 1000)), 'As an adult. Left out, the tree’s own, or 15 m for an image', {
    unit: 'm',
    slider: [0.5, 40],
  }),
  age: described(z.optional(between(0, 1)), 'From sapling (0) to adult (1). Left out, the tree’s own'),
  turn: described(z.optional(between(-3600, 3600)), 'How far it is turned about the vertical, from +Z toward +X', {
    unit: '°',
    slider: [0, 360],
  }),
  lean: described(z.optional(between(-45, 45)), 'How far it leans toward the azimuth `turn`', { unit: '°' }),
});

export const forestSchema = section(
  {
    ...forestFields,
    years: described(
      z.optional(between(0, 1000)),
      'The age of the forest that the rules plant. Left out, it is grown',
      {
        slider: [0, 150],
      },
    ),
    trees: described(
      z.prefault(z.array(placedTree).check(z.maxLength(100_000)), []),
      'Trees placed one by one, in addition to those that the rules plant',
    ),
    variants: integer(2, 1, 8, 'How many different trees are grown of each species'),
    images: choice(
      ['several', 'single'],
      'Images of each tree from several azimuths and elevations, or the thesis’s one, squashed for the view’s tilt',
    ),
    imageSize: integer(128, 16, 512, 'Size of the tree images', { unit: 'px' }),
    directAbove: integer(160, 8, 8192, 'Trees larger than this on screen are drawn from their geometry', {
      unit: 'px',
      slider: [32, 512],
    }),
  },
  'The trees of a landscape',
);

export type Stratum = z.output<typeof stratum>;
export type LandParams = z.output<typeof reliefSchema>;
export type PlacedTree = z.output<typeof placedTree>;
