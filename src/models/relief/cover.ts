// What lies on the ground around a point: where each thing stands, what it is, and how much of it shows.
//
// Sites lie on several grids, each twice as coarse as the last and seen from twice as far, so every grid has about as
// many in sight, whatever the map's size. A site is the same from wherever it is seen, and what stands on it shrinks to
// nothing toward the end of its own range.
import { hypot, mix, smoothstep } from '../../core/elementary.ts';
import { hash, random } from '../../core/random.ts';
import type { Vec3 } from '../../core/vector.ts';

export type Soil = 'meadow' | 'steppe' | 'shade' | 'wood' | 'stony' | 'snowed';
export type CoverKind = 'grass' | 'straw' | 'flower' | 'fern' | 'leaf' | 'stone' | 'log';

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
  distance: number;
  /** A factor on its size: the cover's `scale`, and less toward the end of its range. */
  size: number;
}

export interface CoverParams {
  /** The share of the sites that are taken. */
  cover: number;
  season: number;
  seed: number;
  /** A factor on every length, so that a small plant is not lost in its grass. */
  scale: number;
}

export const COVER_GRIDS = 4;
/** Of the finest grid, in metres. */
const CELL = 0.17;
const RANGE = 11;
/** The sites along the side of a block. */
const BLOCK = 16;
/** The share of its range over which a thing shrinks away. */
const FADE = 0.35;
const SALT = { cover: 60, x: 0, z: 1, range: 2, taken: 3, kind: 4 };

/** From farther than this many metres, nothing on a grid shows. */
export const rangeOfGrid = (grid: number): number => RANGE << grid;

/** One grid's items, in square blocks. `spotAt` gives nothing where nothing lies, as on water, snow or a cliff. */
export function scatterCover(
  grid: number,
  eye: Vec3,
  spotAt: (x: number, z: number) => Spot | undefined,
  { cover, season, seed, scale }: CoverParams,
): CoverItem[][] {
  const cell = scale * CELL * (1 << grid);
  const farthest = scale * rangeOfGrid(grid);
  const shares = sharesOn(grid, season);
  const [west, east, north, south] = [eye[0] - farthest, eye[0] + farthest, eye[2] - farthest, eye[2] + farthest].map(
    (metres) => Math.floor(metres / cell),
  );
  const across = Math.ceil((east - west + 1) / BLOCK);
  const blocks = Array.from({ length: across * Math.ceil((south - north + 1) / BLOCK) }, (): CoverItem[] => []);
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
      const kind = distance < 0.99 * range && pick(shares[spot.soil], random(key, SALT.kind));
      if (!kind) continue;
      const size = scale * smoothstep(0, FADE, 1 - distance / range);
      const block = across * (((row - north) / BLOCK) | 0) + (((column - west) / BLOCK) | 0);
      blocks[block].push({ kind, x, z, spot, key, distance: distance / scale, size });
    }
  }
  return blocks.filter((items) => items.length > 0);
}

/** From 0 while grass is green to 1 when it is withered. */
export const drynessOf = (season: number): number =>
  Math.max(smoothstep(0.5, 0.85, season), 1 - smoothstep(0, 0.15, season));

type Shares = [CoverKind, number][];

/** What the sites of one grid hold. Large things keep to the coarse grids, so that they show from afar. */
function sharesOn(grid: number, season: number): Record<Soil, Shares> {
  const bloom = smoothstep(0.05, 0.15, season) * (1 - smoothstep(0.5, 0.7, season));
  const green = smoothstep(0.05, 0.2, season) * (1 - smoothstep(0.75, 0.9, season));
  const fallen = Math.max(smoothstep(0.6, 0.85, season), 1 - smoothstep(0, 0.3, season));
  const [fine, coarse, last] = [grid < 3, grid >= 1, grid === COVER_GRIDS - 1].map(Number);
  const grass = (share: number, dry = 0.5 * drynessOf(season)): Shares => [
    ['straw', share * dry],
    ['grass', share * (1 - dry)],
  ];
  return {
    meadow: [['stone', 0.0012], ['flower', 0.06 * bloom * fine], ...grass(0.9)],
    steppe: [['stone', 0.012], ...grass(0.4, 0.5)],
    shade: [['stone', 0.002], ['leaf', mix(0.03, 0.6, fallen) * fine], ...grass(0.45)],
    wood: [
      ['log', 0.005 * last],
      ['stone', 0.004],
      ['fern', 0.06 * green * coarse],
      ['leaf', mix(0.25, 0.55, fallen) * fine],
      ...grass(0.35),
    ],
    snowed: [['stone', 0.0012], ...grass(0.012, 1)],
    stony: [['stone', 0.07], ...grass(0.08, 1)],
  };
}

function pick(shares: Shares, luck: number): CoverKind | undefined {
  let sum = 0;
  for (let i = 0; i < shares.length; i++) {
    sum += shares[i][1];
    if (luck < sum) return shares[i][0];
  }
  return undefined;
}
