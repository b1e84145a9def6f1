// The scene: one schema for validation, defaults, the viewer's controls, the JSON Schema and the reference page.

import * as z from 'zod/mini';
import { between, choice, colour, described, flag, integer, number, section } from '../core/fields.ts';
import { point, polyhedraSchema } from '../geometry/params.ts';
import { windFields } from '../models/leaf/params.ts';
import { paletteSchema } from '../models/palette/params.ts';
import { moonSchema, weatherSchema } from '../models/sky/params.ts';
import { forestSchema, reliefSchema } from './landscape-params.ts';
import { VERSION } from './migrate.ts';
import { type TreeSection, treeSchema } from './tree-params.ts';

const MAX_DISPLAY = 4096;

const camera = section(
  {
    azimuth: number(30, -3600, 3600, 'Where the eye stands: 0 is toward +Z and 90 toward +X', {
      unit: '°',
      slider: [-180, 180],
    }),
    elevation: number(-6, -90, 90, 'How far above the target the eye stands. Left out of a landscape, 25', {
      unit: '°',
    }),
    zoom: number(1, 0.001, 100_000, '1 frames the subject, and 2 halves the distance', { slider: [0.25, 20] }),
    eye: described(
      z.optional(z.tuple(point.def.items)),
      'Where the eye stands, in place of `azimuth`, `elevation` and `zoom`. In a landscape it rises to eye height, if it is lower',
      { unit: 'm' },
    ),
    target: described(z.optional(point), "The point looked at. Left out, the subject's centre", { unit: 'm' }),
    projection: choice(['perspective', 'orthographic'], 'With or without foreshortening'),
    fieldOfView: number(36, 5, 120, 'From the top of the picture to the bottom', {
      unit: '°',
      when: { projection: ['perspective'] },
    }),
    aspect: described(
      z.optional(z.tuple([between(1, MAX_DISPLAY), between(1, MAX_DISPLAY)])),
      'The width and height of the frame that `zoom` is measured in. Left out of a landscape, its `display`; the eye then stays still when the viewer fits the frame to a window',
    ),
  },
  'The eye, which orbits a target and stays above the ground',
);

const keyframe = z.strictObject({
  time: described(between(0, 86_400), 'When the camera is here', { unit: 's' }),
  eye: described(z.tuple(point.def.items), 'Where it stands', { unit: 'm' }),
  target: described(z.tuple(point.def.items), 'What it looks at', { unit: 'm' }),
});

const path = z.array(keyframe).check(
  z.minLength(2),
  z.maxLength(10_000),
  z.refine((keys) => keys.every((key, i) => i === 0 || key.time > keys[i - 1].time), 'expected increasing times'),
);

const sun = section(
  {
    azimuth: number(-25, -3600, 3600, 'Where the sun stands: 0 is toward +Z and 90 toward +X', {
      unit: '°',
      slider: [-180, 180],
      primary: true,
    }),
    elevation: number(42, -18, 90, 'Its height above the horizon; −18 is night', { unit: '°', primary: true }),
    hours: flag(true, 'Whether it shows in the sky, and its height colours everything; false in the thesis'),
    strength: number(1, 0, 2, 'The direct light, which follows Lambert’s law'),
    ambient: number(1, 0, 2, 'The light that reaches everything'),
    skylight: number(
      0.35,
      0,
      0.9,
      'Extra ambient light on facets turned to the sun’s side of the sky; 0 in the thesis',
    ),
  },
  'The light (§7.3.6)',
);

const casting = { when: { cast: [true] } };

const shadows = section(
  {
    cast: flag(true, 'Whether anything casts a shadow'),
    size: integer(1024, 16, 4096, 'Texels along each side of the shadow map; 256 in the thesis', casting),
    softness: number(1, 0, 4, 'Texels over which dither spreads a shadow’s edge; 0 in the thesis', casting),
    cascades: integer(2, 0, 2, 'Finer maps around an eye that is near the ground; 0 in the thesis', {
      when: { cast: [true], subject: ['landscape'] },
    }),
  },
  'Cast shadows (§7.3.7)',
);

const outdoors = { when: { backdrop: ['sky'] } };

const sky = section(
  {
    zenith: colour('#3f7ccc', 'The colour overhead by day', outdoors),
    horizon: colour('#d3e4ec', 'The colour of the horizon, of haze, and of a plain backdrop'),
    cloud: colour('#fdfaf2', 'The colour of sunlit cloud', outdoors),
    clouds: number(0.35, 0, 1, 'How much of the sky is cloud', outdoors),
    shading: number(0.7, 0, 1, 'How dark the sides of clouds are that the sun does not reach', outdoors),
    shadows: number(0.6, 0, 1, 'How dark the shadows of clouds are on the land', {
      when: { backdrop: ['sky'], subject: ['landscape'] },
    }),
    drift: number(0, 0, 1, 'How far the clouds have moved down the wind; 1 is the same as 0', outdoors),
    haze: number(0.3, 0, 1, 'How soon distant things fade; 0 in the thesis', outdoors),
  },
  'The sky',
  { when: { backdrop: ['sky', 'plain'] } },
);

const standingAlone = ['tree', 'leaf', 'polyhedra'];

const ground = section(
  {
    colour: colour('#7ea348', 'Its colour in sunlight', {
      when: { backdrop: ['sky', 'shadow'], subject: standingAlone },
    }),
    mottle: number(0.5, 0, 1, 'How patchy it is', { when: { backdrop: ['sky'], subject: standingAlone } }),
    cover: number(
      0,
      0,
      1,
      'How thickly grass, flowers, ferns, fallen leaves, stones and logs lie on it. With any, cliffs near the eye break into rock',
      {
        when: { subject: ['tree', 'landscape'] },
        primary: true,
      },
    ),
  },
  'The ground',
);

const display = section(
  {
    width: integer(1024, 1, MAX_DISPLAY, 'The width of the frame', { unit: 'px' }),
    height: integer(768, 1, MAX_DISPLAY, 'The height of the frame', { unit: 'px' }),
  },
  'The frame. The 8514/A had 1024×768 and 640×480',
);

const living = { when: { subject: ['tree', 'landscape'] } };

const onlyLandscapes = <T extends z.ZodMiniType>(schema: T) =>
  described(schema, z.globalRegistry.get(schema)?.description ?? '', { when: { subject: ['landscape'] } });

export const sceneSchema = z.strictObject({
  version: described(
    z._default(z.literal(VERSION), VERSION),
    'The version of this format. A scene of an earlier one still opens',
  ),
  description: described(z.optional(z.string().check(z.maxLength(1000))), 'A line on what the scene shows'),
  subject: choice(
    ['tree', 'landscape', 'polyhedra', 'leaf'],
    'What is drawn. A relief or a forest with no tree implies a landscape',
  ),
  seed: integer(1, 0, 0xffffffff, 'Picks one tree or landscape of the kind', { primary: true, slider: [0, 999] }),
  season: described(
    z.optional(between(0, 1)),
    'The season of every tree and of the ground, as in `tree.foliage.season`. A tree’s own, written beside it, overrides it',
    { ...living, primary: true },
  ),
  wind: described(z.optional(z.strictObject(windFields)), 'The wind in every tree and in the grass, likewise', living),
  tree: treeSchema,
  lineup: described(
    z.optional(z.array(z.record(z.string(), z.unknown())).check(z.minLength(1), z.maxLength(8))),
    'Several trees or leaves side by side, each given by its changes to `tree`',
    { when: { subject: ['tree', 'leaf'] } },
  ),
  relief: onlyLandscapes(reliefSchema),
  forest: onlyLandscapes(forestSchema),
  species: described(
    z.optional(z.record(z.string(), treeSchema)),
    'The trees that a forest names. A preset that it names is copied here, and what is written here overrides it',
    { when: { subject: ['landscape'] } },
  ),
  polyhedra: polyhedraSchema,
  camera,
  path: described(z.optional(path), 'Keyframes of a camera path, joined by smooth curves'),
  sun,
  moon: moonSchema,
  weather: weatherSchema,
  shadows,
  visibility: choice(['painter', 'depth'], "The painter's algorithm (§7.3.4) or the Z-buffer (§8.2.1)", {
    when: { subject: ['tree', 'leaf', 'polyhedra'] },
  }),
  detail: choice(['adaptive', 'thesis'], "Facets to suit the picture's scale, or by §7.3.3.3's rule at any distance", {
    when: { subject: ['tree'] },
  }),
  backdrop: choice(
    ['sky', 'plain', 'shadow', 'none'],
    'Sky and ground, one colour, only the shadow on the ground, or nothing; the last two are transparent',
  ),
  sky,
  ground,
  palette: paletteSchema,
  display,
});

/** A scene with every default filled in and every preset copied in. */
export type Scene = Omit<z.output<typeof sceneSchema>, 'tree' | 'species'> & {
  tree: TreeSection;
  species?: Record<string, TreeSection>;
};
