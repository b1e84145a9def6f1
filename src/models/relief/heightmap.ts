import { clamp, mix } from '../../core/elementary.ts';
import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';

export interface Heightmap {
  /** Samples along each side. */
  side: number;
  /** Row by row from the north-west corner: 0 at `lowest` and 65,535 at `highest`. */
  samples: Uint16Array;
  /** In metres above the sea or the plain. */
  lowest: number;
  highest: number;
}

/** Samples the facets on a square grid, by default the smallest that is as fine as the map. The sea and the lakes are flat. */
export function rasterise(relief: Relief, side = naturalSide(relief)): Heightmap {
  const probe = new Probe(relief);
  const altitudes = new Float32Array(side * side);
  // The map's vertices may miss a survey's very summit, but the range is the survey's own.
  let { lowest, highest } = relief.survey ?? { lowest: Infinity, highest: 0 };
  for (let row = 0, i = 0; row < side; row++) {
    for (let column = 0; column < side; column++, i++) {
      altitudes[i] = probe.altitudeAt(
        (column / (side - 1) - 0.5) * relief.width,
        (row / (side - 1) - 0.5) * relief.depth,
      );
      lowest = Math.min(lowest, altitudes[i]);
      highest = Math.max(highest, altitudes[i]);
    }
  }
  const scale = 65535 / (highest - lowest || 1);
  const samples = new Uint16Array(altitudes.length).map((_, i) => Math.round((altitudes[i] - lowest) * scale));
  if (side > Math.max(relief.columns, relief.rows)) keepRiversFalling(samples, side, relief);
  return { side, samples, lowest, highest };
}

function naturalSide({ columns, rows }: Relief): number {
  const cells = Math.min(Math.max(columns, rows), 4096);
  return (1 << (32 - Math.clz32(cells - 1))) + 1;
}

/**
 * A grid blurs a gully, so that its river would climb here and there. Where one does, whether it is read from the nearest
 * sample or between four, the samples around the lower end are cut down. A grid coarser than the map has no room for that.
 */
function keepRiversFalling(samples: Uint16Array, side: number, relief: Relief): void {
  const { position, downstream, order, drained, width, depth } = relief;
  const spotOf = (v: number) => {
    const [x, z] = [position[3 * v] / width, position[3 * v + 2] / depth].map((share) => (share + 0.5) * (side - 1));
    const [column, row] = [x, z].map((place) => clamp(Math.floor(place), 0, side - 2));
    const [east, south] = [x - column, z - row];
    const first = row * side + column;
    const around = [first, first + 1, first + side, first + side + 1];
    return { around, east, south, nearest: around[Math.round(east) + 2 * Math.round(south)] };
  };
  const between = ({ around: [a, b, c, d], east, south }: ReturnType<typeof spotOf>) =>
    mix(mix(samples[a], samples[b], east), mix(samples[c], samples[d], east), south);
  const edges = [...order.keys()]
    .filter((v) => order[v] > 0)
    .sort((a, b) => drained[a] - drained[b])
    .map((v) => [spotOf(v), spotOf(downstream[v])]);
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (const [above, below] of edges) {
      if (samples[below.nearest] > samples[above.nearest]) {
        samples[below.nearest] = samples[above.nearest];
        isSettled = false;
      }
      for (let rise = between(below) - between(above); rise > 0; rise = between(below) - between(above)) {
        const top = Math.max(...below.around.map((at) => samples[at]));
        const cut = Math.max(top - Math.ceil(rise), 0);
        for (const at of below.around) samples[at] = Math.min(samples[at], cut);
        isSettled = false;
      }
    }
  }
}
