/** A geometry's lists, as columns of a `ListRange` and of a branch order's `starts`. */
export const VERTICES = 0;
export const FACES = 1;
export const SHEETS = 2;
export const LINES = 3;
export const ORGANS = 4;
export const LISTS = 5;

/** A stretch of every list: where it begins in each, and where it ends. Triangles and lines are counted in indices, and organs in copies. */
export interface ListRange {
  from: Uint32Array;
  to: Uint32Array;
  /** The level of the organs in it. */
  level?: number;
}
