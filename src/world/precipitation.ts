// Ours: rain and snow fall down lanes of the screen, in steps. Each step has the next phase of a colour cycle, of which one
// shows a drop or a flake and the others the picture behind. So they fall when the palette turns.
import { mix } from '../core/elementary.ts';

/** The words of a layer, of which there are two: a far one and a near one. */
export const FALL_LAYERS = 2;
export const FALL_WORDS = 8;
/** A lane is 2 to the power of the first pixels wide, and a step to that of the second high. */
export const FALL_LANE_BITS = 0;
export const FALL_STEP_BITS = 1;
/** Of a drop, in pixels. */
export const FALL_WIDTH = 2;
export const FALL_LENGTH = 3;
/** The share of the lanes' stretches that are in use, and the pixels that a lane leans by for each row; in 1/256. */
export const FALL_DENSITY = 4;
export const FALL_SLANT = 5;
/** The pixels by which a flake swings to and fro along a stretch. */
export const FALL_SWING = 6;
/** A stretch is 2 to this power steps long. */
export const FALL_STRETCH_BITS = 7;
/** Keeps a leaning lane's columns positive. */
export const FALL_MARGIN = 8192;

/** `lean` is the wind toward the picture's right, from −1 to 1. */
export function fallsOf(rain: number, snowfall: number, lean: number): Int32Array {
  const slant = Math.round(mix(24, 150 * Math.sign(lean), Math.abs(lean)));
  const rains = [
    [2, 4, 1, 12, 150 * rain, -slant, 0, 2],
    [4, 5, 1, 30, 200 * rain, -slant, 0, 2],
  ];
  const snows = [
    [3, 2, 1, 1, 250 * snowfall, -slant, 5, 4],
    [4, 3, 2, 2, 250 * snowfall, -slant, 12, 4],
  ];
  return Int32Array.from([...(snowfall > 0 ? snows : rains)[0], ...(rain > 0 ? rains : snows)[1]]);
}
