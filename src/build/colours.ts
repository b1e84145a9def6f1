// The sky's and the ground's ramps, and the palette that they share with the subject's, at any hour.
import { mix, pow, smoothstep } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import { GROUND_RAMP, SKY_RAMP } from '../geometry/paint.ts';
import { blend } from '../models/palette/blend.ts';
import { buildScheme, type Colouring, recoloured, type Scheme } from '../models/palette/build.ts';
import { colourAlong, fromHex, type Rgb } from '../models/palette/colour.ts';
import { paintersRamp } from '../models/palette/ramp.ts';
import { CELLS, FOG_STEPS, LEVELS, type Ramp, type Shading } from '../models/palette/shading.ts';
import { FULL_DAY, type Hour, hourAt, inLightOf, overcast } from '../models/sky/hours.ts';
import type { Scene } from '../scene/schema.ts';
import type { BuildCache } from './cache.ts';
import { effectsOf, type Moving } from './effects.ts';

/** With the "shadow" backdrop, ground above this level is in the sun, and transparent. */
const LIT_GROUND = 16;
/** The shares of a ramp between which its colour turns from the sky's light to the sun's. */
const SUNNY = [0.31, 0.62];
/** The sun's heights that a shade table is made for. Any other takes the nearest one's, and only moves the palette's colours. */
const ANCHORS = [FULL_DAY, 19, 12, 7, 3.5, 0.5, -2.5, -5.5, -9, -14];

export type ColourParams = Pick<Scene, 'subject' | 'backdrop' | 'palette'> & {
  sky: Omit<Scene['sky'], 'drift' | 'shadows'>;
};

/** What the weather and the hour add to a scene's colours. */
export interface Conditions extends Moving {
  /** See `overcast`. */
  gloom: number;
  isMisty: boolean;
  /** Whether the sun, the moon or the stars can show. */
  hasLights: boolean;
}

const PLAIN: Conditions = { gloom: 0, isMisty: false, hasLights: false, hasStars: false };

/** The ramps that follow a subject's own are those of shaded cloud and of the sky's lights, where there are such. */
export const hasCloudRamp = ({ backdrop, sky }: ColourParams): boolean =>
  backdrop === 'sky' && sky.clouds > 0 && sky.shading > 0;

/** By day, in fair weather. */
export const shadingOf = (params: ColourParams, groundColour: string, own: Ramp[]): Shading =>
  schemeOf(params, groundColour, own, PLAIN, FULL_DAY).shading;

export function shadingAt(
  cache: BuildCache,
  elevation: number,
  ...rest: [ColourParams, string, Ramp[], Conditions]
): Part<Shading> {
  const height = Math.min(elevation, FULL_DAY);
  const anchor = ANCHORS.reduce((best, one) => (Math.abs(one - height) < Math.abs(best - height) ? one : best));
  const scheme = cache.level(schemeOf, ...rest, anchor);
  return cache.part(shadingBy, scheme, ...rest, scheme.recipes && height !== anchor ? height : undefined);
}

function shadingBy(
  scheme: Scheme,
  params: ColourParams,
  ground: string,
  own: Ramp[],
  conditions: Conditions,
  elevation?: number,
): Shading {
  if (elevation === undefined) return scheme.shading;
  return withClearBackdrop(params, recoloured(scheme, colouringOf(params, ground, own, conditions, elevation)));
}

function schemeOf(
  params: ColourParams,
  ground: string,
  own: Ramp[],
  conditions: Conditions,
  elevation: number,
): Scheme {
  const { backdrop, palette } = params;
  const colouring = colouringOf(params, ground, own, conditions, elevation);
  const scheme = buildScheme(colouring, { palette, transparent: backdrop === 'none' || backdrop === 'shadow' });
  withClearBackdrop(params, scheme.shading);
  return scheme;
}

export const hourOf = ({ sky }: ColourParams, elevation: number, gloom: number): Hour =>
  overcast(hourAt(elevation, sky), gloom);

/** The share of the sky's ramp at which haze has its colour. Mist is lit from within, and is nearer the glow. */
export const hazeShareOf = ({ horizon }: Hour, isMisty: boolean): number => mix(horizon, 1, isMisty ? 0.55 : 0.1);

function colouringOf(
  params: ColourParams,
  groundColour: string,
  own: Ramp[],
  conditions: Conditions,
  elevation: number,
): Colouring {
  const { subject, backdrop, sky, palette } = params;
  const { gloom, isMisty, hasLights } = conditions;
  const hour = legible(hourOf(params, elevation, gloom), palette.colours?.length ?? 256);
  const hazeColour = colourAlong(hour.sky, hazeShareOf(hour, isMisty));
  // At dusk the near air is blue, and only the farthest takes the horizon's colour.
  const nearFog = colourAlong(
    hour.sky,
    mix(
      hour.horizon * hour.horizon * 0.8,
      hazeShareOf(hour, isMisty),
      isMisty ? 0.7 : smoothstep(0.6, 1, hour.horizon),
    ),
  );
  const isHazy = (backdrop === 'sky' && sky.haze > 0) || isMisty;
  const lit = (ramp: Ramp, fades: boolean, place: number): Ramp => {
    const colours = ramp.colours.map((colour, i, { length }) => {
      // Water takes the sun's colour only where it mirrors it.
      const sunny =
        place === conditions.water?.ramp && ramp.name !== 'ice'
          ? 0
          : smoothstep(SUNNY[0], SUNNY[1], i / Math.max(length - 1, 1));
      return inLightOf(hour, colour, sunny);
    });
    return { ...ramp, colours, ...(fades && { fog: [hazeColour], nearFog }) };
  };
  const ground = { name: 'ground', colours: paintersRamp(groundColour), weight: backdrop === 'sky' ? 1.5 : 0.01 };
  const [clear, ...clouds] = skyRamps(params, hour);
  const ramps = [
    backdrop === 'sky'
      ? clear
      : { name: 'sky', colours: [hazeColour, hazeColour], weight: backdrop === 'plain' ? 1 : 0.01 },
    lit(ground, isHazy, GROUND_RAMP),
    ...own.map((ramp, i) => lit(ramp, isHazy && (subject === 'landscape' || isMisty), GROUND_RAMP + 1 + i)),
    ...clouds,
    ...(hasLights ? [{ name: 'sun', colours: hour.lights, weight: conditions.water ? 0.5 : 0.25 }] : []),
  ];
  const water = conditions.water && fromHex(colourAlong(ramps[conditions.water.ramp].colours, 0.36));
  return { ramps, water, effects: effectsOf(conditions, ramps, hour) };
}

/** Flat clouds have their three last steps on the sky's ramp. Shaded ones go on for a whole ramp more. */
function skyRamps(params: ColourParams, { sky, litCloud, shadedCloud, horizon }: Hour): Ramp[] {
  const own = { name: 'sky', colours: sky, weight: mix(3, 2, smoothstep(0.6, 1, horizon)) };
  if (params.sky.clouds === 0) return [own];
  const toward = (colours: string[], share: number) =>
    [0, 0.5, 1].map((along) => blend(colourAlong(litCloud, along), colourAlong(colours, along), share));
  if (!hasCloudRamp(params)) return [{ ...own, fog: [0, 0.03, 0.08].map((share) => toward([sky[0]], share)) }];
  const fog = [0, 0.02, 0.06].map((share) => toward(shadedCloud, share));
  const cloud = { name: 'cloud', colours: toward(shadedCloud, 0.16), fog: [shadedCloud], weight: 1.2, clearWeight: 1 };
  return [{ ...own, fog }, cloud];
}

/** A small palette has few dark colours, so its night is lighter, and keeps more of the day's hues. */
function legible(hour: Hour, colours: number): Hour {
  const power = mix(0.55, 1, smoothstep(32, 200, colours));
  const lighter = (factors: Rgb) =>
    factors.map((factor) => (factor < 1 && power < 1 ? pow(factor, power) : factor)) as Rgb;
  return { ...hour, wash: hour.wash * power * power, shade: lighter(hour.shade), light: lighter(hour.light) };
}

function withClearBackdrop({ backdrop }: ColourParams, shading: Shading): Shading {
  const { table, ideal, transparentIndex } = shading;
  if (backdrop === 'sky' || backdrop === 'plain' || transparentIndex === undefined) return shading;
  for (const [ramp, fromLevel] of [
    [SKY_RAMP, 0],
    [GROUND_RAMP, LIT_GROUND],
  ]) {
    for (let row = ramp * FOG_STEPS; row < (ramp + 1) * FOG_STEPS; row++) {
      table.fill(transparentIndex, (row * LEVELS + fromLevel) * CELLS, (row + 1) * LEVELS * CELLS);
      ideal.fill(0, (row * LEVELS + fromLevel) * 4, (row + 1) * LEVELS * 4);
    }
  }
  return shading;
}
