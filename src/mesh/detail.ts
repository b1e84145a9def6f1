import { hypot } from '../math/elementary.ts';
import type { Vec3 } from '../math/vector.ts';

/**
 * How finely a tree is meshed. It follows the picture's scale and the point that the eye orbits, never the eye
 * itself, so that orbiting changes nothing.
 */
export interface Detail {
  /** Pixels per metre, within `reach` of `focus`. Farther out, detail falls off as perspective would shrink it. */
  scale: number;
  focus: Vec3;
  reach: number;
  /** Facet every cone by §7.3.3.3's rule and keep every leaf, whatever the scale. */
  thesis: boolean;
  /** Leaves shorter than this many pixels are thinned out, and the rest enlarged to it. */
  grain: number;
}

export const DEFAULT_GRAIN = 4;

/** The same detail all over the tree. */
export const evenDetail = (scale: number, grain = DEFAULT_GRAIN): Detail => ({
  scale,
  focus: [0, 0, 0],
  reach: Infinity,
  thesis: false,
  grain,
});

/** Pixels per metre around the `index`th point of a flat array. */
export function scaleAt({ scale, focus, reach }: Detail, points: Float32Array, index: number): number {
  if (reach === Infinity) return scale;
  const distance = hypot(
    points[3 * index] - focus[0],
    points[3 * index + 1] - focus[1],
    points[3 * index + 2] - focus[2],
  );
  return scale * Math.min(1, reach / distance);
}
