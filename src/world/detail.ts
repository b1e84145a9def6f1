import { vec3 } from 'gl-matrix';
import { log, pow } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import { DEFAULT_GRAIN, type Detail, evenDetail } from '../geometry/detail.ts';
import type { View } from './camera.ts';
import { eyeDistance, type Framing, pixelsPerMetre } from './camera.ts';

/** The level of detail for a view. It moves in steps, and never with the azimuth or the elevation. */
export function detailFor(framing: Framing, view: View, thesis: boolean, grain = DEFAULT_GRAIN): Detail {
  const scale = stepped(pixelsPerMetre(framing, view));
  // The distance at which that scale is seen, so that both cross a step together.
  const orbitRadius = stepped(pixelsPerMetre(framing, view) * eyeDistance(framing, view)) / scale;
  const target = view.camera.target ?? framing.centre;
  const even = { ...evenDetail(scale, grain), headroom: 2, thesis };
  if (orbitRadius > framing.reach + vec3.distance(target, framing.centre)) return even;
  const focus = target.map((value) => (Math.round((2 * value) / orbitRadius) * orbitRadius) / 2) as Vec3;
  return { ...even, focus, orbitRadius, headroom: Infinity };
}

/** The nearest power of √2. */
const stepped = (value: number): number => pow(2, Math.round((2 * log(value)) / Math.LN2) / 2);
