import type { Box } from '../core/box.ts';
import type { Assets } from '../scene/assets.ts';
import type { Scene } from '../scene/schema.ts';
import type { Backdrop } from '../world/backdrop.ts';
import type { Framing } from '../world/camera.ts';
import type { Scenery } from '../world/scenery.ts';
import type { Water } from '../world/water.ts';
import type { Moment } from '../world/world.ts';
import type { BuildCache } from './cache.ts';
import type { Moving } from './effects.ts';
import type { MaterialList } from './material-list.ts';

export interface BuildOptions {
  assets?: Assets;
  /** Leaves shorter than this many pixels are thinned out, and the rest enlarged to it. */
  grain?: number;
  /** In place of the subject's own, so that several trees can share one pivot and one scale. */
  framing?: Framing;
  /** Told what is being done during a long build, and how far along it is, from 0 to 1. */
  onProgress?: (task: string, share: number) => void;
}

/** What the builder of a subject works with. */
export interface BuildContext extends BuildOptions {
  scene: Scene;
  cache: BuildCache;
  materials: MaterialList;
}

/** The part of a world that depends on what is drawn. */
export interface Subject {
  scenery: Scenery;
  wind?: Pick<Moment, 'poses' | 'sway' | 'grassPose'>;
  /** The share by which shade is lighter, to an eye that has adapted to it. */
  adaptation?: number;
  framing: Framing;
  /** What casts shadows, and the box around it. Absent when nothing does. */
  shadow?: { casters: Scenery; box: Box };
  /** Changes to the ground plane that lies around a tree. */
  ground?: Partial<Backdrop & { colour: string }>;
  /** Of water that reflects. */
  water?: { surface: Water; colours: Moving['water'] };
  /** Of the largest lake. */
  lakeLevel?: number;
  /** If the land has one for snow already. */
  snowRamp?: number;
}
