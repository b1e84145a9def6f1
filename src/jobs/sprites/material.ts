import { ambientOf, directOf, RAMP_MASK } from '../../geometry/paint.ts';
import type { Photograph } from './studio.ts';

/** What a line counts for, against a facet: it is one sample wide, however thin its twig. */
const TWIG_WEIGHT = 0.5;

/** Leaves, or wood, as each pixel of a sprite holds it. */
export interface Material {
  /** The share of the pixel that it covers. */
  cover: Float32Array;
  /** The same without lines. */
  solid: Float32Array;
  /** The cover times its light, which runs from 0 to 255. */
  light: Float32Array;
  /** The cover of each of its ramps. */
  ramps: Map<number, Float32Array>;
}

/** Averages the samples of a photograph whose ramps pass a test. */
export function materialOf(photograph: Photograph, holds: (ramp: number) => boolean): Material {
  const { width, height, samples, surfaces, solids } = photograph;
  const layer = () => new Float32Array(width * height);
  const [cover, solid, light] = [layer(), layer(), layer()];
  const ramps = new Map<number, Float32Array>();
  for (let at = 0; at < surfaces.length; at++) {
    const surface = solids[at] || surfaces[at];
    const ramp = surface & RAMP_MASK;
    if (surface === 0 || !holds(ramp)) continue;
    const x = Math.floor(at / samples) % width;
    const pixel = Math.floor(at / (width * samples * samples)) * width + x;
    const share = (solids[at] ? 1 : TWIG_WEIGHT) / (samples * samples);
    const own = ramps.get(ramp) ?? layer();
    ramps.set(ramp, own);
    own[pixel] += share;
    cover[pixel] += share;
    if (solids[at]) solid[pixel] += share;
    light[pixel] += share * (ambientOf(surface) + directOf(surface));
  }
  return { cover, solid, light, ramps };
}
