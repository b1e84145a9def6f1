import { mix } from '../../core/elementary.ts';
import type { Elevation } from './elevation.ts';
import { Regions } from './regions.ts';

/** A void of more than this share of the grid is no flaw in the survey, but water, or ground beyond its edge. */
const LARGEST_SMALL_VOID = 0.02;
/** On the border, a void of more cells than this is a bay, or the collar that a change of projection leaves. */
const LARGEST_NICK = 64;
const LONGEST_SPAN = 0xffff;

/**
 * Fills each small void, in place, and returns the number of cells filled. A cell is bridged along its row and along
 * its column, and the shorter bridge counts for more. That is exact on a plane.
 */
export function fillSmallVoids(grid: Elevation): number {
  const { width, height, altitudes } = grid;
  if (!altitudes.includes(Number.NaN)) return 0;
  const voids = new Regions(grid, (cell) => Number.isNaN(altitudes[cell]));
  /** Per cell: 0 if it is left alone, and otherwise the length of its row's bridge, once that is known. */
  const spans = new Uint16Array(altitudes.length);
  const isOnBorder = (cell: number) => cell < width || cell >= width * (height - 1) || (cell + 1) % width < 2;
  let filled = 0;
  for (let cell = 0; cell < altitudes.length; cell++) {
    if (!Number.isNaN(altitudes[cell])) continue;
    const cells = voids.from(cell);
    if (cells.length > LARGEST_SMALL_VOID * altitudes.length) continue;
    if (cells.length > LARGEST_NICK && cells.some(isOnBorder)) continue;
    for (const member of cells) spans[member] = 1;
    filled += cells.length;
  }

  /** Calls `fill` for every cell to be filled along one row or column that has ground on it. */
  const bridge = (
    first: number,
    step: number,
    count: number,
    fill: (cell: number, y: number, span: number) => void,
  ) => {
    for (let start = 0, end = 0; start < count; start = end + 1) {
      for (end = start; end < count && spans[first + end * step]; ) end++;
      if (end === start || end - start === count) continue;
      const before = altitudes[first + (start > 0 ? start - 1 : end) * step];
      const after = altitudes[first + (end < count ? end : start - 1) * step];
      const span = end - start + 1;
      // A bridge from the border has ground at one end only, so it counts as the longest.
      const counted = start > 0 && end < count ? Math.min(span, LONGEST_SPAN) : LONGEST_SPAN;
      for (let i = start; i < end; i++) fill(first + i * step, mix(before, after, (i - start + 1) / span), counted);
    }
  };
  for (let row = 0; row < height; row++) {
    bridge(row * width, 1, width, (cell, altitude, span) => {
      altitudes[cell] = altitude;
      spans[cell] = span;
    });
  }
  for (let column = 0; column < width; column++) {
    bridge(column, width, height, (cell, altitude, span) => {
      const share = spans[cell] / (spans[cell] + span);
      altitudes[cell] = Number.isNaN(altitudes[cell]) ? altitude : mix(altitudes[cell], altitude, share);
    });
  }
  return filled;
}
