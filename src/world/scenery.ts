// The things that a world holds: land, water, and copies of prototypes.

import { vec3 } from 'gl-matrix';
import { cos, hypot, sin } from '../core/elementary.ts';
import type { Part } from '../core/parts.ts';
import type { Vec3 } from '../core/vector.ts';
import type { Geometry } from '../geometry/geometry.ts';
import type { Occluder } from './horizon.ts';
import type { TreeImages } from './images.ts';
import type { Land } from './land.ts';

export interface Scenery {
  land?: Part<Land>;
  /** Tells which instances the land hides. Without it, all that are in view are drawn. */
  occluder?: Part<Occluder>;
  /** The thesis's rivers. Other water is among the land's tiles, and the open sea is the backdrop's plane. */
  water?: Part<Geometry>;
  /** Grass, stones and the like, near the view that the world was built for. It is always drawn by depth. */
  cover?: Part<Geometry>[];
  prototypes: Prototype[];
  instances?: Part<Instances>;
  /** In a mirror: the altitude under which an instance's foot leaves it out. */
  lowest?: number;
  /** The images of the prototypes that have them. */
  images?: Part<TreeImages>;
}

/** A thing that can be placed: a tree, a leaf, a solid. It stands on the origin, and is measured in metres. */
export interface Prototype {
  /** The greater of its height and its width, by which its size in a picture is judged. */
  size: number;
  /** It lies within `radius` of the point that is `middle` above its foot. */
  middle: number;
  radius: number;
  /** From coarse to fine, each good for a size of up to so many pixels. */
  levels: { pixels: number; geometry: Part<Geometry> }[];
  /** Its last level is an image (§8.3), up to this size in pixels and wherever no geometry will do. Absent: it has none. */
  imageUpTo?: number;
}

/** The copies of the prototypes. A lone tree is a world with one. */
export interface Instances {
  prototypeOf: Uint16Array;
  /** x, y, z of the foot, and a scale, per instance. */
  placements: Float32Array;
  /**
   * Two angles per instance, in radians. It first leans toward its own +Z by the second, then turns about the
   * vertical by the first, from +Z toward +X.
   */
  rotations: Float32Array;
}

/** How the wind moves each instance of a forest. */
export interface Sway {
  /** The radians by which it tilts toward +X and toward +Z, after its own rotations. They are small. */
  tilts: Float32Array;
  /** Its place in the list of poses. A turned tree has a pose of its own, since the wind does not turn with it. */
  poseOf: Uint16Array;
}

export type Swaying = Instances & Partial<Sway>;

/** One of each prototype, upright and at its own size. */
export const standingAt = (feet: Vec3[]): Instances => ({
  prototypeOf: Uint16Array.from(feet.keys()),
  placements: Float32Array.from(feet.flatMap((foot) => [...foot, 1])),
  rotations: new Float32Array(2 * feet.length),
});

/** A prototype that has one level, built for the view at hand, and no image. */
export function prototypeOf(geometry: Part<Geometry>): Prototype {
  const [x, middle, z, radius] = geometry.order?.spheres ?? [0, 0, 0, Infinity];
  return { size: 1, middle, radius: radius + hypot(x, z), levels: [{ pixels: Infinity, geometry }] };
}

/** A direction in the world, as an instance's own axes have it. */
export function inOwnAxes({ rotations, tilts }: Swaying, instance: number, direction: ArrayLike<number>): Vec3 {
  const [turn, lean] = [rotations[2 * instance], rotations[2 * instance + 1]];
  const own = vec3.copy([0, 0, 0], direction as Vec3) as Vec3;
  if (tilts) {
    rotate(own, 1, 2, -tilts[2 * instance + 1]);
    rotate(own, 1, 0, -tilts[2 * instance]);
  }
  if (turn !== 0) rotate(own, 2, 0, -turn);
  if (lean !== 0) rotate(own, 1, 2, -lean);
  return own;
}

/** Turns a vector in place, from one axis toward another. */
function rotate(vector: Vec3, from: number, toward: number, angle: number): void {
  const [along, aside] = [vector[from], vector[toward]];
  vector[from] = along * cos(angle) - aside * sin(angle);
  vector[toward] = along * sin(angle) + aside * cos(angle);
}
