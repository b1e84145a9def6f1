// A splat is a square point, of which its leaves cover little. An octagon around them lets splat.vert shrink the square.
import { MASK_SIDE, MASK_SPAN, MASKS, type Splats } from '../../geometry/splats.ts';

/** What each side faces, in turn: along the spray, and across it. */
const SIDES = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** From a texel's middle to its side, and a little more for rounding. */
const HALF_TEXEL = 0.51;

/** Per mask: how far each of the eight corners is along the spray from its middle, then across it, in its lengths. */
export function outlinesOf({ masks }: Splats): Float32Array {
  const area = MASK_SIDE * MASK_SIDE;
  const outlines = Array.from({ length: MASKS }, (_, mask) =>
    octagonAround(masks.subarray(mask * area, (mask + 1) * area)),
  );
  return Float32Array.from(outlines.flat());
}

function octagonAround(mask: Uint8Array): number[] {
  const reaches = SIDES.map(([along, across]) => {
    let reach = 0;
    for (let at = 0; at < mask.length; at++) {
      const [x, y] = [(at % MASK_SIDE) - (MASK_SIDE >> 1), Math.floor(at / MASK_SIDE) - (MASK_SIDE >> 1)];
      if (mask[at] > 0) reach = Math.max(reach, along * x + across * y);
    }
    return ((reach + HALF_TEXEL * (Math.abs(along) + Math.abs(across))) * MASK_SPAN) / MASK_SIDE;
  });
  // Each side and the next have a determinant of 1.
  const corners = SIDES.map(([a, b], side) => {
    const next = (side + 1) % SIDES.length;
    const [c, d] = SIDES[next];
    return [reaches[side] * d - reaches[next] * b, reaches[next] * a - reaches[side] * c];
  });
  return [0, 1].flatMap((axis) => corners.map((corner) => corner[axis]));
}
