// The year in the life of a leaf. §7.4.2 varies its size; the colours and the fall are ours.
import { smoothstep } from '../../core/elementary.ts';
import type { FoliageParams, LeafParams } from './params.ts';

/** Every colour that the foliage takes in a year: spring's, then summer's, then autumn's, then the fruit's if any. */
export const foliageTints = ({ spring, summer, autumn, evergreen, fruit }: FoliageParams): string[] => [
  ...(evergreen ? summer : [...spring, ...summer, ...autumn]),
  ...(fruit.share > 0 ? [fruit.colour] : []),
];

/** The fruit's index in `foliageTints`, or −1. */
export const fruitTintOf = (params: FoliageParams): number =>
  params.fruit.share > 0 ? foliageTints(params).length - 1 : -1;

/** When the last flower has fallen and the first leaf opens. */
const PETAL_FALL = 0.25;

/** A flower is a leaf of five equal lobes. */
const FLOWER: LeafParams = {
  lobes: 5,
  nodes: 2,
  falloff: 1,
  lobeAngle: 70,
  veinAngle: 45,
  lengthLaw: 'constant',
  slope: 0,
  jitter: 0.05,
  offset: 0,
  width: 1.1,
  neck: 0.6,
  taper: 0.5,
  point: 0,
  notch: 0,
  smoothing: 1,
  teeth: -0.3,
  stalk: 0.5,
  zones: 3,
  homothety: 0.4,
  affinity: 0.7,
};

/** The shape that the foliage has just now. */
export const leafInSeason = (leaf: LeafParams, { blossom, evergreen, season }: FoliageParams): LeafParams =>
  blossom && !evergreen && season < PETAL_FALL ? FLOWER : leaf;

/** A leaf's size, from 0 to 1. `lateness`, from 0 to 1, spreads each change over the crown. */
export function sizeInSeason({ season, blossom, evergreen }: FoliageParams, lateness: number): number {
  if (evergreen) return 1;
  const over = (start: number, spread: number, duration: number) =>
    smoothstep(0, duration, season - start - spread * lateness);
  const opened = over(0, 0.04, 0.1);
  const grown = blossom
    ? 0.6 * (opened - over(PETAL_FALL - 0.07, 0.05, 0.02)) + over(PETAL_FALL, 0.02, 0.08)
    : 0.8 * opened + 0.2 * over(0.14, 0, 0.16);
  return grown * (1 - over(0.75, 0.13, 0.02));
}

/** A leaf's index in `foliageTints`. `tone`, in [0, 1), chooses among the colours of its season. */
export function tintInSeason(
  { season, spring, summer, autumn, blossom, evergreen }: FoliageParams,
  lateness: number,
  tone: number,
): number {
  if (evergreen) return Math.floor(tone * summer.length);
  if (season < (blossom ? PETAL_FALL : 0.18 + 0.12 * lateness)) return Math.floor(tone * spring.length);
  if (season < 0.52 + 0.18 * lateness) return spring.length + Math.floor(tone * summer.length);
  return spring.length + summer.length + Math.floor(tone * autumn.length);
}
