// The scenes that suit a bare skeleton or a bare grid of altitudes.
import { clamp, log, mix, pow, smoothstep } from '../../core/elementary.ts';
import { coastOf } from '../../models/relief/coast.ts';
import type { Elevation } from '../../models/relief/elevation.ts';
import { altitudeScale, extentOf } from '../../models/relief/from-elevation.ts';
import type { ReliefParams } from '../../models/relief/params.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';

type Sea = Pick<ReliefParams, 'sea' | 'seaLevel'>;

const OWN_SEA: Sea = { sea: 'auto', seaLevel: 0 };

/** A survey, or a heightmap that Ramure exported from one. */
export const isSurveyed = ({ cell, scale }: Elevation): boolean => cell !== undefined || scale?.isSurveyed === true;

/** A skeleton may be a neuron or a river, so it is drawn bare, and with room for limbs that point at the eye. */
export const skeletonScene = (file: string) => ({
  tree: { file, foliage: { density: [0] } },
  camera: { zoom: 0.85 },
  visibility: 'depth',
});

const [MEADOW, UPLAND, ROCK, SNOW] = [
  { name: 'meadow', colour: '#7fa254' },
  { name: 'upland', colour: '#a39d62' },
  { name: 'rock', colour: '#a39488' },
  { name: 'snow', colour: '#dde4f0' },
];

/** For a heightmap, whose real altitudes nobody knows. */
const HEIGHTMAP_STRATA = [
  MEADOW,
  { ...UPLAND, from: 0.4, lean: -0.3 },
  { ...ROCK, from: 0.75, lean: -0.5 },
  { ...SNOW, from: 0.85, lean: 0.1 },
];

const BARREN_STRATA = [
  { name: 'dust', colour: '#a08f80' },
  { ...ROCK, colour: '#7d746e', minSlope: 25 },
];

/** Real land is seldom as steep as the presets, so it is seen from above, under a low sun. */
export function elevationScene(file: string, elevation: Elevation, sea = OWN_SEA) {
  const relief = {
    file,
    facets: 400_000,
    mottle: 0.25,
    surround: surroundOf(elevation, sea),
    strata: HEIGHTMAP_STRATA,
  };
  return {
    subject: 'landscape',
    relief: { ...relief, ...ownScale(elevation, sea), ...(isSurveyed(elevation) && surveyed(elevation, sea)) },
    camera: { azimuth: 20, elevation: isSurveyed(elevation) ? viewingAngle(elevation) : 32, zoom: 1.1 },
    sun: { azimuth: -70, elevation: 28 },
    shadows: { size: 2048 },
    sky: { haze: 0.12 },
  };
}

/** The settings that a file implied for the relief `before`, and nobody has changed, as they are with the sea `after`. */
export function followingSea(file: string, elevation: Elevation, before: Scene['relief'] | undefined, after: Sea) {
  if (!before || (before.sea === after.sea && before.seaLevel === after.seaLevel)) return {};
  const [was, now] = [before, after].map((sea) => resolveScene(elevationScene(file, elevation, sea)).relief);
  const keys = (['surround', 'strata'] as const).filter(
    (key) => JSON.stringify(before[key]) === JSON.stringify(was[key]),
  );
  return Object.fromEntries(keys.map((key) => [key, now[key]]));
}

function surroundOf(elevation: Elevation, { sea, seaLevel }: Sea): Scene['relief']['surround'] {
  if (seaLevel > 0) return 'sea';
  if (sea === 'auto' && elevation.scale) return elevation.scale.surround;
  return coastOf(elevation, sea).hasSea ? 'sea' : 'plain';
}

/** The settings that give a heightmap from Ramure its size back. Any other file has none. */
export function ownScale(elevation: Elevation, sea: Sea) {
  if (!elevation.scale) return {};
  const { width, depth, highest, datum } = elevation.scale;
  return {
    size: clamp(Math.max(width, depth), 10, 1e6),
    height: clamp(highest - datum, 0.1, 30_000),
    surround: surroundOf(elevation, sea),
  };
}

/** In metres, eastward and southward. */
const realExtent = (survey: Elevation): number[] =>
  survey.scale ? [survey.scale.width, survey.scale.depth] : extentOf(survey, 0);

/** In degrees. One hill is seen against the sky, and a whole range from above, as on a map. */
function viewingAngle(survey: Elevation): number {
  const side = Math.max(...realExtent(survey));
  return Math.round(mix(11, 32, smoothstep(log(1000), log(20_000), log(side))));
}

/** Rivers by the survey's real area, and strata by its real altitudes. */
function surveyed(elevation: Elevation, sea: Sea) {
  const [width, depth] = realExtent(elevation);
  const squareKilometres = (width * depth) / 1e6;
  // A stream needs some tenths of a square kilometre to rise in, so a field or a single hill has none.
  const rivers = elevation.isExtraterrestrial ? 0 : clamp(log(squareKilometres / 2) / log(1e4), 0, 0.5);
  return {
    rivers: rounded(rivers),
    // A river's width goes about as the square root of the area that it drains.
    riverWidth: rounded(clamp(1.2 * pow(squareKilometres, 0.45), 0.5, 500)),
    strata: elevation.isExtraterrestrial ? BARREN_STRATA : strataAt(elevation, sea),
  };
}

/** The altitude of lasting snow, in metres, at every tenth degree of latitude. It is a rough mean round the globe. */
const SNOW_LINES = [4900, 5100, 5400, 5000, 3700, 2600, 1700, 900, 400, 0];
/** For a file that does not say where it is. */
const TEMPERATE_LATITUDE = 45;

/** Each belt starts at a share of the snow line. Those above the summit are left out, and the lowest fills the rest. */
function strataAt(elevation: Elevation, sea: Sea) {
  const tenths = clamp(Math.abs(elevation.latitude ?? TEMPERATE_LATITUDE) / 10, 0, SNOW_LINES.length - 1);
  const snowLine = mix(SNOW_LINES[Math.floor(tenths)], SNOW_LINES[Math.ceil(tenths)], tenths % 1);
  const { height = 0 } = ownScale(elevation, sea);
  const { survey } = altitudeScale(elevation, coastOf(elevation, sea.sea), { height, seaLevel: sea.seaLevel }, true);
  const { datum = 0, highest = 0 } = survey ?? {};
  const belts = [
    { ...MEADOW, start: -Infinity, lean: 0 },
    { ...UPLAND, start: 0.35 * snowLine, lean: -0.15 },
    { ...ROCK, start: 0.75 * snowLine, lean: -0.2 },
    { ...SNOW, start: snowLine, lean: 0.15 },
  ]
    .filter(({ start }) => start < datum + highest)
    .filter((_, place, all) => !(all[place + 1]?.start <= datum))
    .map(({ start, lean, ...stratum }, place) => ({
      ...stratum,
      from: place === 0 ? 0 : rounded((start - datum) / highest),
      lean: place === 0 ? 0 : rounded(clamp((lean * snowLine) / highest, -1, 1)),
    }));
  return [...belts, { ...ROCK, minSlope: 42 }];
}

const rounded = (value: number): number => Math.round(1000 * value) / 1000;
