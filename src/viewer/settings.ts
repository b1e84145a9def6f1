// How a scene is looked at. A link holds these beside the scene, so they are checked as a scene is.
import * as z from 'zod/mini';
import { between, choice, flag, number } from '../core/fields.ts';
import { MOTIONS } from '../jobs/film/motion.ts';

const VIEWS = ['software', 'webgl2', 'side-by-side', 'wipe', 'blink', 'difference'] as const;
/** Colour cycling is no play: it goes on beside any of them. */
const PLAYS = [...MOTIONS.filter((motion) => motion !== 'cycle'), 'paint'] as const;

const side = z.strictObject({
  renderer: z.enum(['software', 'webgl2']),
  /** Left out, the scene's. */
  visibility: z.optional(z.enum(['painter', 'depth'])),
});

export const settingsSchema = z.strictObject({
  view: choice(VIEWS, 'One renderer, or a way to compare the two sides'),
  sides: z._default(z.tuple([side, side]), [{ renderer: 'software' }, { renderer: 'webgl2' }]),
  unquantised: flag(false, 'WebGL2 shows the colours that it wanted, before the palette'),
  wipe: number(0.5, 0, 1, 'The share of the picture that the first side covers'),
  playback: z.optional(z.strictObject({ play: z.enum(PLAYS), share: between(0, 1) })),
});

export type Settings = z.output<typeof settingsSchema>;
export type Side = z.output<typeof side>;
export type Play = (typeof PLAYS)[number];

export const isComparing = ({ view }: Settings): boolean => view !== 'software' && view !== 'webgl2';

export const settingsOf = ({ view, sides, unquantised, wipe, playback }: Settings): Settings => ({
  view,
  sides,
  unquantised,
  wipe,
  playback,
});
