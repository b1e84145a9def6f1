import { hypot } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import { MAX_VERTICES } from './builder.ts';

/**
 * How finely a tree is meshed. It follows the picture's scale and the point that the eye orbits, never the eye
 * itself, so that orbiting changes nothing.
 */
export interface Detail {
  /** Pixels per metre, within `orbitRadius` of `focus`. Farther out, detail falls off as perspective would shrink it. */
  scale: number;
  focus: Vec3;
  orbitRadius: number;
  /** Leaves have templates for up to this many times the scale, for an eye that passes near them. */
  headroom: number;
  /** Whether the trunk goes on under its foot, for ground that may slope. */
  footing: boolean;
  /** Facet every cone by §7.3.3.3's rule and keep every leaf, whatever the scale. */
  thesis: boolean;
  /** Leaves shorter than this many pixels are thinned out, and the rest enlarged to it. */
  grain: number;
  /** The vertices that the mesh has room for. Under the thesis's rule, leaves get fewer corners rather than pass it. */
  vertices: number;
}

export const DEFAULT_GRAIN = 4;
/** It leaves a quarter of a mesh's limit for what is not counted beforehand, such as bark. */
const ROOM = 0.75 * MAX_VERTICES;

/** The same detail all over the tree. */
export const evenDetail = (scale: number, grain = DEFAULT_GRAIN): Detail => ({
  scale,
  focus: [0, 0, 0],
  orbitRadius: Infinity,
  headroom: 1,
  footing: false,
  thesis: false,
  grain,
  vertices: ROOM,
});

/** Pixels per metre around the `index`th point of a flat array. */
export function scaleAt(detail: Detail, points: Float32Array, index: number): number {
  return detail.scale * Math.min(1, 1 / orbitsOut(detail, points, index));
}

/** A point's distance from the focus, over the eye's. */
function orbitsOut({ focus, orbitRadius }: Detail, points: Float32Array, index: number): number {
  if (orbitRadius === Infinity) return 0;
  const at = 3 * index;
  return hypot(points[at] - focus[0], points[at + 1] - focus[1], points[at + 2] - focus[2]) / orbitRadius;
}
