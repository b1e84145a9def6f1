// shaders/projection.glsl is its twin.
import { type Projection, SUBPIXELS } from '../../world/projection.ts';

const snap = (pixels: number): number => Math.floor(pixels * SUBPIXELS + 0.5) / SUBPIXELS;

/** A projection as plain numbers, so that `project` is quick to start even on the few vertices of one leaf. */
export const projectorOf = ({ width, height, perspective, eye, right, down, forward, focal, depthScale }: Projection) =>
  Float64Array.of(
    ...eye,
    ...right.map((value) => value * focal[0]),
    ...down.map((value) => value * focal[1]),
    ...forward,
    width / 2,
    height / 2,
    depthScale,
    Number(perspective),
    focal[0],
  );

/**
 * Projects vertices `first` to `last` (excluded) into `screen`: x and y in pixels from the top left, then depth.
 * A vertex behind the near plane has no place in the picture, and gets x × w, y × w and w − near, which is negative.
 */
export function project(
  screen: Float32Array,
  positions: Float32Array,
  first: number,
  last: number,
  projector: Float64Array,
): void {
  const eyeX = projector[0];
  const eyeY = projector[1];
  const eyeZ = projector[2];
  const rightX = projector[3];
  const rightY = projector[4];
  const rightZ = projector[5];
  const downX = projector[6];
  const downY = projector[7];
  const downZ = projector[8];
  const forwardX = projector[9];
  const forwardY = projector[10];
  const forwardZ = projector[11];
  const centreX = projector[12];
  const centreY = projector[13];
  const depthScale = projector[14];
  const perspective = projector[15] === 1;
  for (let at = 3 * first; at < 3 * last; at += 3) {
    const x = positions[at] - eyeX;
    const y = positions[at + 1] - eyeY;
    const z = positions[at + 2] - eyeZ;
    const across = x * rightX + y * rightY + z * rightZ;
    const below = x * downX + y * downY + z * downZ;
    const ahead = x * forwardX + y * forwardY + z * forwardZ;
    if (perspective && ahead < depthScale) {
      // Behind the eye it is snapped as well, since some drivers do that before they cut a facet.
      const isSnapped = ahead <= -depthScale;
      screen[at] = (isSnapped ? snap(across / ahead) * ahead : across) + centreX * ahead;
      screen[at + 1] = (isSnapped ? snap(below / ahead) * ahead : below) + centreY * ahead;
      screen[at + 2] = ahead - depthScale;
    } else {
      const shrink = perspective ? 1 / ahead : 1;
      screen[at] = snap(across * shrink) + centreX;
      screen[at + 1] = snap(below * shrink) + centreY;
      screen[at + 2] = perspective ? depthScale * shrink : 0.5 - ahead * depthScale;
    }
  }
}

/** Writes a projected vertex to `out` as x × w, y × w and w, a form that holds on both sides of the near plane. */
export function homogeneous(
  out: Float64Array,
  at: number,
  screen: Float32Array,
  vertex: number,
  projection: Projection,
): void {
  const depth = screen[3 * vertex + 2];
  const near = projection.depthScale;
  const w = !projection.perspective ? 1 : depth < 0 ? depth + near : near / depth;
  const factor = depth < 0 ? 1 : w;
  out[at] = screen[3 * vertex] * factor;
  out[at + 1] = screen[3 * vertex + 1] * factor;
  out[at + 2] = w;
}

/** How far ahead of the eye a depth is, in metres. */
export const distanceAt = (depth: number, perspective: boolean, depthScale: number): number =>
  perspective ? depthScale / depth : (0.5 - depth) / depthScale;
