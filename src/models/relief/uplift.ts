import { hypot, mix, smoothstep } from '../../core/elementary.ts';
import { hash, jitter } from '../../core/random.ts';
import { fractalNoise } from './noise.ts';
import type { ReliefParams } from './params.ts';

/** Where land is and how fast it rises, on a map of side 1. Erosion does the rest. */
export interface Uplift {
  /** Positive on land, and about the distance to its edge. */
  inland(x: number, z: number): number;
  /** About 1 in the mountains. */
  rate(x: number, z: number): number;
  /** A rough first surface, which decides where the big rivers start out. */
  sketch(x: number, z: number): number;
}

export function planUplift({ valley, dome }: ReliefParams, key: number): Uplift {
  const coast = fractalNoise(hash(key, 0), 0.45, 3);
  const ranges = fractalNoise(hash(key, 1), 0.42, 2);
  const bends = fractalNoise(hash(key, 2), 0.55, 2);

  const axis = (z: number) => 0.055 * bends(0, z);
  /** The valley ends short of the north side, so that mountains close it. */
  const toValley = (x: number, z: number) => hypot(x - axis(z), 1.4 * Math.max(-0.1 - z, 0));
  /** 0 at the centre and 1 at the border, through rounded squares or, for a dome, circles. */
  const outward = (x: number, z: number) =>
    2 * mix(Math.sqrt(Math.sqrt(x * x * x * x + z * z * z * z)), Math.sqrt(x * x + z * z), dome);

  const peaks = Array.from({ length: 16 }, (_, i) => {
    const peak = hash(hash(key, 3), i);
    const x = 0.19 * ((i & 3) - 1.5 + 0.4 * jitter(peak, 0));
    const z = 0.19 * ((i >> 2) - 1.5 + 0.4 * jitter(peak, 1));
    return { x, z, height: 0.8 + 0.25 * jitter(peak, 2) };
  });
  // One more closes the view up the valley.
  peaks.push({ x: axis(-0.27) + 0.07 * jitter(key, 4), z: -0.27, height: 1.1 * valley });
  /** Cones around the peaks, between which the side valleys and passes form. */
  const cones = (x: number, z: number) =>
    peaks.reduce((top, peak) => Math.max(top, peak.height - 5 * hypot(x - peak.x, z - peak.z)), 0);

  const inland = (x: number, z: number) => {
    const margin = 0.5 * (1 - outward(x, z));
    return margin > 0.2 ? margin : margin - 0.01 - mix(0.018, 0.05, dome) * Math.max(1 + coast(x, z), 0);
  };
  const rate = (x: number, z: number) => {
    const out = outward(x, z);
    const rim = mix(1 - 0.7 * smoothstep(0.65, 1, out), 1 - 0.92 * smoothstep(0, 0.85, out), dome);
    const trough = mix(1, (0.22 + 0.78 * smoothstep(0, 0.3, toValley(x, z))) * (1 - 0.9 * z), valley);
    return rim * trough * Math.max(0.45 + 1.5 * cones(x, z) + 0.2 * ranges(x, z), 0.2);
  };
  const sketch = (x: number, z: number) => {
    const massif = 1 - outward(x, z) + 0.15 * ranges(x, z) + 0.4 * cones(x, z);
    const basin = 0.25 * (0.5 - z) + (1.2 + 2.5 * cones(x, z)) * toValley(x, z);
    return Math.max(mix(massif, Math.min(basin, 4 * massif), smoothstep(0, 0.5, valley)), 0);
  };
  return { inland, rate, sketch };
}
