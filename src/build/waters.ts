// The ramps of a landscape's water, and how it is to be shaded.
import { GROUND_RAMP, WATER } from '../geometry/paint.ts';
import { CALM, LAKE, OPEN_WATER, seaLiftOf } from '../geometry/pools.ts';
import { blend } from '../models/palette/blend.ts';
import type { Relief } from '../models/relief/relief.ts';
import type { Scene } from '../scene/schema.ts';
import type { WaterSurfaces } from './strata.ts';
import type { BuildContext, Subject } from './subject.ts';
import { isFrozen } from './weather.ts';

const FOAM = '#e4eef2';
const ICE = '#d8e8f4';

/** The sea shares the ground's ramp with the rivers, so that no seam shows. */
export function watersOf({ scene, materials }: BuildContext, relief: Relief) {
  const { water: colour, surround, reflections, ripples } = scene.relief;
  const hinterland = hasHinterland(scene);
  const hasSea = surround === 'sea' && scene.backdrop === 'sky';
  const ramp = hasSea ? GROUND_RAMP : materials.ramp('water', colour);
  const iceRamp = relief.flood && isFrozen(scene) ? materials.ramp('ice', blend(colour, ICE, 0.85), 1.2) : 0;
  const isWet = surround === 'sea' || relief.flood || relief.riverWidths.length > 1;
  if (!relief.channels || !isWet) {
    const surfaces: WaterSurfaces = { [OPEN_WATER]: [ramp, ramp], [LAKE]: [iceRamp || ramp, iceRamp || ramp] };
    return { ramp, surfaces };
  }
  const foamRamp = materials.ramp('foam', FOAM, 0.4);
  const flowing = [ramp | WATER, foamRamp | WATER];
  const surfaces: WaterSurfaces = { [OPEN_WATER]: flowing, [LAKE]: iceRamp ? [iceRamp | WATER, foamRamp] : flowing };
  const isIceBound = iceRamp > 0 && (!hasSea || hinterland);
  const water: Subject['water'] = {
    surface: {
      isOpen: hasSea && !hinterland,
      mirrors: reflections,
      ripples,
      tolerance: 2 * seaLiftOf(relief),
      ambient: CALM.natural.ambient,
      foamRamp,
      iceRamp,
    },
    colours: { ramp: isIceBound ? iceRamp : ramp, foamRamp, hasRipples: ripples > 0 && !isIceBound },
  };
  return { ramp, surfaces, water };
}

/** An orthographic eye would look through all of it, with no haze to hide its coarse cells. */
export const hasHinterland = ({ relief, camera }: Scene): boolean =>
  relief.hinterland && camera.projection === 'perspective';
