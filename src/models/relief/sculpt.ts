import { mix, smoothstep } from '../../core/elementary.ts';
import { jitter } from '../../core/random.ts';
import { highest } from './drainage.ts';
import type { ReliefParams } from './params.ts';
import type { Ground } from './relief.ts';

/** Some land is always drowned, so that the shore is a contour of the slopes and not a row of vertices. */
const LEAST_SEA = 0.008;
/** A cut map with no sea stands on a slab instead. */
const SLAB = 0.06;
/** What is left of the slopes on a tableland, and on a terrace's bench. */
const TABLE_SLOPE = 0.05;
const BENCH_SLOPE = 0.42;

/** Turns eroded altitudes into metres. Every step keeps their order, so the valleys stay where they are. */
export function sculpt({ altitude }: Ground, params: ReliefParams, key: number): void {
  const { plateau, terraces, seaLevel, height, edge } = params;
  const sea = (edge === 'cut' && seaLevel === 0 ? -SLAB : seaLevel + LEAST_SEA) * (1 - plateau);
  const rim = 1 - plateau - sea;
  const shape = (share: number) => {
    const level = (share - sea) / rim;
    if (level <= 0) return level;
    if (level > 1) return 1 + TABLE_SLOPE * (level - 1);
    return terraces > 0 ? terraced(level, terraces, key) : eased(level);
  };
  const top = highest(altitude);
  const scale = height / shape(1);
  for (let v = 0; v < altitude.length; v++) altitude[v] = scale * shape(altitude[v] / top);
}

/** Maps 0–1 onto itself so that foothills are gentler than the heights. */
const eased = (level: number): number => level * mix(1, (1.3 * level) / (level + 0.3), 0.8);

/** Maps 0–1 onto itself through bands of uneven thickness, each a bench that ends in a cliff. */
function terraced(level: number, bands: number, key: number): number {
  const foot = (band: number) => (band > 0 && band < bands ? band + 0.3 * jitter(key, band) : band) / bands;
  const band = Math.min(Math.floor(level * bands), bands - 1);
  const within = level * bands - band;
  return mix(foot(band), foot(band + 1), mix(smoothstep(0.68, 1, within), within, BENCH_SLOPE));
}
