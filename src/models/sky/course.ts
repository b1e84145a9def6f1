// Where the sun and the moon stand through a day, and which of them lights the scene.
import { clamp, cos, mix, smoothstep, TURN } from '../../core/elementary.ts';
import { FULL_DAY, NIGHT } from './hours.ts';
import type { MoonParams } from './params.ts';

/** In degrees. */
export interface Bearing {
  azimuth: number;
  elevation: number;
}

/** The one source of direct light and of shadows. Its elevation is that of the shadows. */
export interface KeyLight extends Bearing {
  /** The elevation that facets are lit from. A low sun is lifted, or level ground would show neither its gold nor its shadows. */
  lifted: number;
  /** Factors on the scene's own `strength` and `ambient`. */
  strength: number;
  ambient: number;
  /** After sunset, the share of the summit's altitude under which the Earth's shadow lies. */
  dusk: number;
}

/** In degrees. The sun's light has gone at the first, and the moon's is whole at the second. */
const LAST_LIGHT = -4.5;
const MOONLIT = -10;
/** Shadows from any lower would be longer than the map. */
const LOWEST_SHADOWS = 3;

export function moonOf(sun: Bearing, { azimuth, elevation }: MoonParams): Bearing {
  return {
    azimuth: azimuth ?? sun.azimuth + 160,
    elevation: elevation ?? mix(-3, 32, Math.min(sun.elevation / NIGHT, 1)),
  };
}

export function keyLightOf(sun: Bearing, moon: MoonParams, hasHours: boolean): KeyLight {
  const { azimuth, elevation } = sun;
  if (!hasHours || elevation >= FULL_DAY) {
    const risen = Math.max(elevation, 0);
    return { azimuth, elevation: risen, lifted: risen, strength: 1, ambient: 1, dusk: 0 };
  }
  const lowness = smoothstep(FULL_DAY, 2, elevation);
  const ambient =
    mix(1, 0.86, lowness) + 0.2 * smoothstep(0, LAST_LIGHT, elevation) * smoothstep(MOONLIT, LAST_LIGHT, elevation);
  if (elevation > LAST_LIGHT) {
    const strength = mix(1, 1.25, lowness) * smoothstep(LAST_LIGHT, -1.5, elevation);
    return { ...lowLight(sun), strength, ambient, dusk: Math.max(elevation / LAST_LIGHT, 0) };
  }
  const strength = 0.95 * Math.sqrt(moon.fullness) * smoothstep(LAST_LIGHT, MOONLIT, elevation);
  return { ...lowLight(moonOf(sun, moon)), strength, ambient, dusk: 0 };
}

const lowLight = ({ azimuth, elevation }: Bearing) => ({
  azimuth,
  elevation: Math.max(elevation, LOWEST_SHADOWS),
  lifted: Math.max(elevation, mix(17, FULL_DAY, Math.max(elevation, 0) / FULL_DAY)),
});

/** The least height of the sun at noon, in degrees, and the share of that by which it swings up and down. */
const NOON = 52;
const SWING = 0.75;

/** A day's course is fixed by the sun's bearing at noon. */
export const sunAt = (noon: Bearing, hour: number): Bearing => ({
  azimuth: noon.azimuth - 15 * (hour - 12),
  elevation: Math.max(noon.elevation * (1 - SWING + SWING * cos((TURN * (hour - 12)) / 24)), NIGHT),
});

/** The afternoon or evening hour at which the sun stands as it does, on a day whose noon is returned too. */
export function dayThrough(sun: Bearing): { noon: Bearing; hour: number } {
  const noon = { azimuth: 0, elevation: Math.max(sun.elevation, NOON) };
  let [early, late] = [12, 24];
  while (late - early > 1e-7) {
    const hour = (early + late) / 2;
    if (sunAt(noon, hour).elevation > clamp(sun.elevation, NIGHT, noon.elevation)) early = hour;
    else late = hour;
  }
  return { noon: { ...noon, azimuth: sun.azimuth + 15 * (late - 12) }, hour: late };
}

const HOUR_STEP = 0.125;

/** The hour that a film of one day has come to, a `share` of the way through. It lingers at dawn and at dusk. */
export function hourAfter(noon: Bearing, start: number, share: number): number {
  const dwells = Array.from({ length: 24 / HOUR_STEP }, (_, step) => {
    const { elevation } = sunAt(noon, start + HOUR_STEP * (step + 0.5));
    return 1 + 4 * smoothstep(22, 4, Math.abs(elevation));
  });
  let left = share * dwells.reduce((sum, dwell) => sum + dwell);
  let step = 0;
  while (step < dwells.length - 1 && left > dwells[step]) left -= dwells[step++];
  return start + HOUR_STEP * (step + left / dwells[step]);
}
