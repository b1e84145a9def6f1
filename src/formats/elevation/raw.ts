// Squares of bare samples, north row first: SRTM's `.hgt` tiles, and game engines' `.r16` and `.raw` heightmaps.
import { InputError } from '../../core/input-error.ts';
import type { Elevation } from '../../models/relief/elevation.ts';
import { viewOf } from '../bytes.ts';
import { figure } from '../text.ts';
import { CUSTOMARY_VOIDS, fromDegrees, readGrid, stretch, surveyOf } from './grid.ts';

interface Encoding {
  name: string;
  size: number;
  /** Integers run from 0 to 1. */
  read(view: DataView, cell: number): number;
}

const R16: Encoding = {
  name: '16-bit little-endian',
  size: 2,
  read: (view, at) => view.getUint16(2 * at, true) / 0xffff,
};
const FLOATS: Encoding = { name: '32-bit floating-point', size: 4, read: (view, at) => view.getFloat32(4 * at, true) };
const ENCODINGS: Encoding[] = [
  R16,
  { name: '16-bit big-endian', size: 2, read: (view, at) => view.getUint16(2 * at) / 0xffff },
  { name: '8-bit', size: 1, read: (view, at) => view.getUint8(at) / 0xff },
  FLOATS,
];

export const decodeR16 = (bytes: Uint8Array, name: string): Elevation => readHeights(bytes, R16, name);

/** A `.raw` does not say how it is encoded. Of the ways that make a square of it, the one that looks most like land wins. */
export function decodeRaw(bytes: Uint8Array, name: string): Elevation {
  const ranked = ENCODINGS.filter(({ size }) => Number.isInteger(Math.sqrt(bytes.length / size)))
    .map((encoding) => ({ encoding, roughness: roughnessOf(bytes, encoding) }))
    .sort((a, b) => a.roughness - b.roughness);
  const { encoding = R16 } = ranked[0] ?? {};
  const heights = readHeights(bytes, encoding, name);
  if (encoding === FLOATS) stretch(heights);
  const guess = `it is taken to hold ${heights.width}×${heights.height} ${encoding.name} heights.`;
  return encoding === R16 ? heights : { ...heights, warnings: [guess] };
}

/** One degree square, in big-endian metres. Only the file's name, such as N34W119, tells where. */
export function decodeHgt(bytes: Uint8Array, name: string): Elevation {
  const side = sideOf(bytes, 2, name);
  const view = viewOf(bytes);
  const grid = readGrid(side, side, (cell) => {
    const altitude = view.getInt16(2 * cell);
    return CUSTOMARY_VOIDS.includes(altitude) ? Number.NaN : altitude;
  });
  const [, hemisphere, corner] = /([ns])([0-8]\d|90)[ew]\d{3}[^/\\]*$/i.exec(name) ?? [];
  const latitude = corner ? (/n/i.test(hemisphere) ? 1 : -1) * Number(corner) + 0.5 : undefined;
  const step = 1 / (side - 1 || 1);
  const steps = fromDegrees({ column: [step, 0], row: [0, -step] }, latitude ?? 0);
  const warnings = corner ? [] : ['its name gives no place, as N34W119.hgt does, so it is taken to be on the equator.'];
  return surveyOf(grid, { width: side, height: side }, { steps, latitude, warnings }, name);
}

function readHeights(bytes: Uint8Array, { size, read }: Encoding, name: string): Elevation {
  const side = sideOf(bytes, size, name);
  const view = viewOf(bytes);
  return readGrid(side, side, (cell) => {
    const height = read(view, cell);
    return Number.isFinite(height) ? height : Number.NaN;
  });
}

function sideOf(bytes: Uint8Array, size: number, name: string): number {
  const side = Math.sqrt(bytes.length / size);
  if (Number.isInteger(side)) return side;
  throw new InputError(`${name}: ${figure(bytes.length)} bytes do not make a square of 16-bit heights.`);
}

/** The differences between samples that are side by side, over those between samples that are far apart. */
function roughnessOf(bytes: Uint8Array, { size, read }: Encoding): number {
  const PAIRS = 4099;
  const view = viewOf(bytes);
  const cells = bytes.length / size;
  // Each difference is a share of the two values, so that a few huge ones, in bytes misread as floats, do not rule.
  const gap = (a: number, b: number) => {
    const [p, q] = [read(view, a), read(view, b)];
    return p === q ? 0 : Math.abs(p - q) / (Math.abs(p) + Math.abs(q)) || 1;
  };
  let [near, far] = [0, 0];
  for (let pair = 0; pair < PAIRS && cells > 1; pair++) {
    const cell = Math.floor((pair * (cells - 1)) / PAIRS);
    near += gap(cell, cell + 1);
    far += gap(cell, (cell * PAIRS + 1) % cells);
  }
  return near / (far || 1);
}
