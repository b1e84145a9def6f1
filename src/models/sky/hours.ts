// Ours: the colours of the sky and of the light, by the sun's height. They are a painter's choices, not physics.
import { clamp, mix } from '../../core/elementary.ts';
import { blend } from '../palette/blend.ts';
import { colourAlong, fromHex, hexOfBytes, type Rgb } from '../palette/colour.ts';

/** The scene's own colours, which are those of full day. */
export interface DayColours {
  zenith: string;
  horizon: string;
  cloud: string;
}

/** The lists of the sky's colours all run from the zenith to the horizon under the sun. */
export interface Hour {
  sky: string[];
  litCloud: string[];
  shadedCloud: string[];
  /** From the faintest star to the middle of the sun or the moon. */
  lights: string[];
  /** How far along those lists the horizon is away from the sun, from 0 to 1. Haze has the sky's colour there. */
  horizon: number;
  /** What red, green and blue are multiplied by, in the shade and in the light. */
  shade: Rgb;
  light: Rgb;
  /** How far surfaces lose their own hue first. */
  wash: number;
}

/** In degrees. From here up, the sun changes no colour; and from here down it is night. */
export const FULL_DAY = 28;
export const NIGHT = -18;
export const FIRST_STARS = -4;

/** The share of the sky's colour in the shade, at the most. It keeps the night from going black. */
const AIRLIGHT = 0.3;

const hour = (sky: string, lit: string, shaded: string, lights: string, rest: number[]): Hour => ({
  sky: sky.split(' '),
  litCloud: lit.split(' '),
  shadedCloud: shaded.split(' '),
  lights: lights.split(' '),
  horizon: rest[0],
  wash: rest[1],
  shade: rest.slice(2, 5) as Rgb,
  light: rest.slice(5) as Rgb,
});

/** Each has its elevation, and the share of the scene's own sky that is left in it. */
const TWILIGHTS: [elevation: number, own: number, Hour][] = [
  [
    14,
    0.6,
    hour(
      '#3a6fc0 #4f82c8 #6d9ad2 #98b6d8 #c8d0d0 #f4e0b8 #fff0c0',
      '#fff4e4 #fff0d4 #fff4cc',
      '#98a0c0 #a8a8bc #d0bca8',
      '#fff0c0 #fff8dc #fffef4',
      [0.82, 0.06, 0.93, 0.95, 1.04, 1.16, 1.02, 0.8],
    ),
  ],
  [
    6,
    0.2,
    hour(
      '#2f5aa4 #4670b4 #6c8cc0 #a4a8c0 #e0bca0 #fcc880 #ffe8a4',
      '#fce0c8 #ffdcac #fff0b8',
      '#7880a8 #988ca8 #c89c88',
      '#ffe8a4 #fff4c8 #fffcec',
      [0.7, 0.2, 0.78, 0.82, 1.02, 1.46, 1.06, 0.6],
    ),
  ],
  [
    2,
    0.04,
    hour(
      '#283f84 #41559c #7070ac #b486a8 #ec9888 #fcb460 #ffe088',
      '#f4a898 #ffb47c #ffe490',
      '#4c5088 #785c8c #b46c6c',
      '#ffe088 #fff0b0 #fffadc',
      [0.62, 0.34, 0.6, 0.7, 0.94, 1.66, 0.98, 0.52],
    ),
  ],
  [
    -1.5,
    0,
    hour(
      '#1e2c68 #34407e #5c5494 #9c6498 #dc7480 #f8904c #ffc860',
      '#c46c90 #f47c74 #ffb458',
      '#30346c #544478 #8c4868',
      '#b8a8c8 #ffd890 #fff0c8',
      [0.54, 0.48, 0.5, 0.6, 0.88, 1.6, 0.78, 0.64],
    ),
  ],
  [
    -5,
    0,
    hour(
      '#121c50 #1c2c68 #2c4080 #485494 #80609c #c87078 #f0985c',
      '#3c4480 #785080 #d87060',
      '#1a2454 #2a3060 #54385c',
      '#5c6cac #b8c0e0 #fff8e4',
      [0.48, 0.5, 0.42, 0.58, 0.88, 0.62, 0.66, 0.98],
    ),
  ],
  [
    -10,
    0,
    hour(
      '#0a1234 #0e1a44 #152554 #1e3264 #2c4074 #484c84 #7c608c',
      '#1e2c58 #34426f #605888',
      '#0c1638 #121e44 #2a2c54',
      '#3c5088 #a8b8e0 #fcfcf0',
      [0.58, 0.66, 0.28, 0.43, 0.74, 0.6, 0.8, 1.12],
    ),
  ],
  [
    NIGHT,
    0,
    hour(
      '#050a22 #081030 #0c183c #12234a #1a305c #2a4476 #4c6c9c',
      '#1a2848 #34486e #8ca0c4',
      '#091128 #0f1a3a #243860',
      '#304678 #a0b4dc #fcfcf0',
      [0.66, 0.68, 0.22, 0.37, 0.68, 0.62, 0.84, 1.14],
    ),
  ],
];

function dayOf({ zenith, horizon, cloud }: DayColours): Hour {
  return {
    sky: [zenith, blend(zenith, horizon, 0.45), horizon],
    litCloud: [cloud],
    shadedCloud: [blend(cloud, blend('#8490ac', zenith, 0.15), 0.8), blend(cloud, blend('#8490ac', horizon, 0.4), 0.8)],
    lights: [horizon, '#fffdf4', '#ffffff'],
    horizon: 1,
    shade: [1, 1, 1],
    light: [1, 1, 1],
    wash: 0,
  };
}

export function hourAt(elevation: number, own: DayColours): Hour {
  const day = dayOf(own);
  if (elevation >= FULL_DAY) return day;
  const keys = [
    { at: FULL_DAY, colours: day },
    ...TWILIGHTS.map(([at, share, colours]) => ({ at, colours: { ...colours, ...skiesBetween(colours, day, share) } })),
  ];
  const next = keys.findIndex(({ at }) => at <= Math.max(elevation, NIGHT));
  const [above, below] = [keys[next - 1], keys[next]];
  return between(above.colours, below.colours, Math.min((above.at - elevation) / (above.at - below.at), 1));
}

/** The same under a `cover` of rain cloud, from 0 to 1: grey, dim, and with no warmth in its light. */
export function overcast(clear: Hour, cover: number): Hour {
  if (cover === 0) return clear;
  const dull = (colours: string[], brightness: number) =>
    colours.map((colour) => lit(colour, 0.88, [0.9 * brightness, 0.98 * brightness, 1.1 * brightness]));
  const glare = colourAlong(clear.sky, clear.horizon);
  const gloom = clear.shade.map((channel) => 0.8 * mix(channel, luminance(clear.shade), 0.3)) as Rgb;
  const grey = {
    ...clear,
    sky: dull([glare], 0.6).concat(dull([glare], 0.74)),
    litCloud: dull([glare], 0.72),
    shadedCloud: dull([glare], 0.4).concat(dull([glare], 0.6)),
    shade: gloom,
    light: gloom,
    wash: mix(clear.wash, 1, 0.22),
  };
  return between(clear, grey, cover);
}

/** A surface's colour in an hour's light, with `sunny` from 0 in the shade to 1 in the sun. */
export const inLightOf = ({ shade, light, wash, sky }: Hour, colour: string, sunny: number): string =>
  blend(
    lit(colour, wash, shade.map((channel, i) => mix(channel, light[i], sunny)) as Rgb),
    colourAlong(sky, 0.3),
    AIRLIGHT * wash * (1 - sunny),
  );

function lit(colour: string, wash: number, factors: Rgb): string {
  const own = fromHex(colour);
  const grey = luminance(own);
  const channels = own.map((channel, i) => mix(channel, grey, wash) * factors[i]);
  // What one channel cannot hold spills into the others, as it does on film.
  const spill = Math.max(Math.max(...channels) - 255, 0) / 4;
  return hexOfBytes(channels.map((channel) => Math.round(clamp(channel + spill, 0, 255))));
}

const luminance = ([red, green, blue]: Rgb): number => 0.3 * red + 0.58 * green + 0.12 * blue;

function between(from: Hour, to: Hour, share: number): Hour {
  const factors = (key: 'shade' | 'light') => from[key].map((channel, i) => mix(channel, to[key][i], share)) as Rgb;
  return {
    ...skiesBetween(from, to, share),
    lights: listBetween(from.lights, to.lights, share),
    horizon: mix(from.horizon, to.horizon, share),
    wash: mix(from.wash, to.wash, share),
    shade: factors('shade'),
    light: factors('light'),
  };
}

const skiesBetween = (from: Hour, to: Hour, share: number) => ({
  sky: listBetween(from.sky, to.sky, share),
  litCloud: listBetween(from.litCloud, to.litCloud, share),
  shadedCloud: listBetween(from.shadedCloud, to.shadedCloud, share),
});

function listBetween(from: string[], to: string[], share: number): string[] {
  const length = Math.max(from.length, to.length, 2);
  return Array.from({ length }, (_, i) =>
    blend(colourAlong(from, i / (length - 1)), colourAlong(to, i / (length - 1)), share),
  );
}
