// One of the discs that a fruit is made of.
import { cos, sin, TURN } from '../core/elementary.ts';
import type { Template } from './organs.ts';
import { FULL_SHADE } from './paint.ts';

const SIDES = 10;

/** Its foot is the top of a hanging fruit, so its wedges darken from there. */
export const DISC: Template = {
  vertices: Float32Array.from(
    Array.from({ length: SIDES }, (_, side) => {
      const shade = Math.round(FULL_SHADE * (1 + 0.22 * cos((TURN * (side + 0.5)) / SIDES)));
      const rim = (corner: number) => [sin((TURN * corner) / SIDES) / 2, (1 - cos((TURN * corner) / SIDES)) / 2, shade];
      return [0, 0.3, shade, ...rim(side), ...rim(side + 1)];
    }).flat(),
  ),
  triangles: Uint32Array.from({ length: 3 * SIDES }, (_, corner) => corner),
  veins: new Uint32Array(0),
};
