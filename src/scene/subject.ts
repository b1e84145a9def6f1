import type { Box } from '../math/box.ts';
import { paintersRamp } from '../palette/ramp.ts';
import { MAX_RAMPS, type Ramp } from '../palette/shading.ts';
import { requireAtMost } from '../params/input-error.ts';
import type { Backdrop } from '../world/backdrop.ts';
import type { World } from '../world/world.ts';
import type { Assets } from './assets.ts';
import type { Memo } from './memo.ts';
import type { Scene } from './schema.ts';

export interface BuildOptions {
  assets?: Assets;
  /** Leaves shorter than this many pixels are thinned out, and the rest enlarged to it. */
  grain?: number;
  /** In place of the subject's own, so that several trees can share one pivot and one scale. */
  framing?: World['framing'];
  /** Told what is being done during a long build, and how far along it is, from 0 to 1. */
  onProgress?: (task: string, share: number) => void;
}

/** What the builder of a subject works with. */
export interface Workshop extends BuildOptions {
  scene: Scene;
  memo: Memo;
  ramps: RampList;
}

/** The part of a world that depends on what is drawn. */
export interface Subject extends Pick<World, 'mesh' | 'land' | 'forest' | 'treeImages' | 'casters' | 'framing'> {
  /** Around all that casts a shadow. Absent when nothing does. */
  shadowBox?: Box;
  /** Changes to the ground plane that lies around a tree. */
  ground?: Partial<Backdrop & { colour: string }>;
}

/** The sky's and the ground's ramps come first, and are not the subject's. */
const RESERVED = 2;

/** Numbers the subject's ramps. */
export class RampList {
  readonly ramps: Ramp[] = [];

  /** The number of a painter's ramp through `colour`, or of a ramp with the given stops. Equal ramps are one. */
  add(name: string, colour: string | string[], weight = 1): number {
    const colours = Array.isArray(colour) ? colour : paintersRamp(colour);
    const known = this.ramps.findIndex((ramp) => ramp.name === name && ramp.colours.join() === colours.join());
    if (known >= 0) return RESERVED + known;
    const count = RESERVED + this.ramps.push({ name, colours, weight });
    requireAtMost(MAX_RAMPS, count, 'colour ramps', 'Use fewer species, strata or colours.');
    return count - 1;
  }
}
