import type { Mesh } from '../mesh/mesh.ts';
import type { Shading } from '../palette/shading.ts';
import type { Backdrop } from './backdrop.ts';
import type { Camera, Framing } from './camera.ts';
import type { Forest, TreeImages } from './forest.ts';
import type { Land } from './land.ts';
import type { Light, SunFrame } from './sun.ts';

/**
 * Everything that is decided before drawing, as plain data that can be sent to another thread. A part that a change of
 * scene leaves alone stays the same object, which is how renderers know what to keep.
 */
export interface World extends Solids {
  backdrop: Backdrop;
  /** See noise.ts. */
  noise: Int32Array;
  shading: Shading;
  framing: Framing;
}

/** What a world holds, and how it is lit. */
export interface Solids {
  /** The tree or the polyhedra; in a landscape, the rivers. */
  mesh?: Mesh;
  land?: Land;
  forest?: Forest;
  treeImages?: TreeImages;
  /** What stands in for `mesh` in the shadow map (§7.3.7). The land and the forest cast their own shadows. */
  casters?: Mesh;
  /** Absent when nothing casts a shadow. */
  sunFrame?: SunFrame;
  light: Light;
  /** As in `World`. Only the land reads it here, so a tree image goes without. */
  noise?: Int32Array;
}

/** How a world is looked at. Changing it rebuilds nothing. */
export interface View {
  camera: Camera;
  width: number;
  height: number;
  /** A landscape is always drawn by depth. */
  visibility: 'painter' | 'depth';
}

/** The mesh to draw with the painter's algorithm, or undefined when the Z-buffer draws. */
export const paintedMesh = (world: World, view: View): Mesh | undefined =>
  view.visibility === 'painter' && !world.land ? world.mesh : undefined;

/** The same sky and ground, with no subject and no shadow. */
export const emptied = ({ light, backdrop, noise, shading, framing }: World): World => ({
  light,
  backdrop,
  noise,
  shading,
  framing,
});

/** The depth of whatever the sun meets first, or 0, for each texel; top row first. */
export interface ShadowMap {
  size: number;
  depths: Float32Array;
}

/** Whether one shadow map serves both worlds. */
export const sameShadows = (a: World, b: World): boolean =>
  (['sunFrame', 'casters', 'land', 'forest', 'treeImages'] as const).every((part) => a[part] === b[part]);
