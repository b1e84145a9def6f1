// One of the discs that a fruit is made of.
import { cos, sin, TURN } from '../core/elementary.ts';
import type { Vec3 } from '../core/vector.ts';
import { FULL_SHADE } from './paint.ts';
import { type Template, TemplateBuilder } from './template.ts';

const SIDES = 10;

const rim = (corner: number): Vec3 => [sin((TURN * corner) / SIDES) / 2, (1 - cos((TURN * corner) / SIDES)) / 2, 0];

/** Its foot is the top of a hanging fruit, so its wedges darken from there. */
export function discTemplate(): Template {
  const builder = new TemplateBuilder();
  for (let side = 0; side < SIDES; side++) {
    const shade = FULL_SHADE * (1 + 0.22 * cos((TURN * (side + 0.5)) / SIDES));
    builder.polygon([[0, 0.3, 0], rim(side), rim(side + 1)], shade);
  }
  return builder.finish();
}
