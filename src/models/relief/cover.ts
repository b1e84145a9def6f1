// What lies on the ground around the eye: where each thing stands, what it is, and how much of it shows.
//
// Sites lie on several grids, each twice as coarse as the last and seen from twice as far, so every grid has about as
// many in sight, whatever the map's size. A site is the same from wherever it is seen, and what stands on it shrinks to
// nothing toward the end of its own range.
import { hypot, mix, smoothstep } from '../../core/elementary.ts';
import { hash, random } from '../../core/random.ts';
import type { Vec3 } from '../../core/vector.ts';

export type Soil = 'meadow' | 'wood' | 'stony';
export type CoverKind = 'grass' | 'flower' | 'fern' | 'leaf' | 'stone' | 'log';

/** The ground at one point. */
export interface Spot {
  altitude: number;
  normal: Vec3;
  soil: Soil;
  /** The number of its stratum's ramp. */
  ramp: number;
}

export interface CoverItem {
  kind: CoverKind;
  x: number;
  z: number;
  spot: Spot;
  /** Its own source of random numbers. */
  key: number;
  /** 0 is the finest. */
  grid: number;
  distance: number;
  /** From 0 at the end of its range to 1. */
  presence: number;
}

export interface CoverParams {
  /** The share of the sites that are taken. */
  cover: number;
  season: number;
  seed: number;
}

const GRIDS = 4;
/** Of the finest grid, in metres. */
const CELL = 0.17;
const RANGE = 11;
/** From farther than this, nothing shows. */
export const COVER_RANGE = RANGE << (GRIDS - 1);
/** The share of its range over which a thing shrinks away. */
const FADE = 0.35;
const SALT = { cover: 60, x: 0, z: 1, range: 2, taken: 3, kind: 4 };

/** `spotAt` gives nothing where nothing lies: on water, snow or a cliff. */
export function scatterCover(
  eye: Vec3,
  spotAt: (x: number, z: number) => Spot | undefined,
  { cover, season, seed }: CoverParams,
): CoverItem[] {
  const items: CoverItem[] = [];
  for (let grid = 0; grid < GRIDS; grid++) {
    const cell = CELL * (1 << grid);
    const farthest = RANGE << grid;
    const shares = sharesOn(grid, season);
    const [west, east, north, south] = [eye[0] - farthest, eye[0] + farthest, eye[2] - farthest, eye[2] + farthest].map(
      (metres) => Math.floor(metres / cell),
    );
    for (let row = north; row <= south; row++) {
      const rowKey = hash(hash(seed, SALT.cover + grid), row);
      for (let column = west; column <= east; column++) {
        const key = hash(rowKey, column);
        if (random(key, SALT.taken) >= cover) continue;
        const x = (column + random(key, SALT.x)) * cell;
        const z = (row + random(key, SALT.z)) * cell;
        const range = farthest * mix(0.5, 1, random(key, SALT.range));
        const spot = hypot(x - eye[0], z - eye[2]) < range ? spotAt(x, z) : undefined;
        if (!spot) continue;
        const distance = hypot(x - eye[0], spot.altitude - eye[1], z - eye[2]);
        const kind = distance < range && pick(shares[spot.soil], random(key, SALT.kind));
        if (kind)
          items.push({ kind, x, z, spot, key, grid, distance, presence: smoothstep(0, FADE, 1 - distance / range) });
      }
    }
  }
  return items;
}

type Shares = [CoverKind, number][];

/** What the sites of one grid hold. Large things keep to the coarse grids, so that they show from afar. */
function sharesOn(grid: number, season: number): Record<Soil, Shares> {
  const bloom = smoothstep(0.05, 0.15, season) * (1 - smoothstep(0.5, 0.7, season));
  const green = smoothstep(0.05, 0.2, season) * (1 - smoothstep(0.75, 0.9, season));
  const fallen = Math.max(smoothstep(0.6, 0.85, season), 1 - smoothstep(0, 0.3, season));
  const [isFine, isCoarse, isCoarsest] = [grid < 3, grid >= 1, grid === GRIDS - 1].map(Number);
  return {
    meadow: [
      ['stone', 0.0012],
      ['flower', 0.08 * bloom * isFine],
      ['grass', 1],
    ],
    wood: [
      ['log', 0.005 * isCoarsest],
      ['stone', 0.004],
      ['grass', 0.35],
      ['leaf', mix(0.25, 0.5, fallen) * isFine],
      ['fern', 0.05 * green * isCoarse],
    ],
    stony: [['stone', 0.08]],
  };
}

function pick(shares: Shares, chance: number): CoverKind | undefined {
  let sum = 0;
  for (const [kind, share] of shares) {
    sum += share;
    if (chance < sum) return kind;
  }
  return undefined;
}
