import { requireAtMost } from '../core/input-error.ts';
import { BARE, SOLID, THIN } from '../geometry/materials.ts';
import { SKY_RAMP } from '../geometry/paint.ts';
import { paintersRamp } from '../models/palette/ramp.ts';
import { MAX_RAMPS, type Ramp } from '../models/palette/shading.ts';
import { BuildCache } from './cache.ts';

/** The sky's and the ground's ramps come first, and are not the subject's. */
export const RESERVED_RAMPS = 2;

/** Numbers a subject's ramps, and the materials that use them. */
export class MaterialList {
  readonly ramps: Ramp[] = [];
  /** Material 0 is for what takes its ramp from elsewhere, as land does, or is never seen, as a shadow caster. */
  readonly materials = [SKY_RAMP | THIN];
  private readonly cache: BuildCache;

  constructor(cache = new BuildCache()) {
    this.cache = cache;
  }

  /** The number of a painter's ramp through `colour`, or of a ramp with the given stops. Equal ramps are one. */
  ramp(name: string, colour: string | string[], weight = 1): number {
    const colours = Array.isArray(colour) ? colour : this.cache.run(paintersRamp, colour);
    const known = this.ramps.findIndex((ramp) => ramp.name === name && ramp.colours.join() === colours.join());
    if (known >= 0) return RESERVED_RAMPS + known;
    const count = RESERVED_RAMPS + this.ramps.push({ name, colours, weight });
    requireAtMost(MAX_RAMPS, count, 'colour ramps', 'Use fewer species, strata or colours.');
    return count - 1;
  }

  solid(ramp: number): number {
    return this.numberOf(ramp | SOLID);
  }

  thin(ramp: number): number {
    return this.numberOf(ramp | THIN);
  }

  /** Thin, and never under snow. */
  bare(ramp: number): number {
    return this.numberOf(ramp | THIN | BARE);
  }

  private numberOf(material: number): number {
    const known = this.materials.indexOf(material);
    return known >= 0 ? known : this.materials.push(material) - 1;
  }
}
