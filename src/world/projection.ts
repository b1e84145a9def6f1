import { vec3 } from 'gl-matrix';
import { type Vec3, vector } from '../core/vector.ts';

/** Projected vertices are snapped to this many steps a pixel, a grid that every GPU holds exactly. */
export const SUBPIXELS = 16;

/** Lines are cut this many pixels from the picture's centre, so that Bresenham's terms fit in 32 bits. */
export const GUARD_BAND = 8192;

/**
 * How space maps to a picture: the eye's onto the display, or the sun's onto the shadow map.
 *
 * With v = point − eye and z = v·forward, a point lands at (v·right, v·down) × focal ÷ w from the picture's centre,
 * where w is z in perspective and 1 otherwise. Its *depth* is greater for nearer points, lies between 0 and 1, and is
 * linear across a facet's picture: depthScale ÷ z in perspective, ½ − z × depthScale otherwise.
 */
export interface Projection {
  width: number;
  height: number;
  perspective: boolean;
  eye: Vec3;
  right: Vec3;
  down: Vec3;
  forward: Vec3;
  focal: [x: number, y: number];
  /** In perspective, the near plane's distance. */
  depthScale: number;
  /** The only pixels that matter, if not all do: the first column and row, and those past the last. */
  window?: Window;
}

export type Window = [left: number, top: number, right: number, bottom: number];

export const windowOf = ({ width, height, window }: Projection): Window => window ?? [0, 0, width, height];

/** The level axes of an eye that looks along `forward`. `azimuth`, a level direction, orients a vertical look. */
export function axes(forward: Vec3, azimuth: Vec3): Pick<Projection, 'right' | 'down' | 'forward'> {
  const right = vector(azimuth[2], 0, -azimuth[0]);
  const down = vector();
  vec3.cross(down, forward, right);
  return { right, down, forward };
}

/**
 * The way back from a pixel. Four columns of three numbers take (x × w, y × w, z, 1), with x and y counted from the
 * picture's centre, to a point in space; or, given an orthographic `onto`, to that picture's x, y and depth.
 */
export function unprojection(from: Projection, onto?: Projection): Float64Array {
  const columns = [
    vec3.scale(vector(), from.right, 1 / from.focal[0]),
    vec3.scale(vector(), from.down, 1 / from.focal[1]),
    from.forward,
    onto ? vec3.subtract(vector(), from.eye, onto.eye) : from.eye,
  ] as Vec3[];
  if (!onto) return Float64Array.from(columns.flat());
  const matrix = Float64Array.from(
    columns.flatMap((column) => [
      vec3.dot(column, onto.right) * onto.focal[0],
      vec3.dot(column, onto.down) * onto.focal[1],
      vec3.dot(column, onto.forward) * -onto.depthScale,
    ]),
  );
  matrix[9] += onto.width / 2;
  matrix[10] += onto.height / 2;
  matrix[11] += 0.5;
  return matrix;
}

/** What a line's depth is multiplied by, and what is then added, to bring it `pixels` nearer. */
export function pullToward({ perspective, focal, depthScale }: Projection, pixels: number): Float64Array {
  return perspective ? Float64Array.of(1 + pixels / focal[0], 0) : Float64Array.of(1, (pixels / focal[0]) * depthScale);
}
