import { Probe } from './probe.ts';
import type { Relief } from './relief.ts';

export interface Heightmap {
  /** Samples along each side: a power of two, plus one. */
  side: number;
  /** Row by row from the north-west corner: 0 at `lowest` and 65,535 at `highest`. */
  samples: Uint16Array;
  /** In metres above the sea or the plain. */
  lowest: number;
  highest: number;
}

/** Samples the facets on a square grid, by default the smallest that is as fine as the map. The sea is flat. */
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
  return { side, samples, lowest, highest };
}

function naturalSide({ columns, rows }: Relief): number {
  const cells = Math.min(Math.max(columns, rows), 4096);
  return (1 << (32 - Math.clz32(cells - 1))) + 1;
}
