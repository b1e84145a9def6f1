import type { Part } from '../core/parts.ts';
import { partsIn } from '../core/parts.ts';
import { type Vec3, vector } from '../core/vector.ts';
import type { Geometry } from '../geometry/geometry.ts';
import type { Shading } from '../models/palette/shading.ts';
import type { Pose } from '../models/tree/rig.ts';
import type { Mist, Sunshade } from './air.ts';
import type { Backdrop } from './backdrop.ts';
import type { Framing, View } from './camera.ts';
import { prototypeOf, type Scenery, type Sway, standingAt } from './scenery.ts';
import type { Light, SunFrame } from './sun.ts';
import type { Water } from './water.ts';

/** Everything that is decided before a view is, as plain data that can be sent to another thread. */
export interface World extends Solids {
  backdrop: Backdrop;
  /** Each is absent from a world that has none. */
  water?: Water;
  sunshade?: Sunshade;
  mist?: Mist;
  falling?: { rain: number; snowfall: number; wind: Vec3 };
  noise: Noise;
  shading: Part<Shading>;
  framing: Part<Framing>;
  /** Levels of detail that are no part of this world, but that the next may have again. Whoever holds one keeps it. */
  spareIds: string[];
}

/** What a world holds, and how it is lit. */
export interface Solids {
  scenery: Scenery;
  /** What stands in for the scenery in the shadow map (§7.3.7). Absent when nothing casts a shadow. */
  casters?: Part<Scenery>;
  /** See materials.ts. */
  materials: Part<{ table: Int32Array }>;
  moment: Moment;
  /** Only land reads it here. */
  noise?: Noise;
}

/** What changes from frame to frame without building anything. */
export interface Moment {
  light: Light;
  /** Present along with the casters. */
  sunFrame?: Part<SunFrame>;
  /** By prototype unless `sway` says otherwise, for the scenery and its casters alike. One that has no pose stands in calm air. */
  poses?: Poses;
  sway?: Part<Sway>;
  /** Of the ground cover. */
  grassPose?: Part<Pose>;
}

export type Poses = (Part<Pose> | undefined)[];

/** See noise.ts. */
export type Noise = Part<{ texels: Int32Array }>;

/** Nothing is lit while unlit images are drawn. */
const NO_LIGHT = { sun: new Int32Array(3), sky: new Int32Array(3), ambient: 0 };

/** One geometry alone on the origin, to be drawn as an image. */
export function solidsOf(geometry: Geometry, materials: ArrayLike<number>): Solids {
  const id = 'imaged';
  return {
    scenery: { prototypes: [prototypeOf({ ...geometry, id })], instances: { id, ...standingAt([vector()]) } },
    materials: { id, table: Int32Array.from(materials) },
    moment: { light: NO_LIGHT },
  };
}

/** A landscape is always drawn by depth. */
export const visibilityOf = ({ scenery }: World, view: View): View['visibility'] =>
  scenery.land ? 'depth' : view.visibility;

/** The same sky and ground, with no subject and no shadow. */
export const emptied = (world: World): World => ({
  ...world,
  scenery: { prototypes: [] },
  casters: undefined,
});

/** The ids of all that is worth keeping while this is the present world. */
export const idsToKeep = (world: World): Set<string> => new Set([...partsIn(world).keys(), ...world.spareIds]);
