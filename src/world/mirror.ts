// Ours: a lake or the sea is a plane, so what it reflects is the picture of an eye under it.
import { vec3 } from 'gl-matrix';
import { clamp } from '../core/elementary.ts';
import { vector } from '../core/vector.ts';
import type { Pool } from '../geometry/waters.ts';
import type { Projection, Window } from './projection.ts';

/** The one plane that reflects the land in a picture, and the part of the picture that it may show in. */
export interface Mirror {
  level: number;
  window: Window;
}

/** The least share of the picture that is worth a mirror, and the share that an open sea counts for. */
const SMALLEST = 0.0004;
const OPEN_SEA = 0.02;
/** In pixels: how far a window reaches beyond its water, for the ripples that shift it. */
export const MARGIN = 16;

/** The water that fills most of a picture. With `isOpen`, the sea goes on to the horizon. */
export function mirrorIn(picture: Projection, pools: Pool[], isOpen: boolean): Mirror | undefined {
  const { width, height, perspective, eye, forward } = picture;
  if (!perspective && forward[1] > -0.02) return undefined;
  const seen = new Map<number, { pixels: number; window: Window }>();
  if (isOpen) seen.set(0, { pixels: OPEN_SEA * width * height, window: [0, 0, width, height] });
  for (const pool of pools) {
    const { level, area, bounds } = pool;
    const own = !perspective || eye[1] > level ? windowAround(pool, picture) : undefined;
    if (!own) continue;
    const { pixels, window } = seen.get(level) ?? { pixels: 0, window: own };
    const wet = area / ((bounds[1] - bounds[0]) * (bounds[3] - bounds[2]));
    seen.set(level, {
      pixels: pixels + wet * (own[2] - own[0]) * (own[3] - own[1]),
      window: window.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, own[i])) as Window,
    });
  }
  const [best] = [...seen].sort((a, b) => b[1].pixels - a[1].pixels);
  if (!best || best[1].pixels < SMALLEST * width * height) return undefined;
  const widened = best[1].window.map((edge, i) =>
    clamp(i < 2 ? Math.floor(edge) - MARGIN : Math.ceil(edge) + MARGIN, 0, i & 1 ? height : width),
  );
  return { level: best[0], window: widened as Window };
}

/** The part of the picture that a pool's bounds cover, if any. */
function windowAround({ level, bounds }: Pool, projection: Projection): Window | undefined {
  const { width, height, perspective, eye, right, down, forward, focal, depthScale } = projection;
  const corners = [
    [0, 2],
    [1, 2],
    [1, 3],
    [0, 3],
  ].map(([x, z]) => vec3.subtract(vector(), [bounds[x], level, bounds[z]], eye));
  const aheadOf = (corner: vec3) => (perspective ? vec3.dot(corner, forward) - depthScale : 1);
  const shown = corners.flatMap((corner, i) => {
    const [from, to] = [aheadOf(corner), aheadOf(corners[(i + 1) % 4])];
    const cut = from > 0 !== to > 0 ? [vec3.lerp(vector(), corner, corners[(i + 1) % 4], from / (from - to))] : [];
    return from > 0 ? [corner, ...cut] : cut;
  });
  const [xs, ys] = [right, down].map((axis, i) =>
    shown.map((point) => {
      const side = i === 0 ? width : height;
      return clamp(
        side / 2 + (focal[i] * vec3.dot(point, axis)) / (perspective ? vec3.dot(point, forward) : 1),
        0,
        side,
      );
    }),
  );
  const window: Window = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return window[0] < window[2] && window[1] < window[3] ? window : undefined;
}

/**
 * The eye under the water, at half the size. Its picture is upside down, so that faces still wind the same way. See `Pass`
 * for the ceiling.
 */
export function mirrored(
  picture: Projection,
  { level, window }: Mirror,
): { projection: Projection; ceiling: [number, number] } {
  const { eye, down, forward, perspective, depthScale, height } = picture;
  const projection: Projection = {
    ...picture,
    width: Math.ceil(picture.width / 2),
    height: Math.ceil(height / 2),
    window: [window[0] >> 1, (height - window[3]) >> 1, (window[2] + 1) >> 1, (height - window[1] + 1) >> 1],
    focal: [picture.focal[0] / 2, picture.focal[1] / 2],
    eye: vector(eye[0], Math.fround(2 * level - eye[1]), eye[2]),
    forward: vector(forward[0], -forward[1], forward[2]),
    down: vector(-down[0], down[1], -down[2]),
  };
  const depthAt = (row: number) => {
    const drop = (down[1] * (row + 0.5 - projection.height / 2)) / projection.focal[1];
    const above = eye[1] - level;
    return perspective ? (depthScale * (drop - forward[1])) / above : 0.5 + (depthScale * (above - drop)) / forward[1];
  };
  return { projection, ceiling: [depthAt(0), depthAt(1) - depthAt(0)] };
}
