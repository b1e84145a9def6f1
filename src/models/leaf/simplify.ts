// Cheaper stand-ins for a blade's outline, for leaves that cover few pixels.
import type { Point } from './lobes.ts';

/** Twice the signed area of a triangle. */
const turn = (a: Point, b: Point, c: Point): number => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export const areaOf = (outline: Point[]): number =>
  Math.abs(outline.reduce((sum, point, n) => sum + turn([0, 0], point, outline.at(n - 1) as Point), 0)) / 2;

/** A kite as long as the outline and of the same area, widest where the outline is. */
export function kite(outline: Point[]): Point[] {
  const heights = outline.map(([, y]) => y);
  const [bottom, top] = [Math.min(...heights), Math.max(...heights)];
  const halfWidth = areaOf(outline) / (top - bottom);
  const [, widest] = outline.reduce((best, point) => (Math.abs(point[0]) > Math.abs(best[0]) ? point : best));
  const waist = (bottom + top + 2 * widest) / 4;
  return [
    [0, bottom],
    [-halfWidth, waist],
    [0, top],
    [halfWidth, waist],
  ];
}

/** The kite with its waist rounded off into two corners a side. */
export function hexagon(outline: Point[]): Point[] {
  const [[, bottom], [, waist], [, top], [halfKite]] = kite(outline);
  const halfWidth = halfKite / 1.45;
  const [low, high] = [waist - 0.45 * (waist - bottom), waist + 0.45 * (top - waist)];
  return [
    [0, bottom],
    [-halfWidth, low],
    [-halfWidth, high],
    [0, top],
    [halfWidth, high],
    [halfWidth, low],
  ];
}

/** Drops the corners that matter least (Visvalingam's method), never one whose loss would make the outline cross. */
export function simplify(outline: Point[], corners: number): Point[] {
  const kept = [...outline];
  const triangleAt = (n: number) => [kept.at(n - 1) as Point, kept[n], kept[(n + 1) % kept.length]] as const;
  const isEmpty = (n: number) => {
    const [a, b, c] = triangleAt(n);
    const sign = turn(a, b, c);
    return !kept.some((p) => sign * turn(a, b, p) > 0 && sign * turn(b, c, p) > 0 && sign * turn(c, a, p) > 0);
  };
  while (kept.length > corners) {
    let [least, dropped] = [Infinity, 0];
    for (let n = 0; n < kept.length; n++) {
      const area = Math.abs(turn(...triangleAt(n)));
      if (area < least && isEmpty(n)) [least, dropped] = [area, n];
    }
    kept.splice(dropped, 1);
  }
  return kept;
}
