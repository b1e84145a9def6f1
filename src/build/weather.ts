// From a scene's sun, moon and weather to its light, its sky and its air.
import { mix, smoothstep } from '../core/elementary.ts';
import { heading, type Vec3, vector } from '../core/vector.ts';
import { type KeyLight, keyLightOf, moonOf } from '../models/sky/course.ts';
import { FIRST_STARS, FULL_DAY, type Hour } from '../models/sky/hours.ts';
import { climateOf } from '../scene/climate.ts';
import type { Stratum } from '../scene/landscape-params.ts';
import type { Scene } from '../scene/schema.ts';
import type { Mist, Sunshade } from '../world/air.ts';
import type { Framing } from '../world/camera.ts';
import { cloudLineOf, flowOf, type Sky } from '../world/sky.ts';
import type { Sun } from '../world/sun.ts';

export const SNOW = '#e6edf8';
/** In degrees: the sun's heights under which its disc is gone and the moon's shows, and under which the moon has the glow. */
const MOONRISE = -2;
const MOON_GLOW = -11;
/** In metres. */
const SMALLEST_CLOUD = 400;

export const keyLightIn = ({ sun, moon }: Scene): KeyLight => keyLightOf(sun, moon, sun.hours);

/** The sun's height as far as colours go. */
export const colouringHeightOf = ({ sun }: Scene): number => (sun.hours ? sun.elevation : FULL_DAY);

/** How far the sky is closed by rain cloud, from 0 to 1. */
export const gloomOf = ({ weather: { rain, snowfall } }: Scene): number =>
  Math.max(Math.min(1.2 * Math.sqrt(rain), 1), 0.7 * snowfall * snowfall);

export const cloudsIn = (scene: Scene): number => mix(scene.sky.clouds, 0.9, gloomOf(scene));

/** With `adaptation`, shade grows lighter, and what is in the sun stays about as it was. */
export function sunOf(scene: Scene, adaptation = 0): Sun {
  const { strength, ambient, skylight } = scene.sun;
  const key = keyLightIn(scene);
  const gloom = gloomOf(scene);
  return {
    azimuth: key.azimuth,
    elevation: key.lifted,
    // A landscape keeps its last light on the heights. Anything else soon loses it.
    strength:
      strength *
      key.strength *
      (scene.subject === 'landscape' ? 1 : smoothstep(0.7, 0, key.dusk)) *
      (1 - adaptation / 2) *
      (1 - 0.92 * gloom),
    ambient: ambient * key.ambient * (1 + adaptation) * (1 + 0.3 * gloom),
    skylight: mix(skylight, Math.min(1.6 * skylight, 0.9), gloom),
  };
}

export function skyOf(scene: Scene, { horizon }: Hour, own: Pick<Sky, 'haze' | 'cloudRamp' | 'lightsRamp'>): Sky {
  const { sun, moon, sky, backdrop } = scene;
  const { direction, strength, phase } = climateOf(scene).wind;
  const clearness = own.lightsRamp > 0 ? 1 - gloomOf(scene) : 0;
  const { elevation } = sun;
  const toSun = heading(sun.azimuth, elevation);
  const bearing = moonOf(sun, moon);
  const toMoon = heading(bearing.azimuth, bearing.elevation);
  const sunGlow = {
    toward: heading(sun.azimuth, Math.max(elevation, 0)),
    wide: mix(0.15, 0.9, smoothstep(FULL_DAY, 3, elevation)) * smoothstep(MOON_GLOW, -4, elevation),
    halo: 0.75 * smoothstep(-4, 1, elevation),
  };
  const moonGlow = { toward: toMoon, wide: 0.2, halo: 0.8 };
  const { toward, wide, halo } = elevation > MOON_GLOW ? sunGlow : moonGlow;
  const glowing = clearness * (elevation > MOON_GLOW ? 1 : moon.fullness * smoothstep(MOON_GLOW, -15, elevation));
  // The moon is lit on the side that the sun is on.
  const side = toMoon[0] * toSun[2] - toMoon[2] * toSun[0] > 0 ? 1 : -1;
  const disc =
    elevation > MOONRISE
      ? { toward: toSun, fullness: 1, isMoon: false }
      : { toward: toMoon, fullness: side * moon.fullness, isMoon: true };
  return {
    ...own,
    clouds: backdrop === 'sky' ? cloudsIn(scene) : 0,
    cloudShade: sky.shading,
    flow: flowOf(direction, strength, phase, sky.drift),
    toLight: elevation > MOON_GLOW ? toSun : toMoon,
    horizon,
    glow: { toward, wide: wide * glowing, halo: halo * glowing },
    disc: clearness > 0.4 && disc.fullness !== 0 ? disc : undefined,
    stars: clearness * smoothstep(FIRST_STARS, -15, elevation),
    starTurn: sun.azimuth,
  };
}

export function sunshadeOf(scene: Scene, { radius, centre }: Framing): Sunshade | undefined {
  const { azimuth, elevation, dusk } = keyLightIn(scene);
  const darkest = scene.backdrop === 'sky' && scene.sky.clouds > 0 ? Math.round(256 * scene.sky.shadows) : 0;
  if (scene.subject !== 'landscape' || (darkest === 0 && dusk === 0)) return undefined;
  const summit = 4 * centre[1];
  return {
    toLight: heading(azimuth, elevation),
    texelsPerMetre: 64 / Math.max(0.4 * radius, SMALLEST_CLOUD),
    cloudLine: Math.round(cloudLineOf(cloudsIn(scene))),
    darkest,
    dusk: summit * dusk,
    duskSpan: 0.3 * summit,
  };
}

/** `floor` is the level of the largest lake, if there is one. */
export function mistOf(scene: Scene, { radius, halfHeight, centre }: Framing, floor = 0): Mist | undefined {
  const density = scene.weather.mist;
  if (density === 0) return undefined;
  const { azimuth, elevation } = keyLightIn(scene);
  const lowness = smoothstep(60, 20, elevation);
  const inShadow = mix(0.7, 0.22, lowness);
  const shadowless = 1 - Math.min(sunOf(scene).strength, 1);
  const land =
    scene.subject === 'landscape'
      ? { relief: 4 * centre[1], span: 2 * radius, stature: 20 }
      : { relief: 3 * halfHeight, span: 60 * halfHeight, stature: 3 * halfHeight };
  const backlight = heading(azimuth, elevation).map((axis) => axis * lowness * (1 - shadowless)) as Vec3;
  return { ...land, density, floor, backlight, inShadow: mix(inShadow, 1, shadowless * shadowless) };
}

export function fallingIn(scene: Scene) {
  const { rain, snowfall } = scene.weather;
  const { direction, strength } = climateOf(scene).wind;
  const [x, , z] = heading(direction, 0);
  return rain + snowfall > 0 ? { rain, snowfall, wind: vector(strength * x, 0, strength * z) } : undefined;
}

/** Snow lies first on the heights and on level ground, and last under trees. */
export function snowStrata(depth: number): Stratum[] {
  const all = { name: 'snow', colour: SNOW, from: 0, to: 1, minSlope: 0, lean: 0, facing: 180, spread: 180, drop: 0 };
  if (depth === 0) return [];
  return [
    { ...all, maxSlope: mix(1, 58, depth), wooded: false },
    { ...all, maxSlope: 58 * depth * Math.sqrt(depth), wooded: true },
    { ...all, maxSlope: 52, from: Math.max(0.7 - 1.2 * depth, 0.01), lean: 0.4, wooded: false },
  ];
}

/** Lakes freeze once the leaves are down, and thaw as the buds open. */
export function isFrozen(scene: Scene): boolean {
  const { season } = climateOf(scene);
  return season >= 0.9 || season < 0.03 || scene.weather.snow >= 0.8;
}
