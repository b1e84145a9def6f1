// A finished sprite is bent by whole pixels. Drawing each frame anew would make its leaves crawl.
import { sin, TURN } from '../../core/elementary.ts';
import type { Point } from './atlas.ts';
import type { Grid } from './grid.ts';

/** The pixels by which the top of a tree of this height sways to each side. */
export const swingOf = (height: number): number => Math.max(1, Math.round(height / 45));

/** In cycles: how far the top lags behind the foot, and one side of the crown behind the other. */
const LAG = { up: 0.22, across: 0.2 };

/** Where each pixel of a frame takes its colour from, or −1. The tree is `height` pixels high. */
export function bendOf(grid: Grid, pivot: Point, height: number, phase: number): Int32Array {
  const swing = swingOf(height) + 0.3;
  return Int32Array.from({ length: grid.size }, (_, at) => {
    const up = Math.min(Math.max(pivot.y - Math.floor(at / grid.width), 0) / height, 1);
    const across = ((at % grid.width) - pivot.x) / height;
    const shift = swing * up * Math.sqrt(up) * sin(TURN * (phase - LAG.up * up - LAG.across * across));
    return grid.step(at, -Math.round(shift), 0);
  });
}
