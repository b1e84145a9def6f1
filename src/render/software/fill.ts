// Fills one whole shape at a time, for the pictures that keep every row: the painter's, the sun's and an ordinary Z-buffer's.
import { UNSHADED } from './land.ts';
import {
  crossing,
  DEPTH,
  DEPTH_X,
  DEPTH_Y,
  LEFT,
  LONG,
  MIDDLE,
  RIGHT,
  SHAPE_FLOATS,
  SHAPE_INTS,
  type Shapes,
  SURFACE,
  TOP,
  UPPER,
} from './shapes.ts';

/** The nearest shape takes each pixel, unless they are `painted`, each over whatever was there. The sun keeps only depths. */
export function fillShapes(
  { count, ints, floats, ceiling }: Shapes,
  stride: number,
  { depths, surfaces }: { depths: Float32Array; surfaces?: Int32Array },
  painted = false,
): void {
  for (let shape = 0; shape < count; shape++) {
    const surface = ints[SHAPE_INTS * shape + SURFACE];
    const left = ints[SHAPE_INTS * shape + LEFT];
    const right = ints[SHAPE_INTS * shape + RIGHT];
    const at = SHAPE_FLOATS * shape;
    const longA = floats[at + LONG];
    const longB = floats[at + LONG + 1];
    const depthAtOrigin = floats[at + DEPTH];
    const depthX = floats[at + DEPTH_X];
    const depthY = floats[at + DEPTH_Y];
    let y = ints[SHAPE_INTS * shape + TOP];
    for (let half = 0; half < 2; half++) {
      const shortA = floats[at + UPPER + 2 * half];
      const shortB = floats[at + UPPER + 2 * half + 1];
      for (const endRow = ints[SHAPE_INTS * shape + MIDDLE + half]; y < endRow; y++) {
        const long = crossing(longA, longB, y, left, right);
        const short = crossing(shortA, shortB, y, left, right);
        const first = Math.min(long, short);
        const row = Math.imul(y, stride);
        const end = (row + (Math.max(long, short) | 0)) | 0;
        let pixel = (row + (first | 0)) | 0;
        let depth = depthAtOrigin + depthY * y + depthX * first;
        if (surfaces === undefined) {
          for (; pixel < end; pixel++, depth += depthX) depths[pixel] = Math.max(depth, depths[pixel]);
          continue;
        }
        if (!painted) {
          const nearest = surface & UNSHADED ? ceiling[0] + ceiling[1] * y : Infinity;
          for (; pixel < end; pixel = (pixel + 1) | 0, depth += depthX) {
            if (Math.fround(depth) <= depths[pixel] || depth > nearest) continue;
            depths[pixel] = depth;
            surfaces[pixel] = surface;
          }
          continue;
        }
        // Rows are so short that a turn of the loop costs more than a pixel. A last, odd pixel is painted twice.
        for (; pixel < end; pixel = (pixel + 2) | 0, depth += 2 * depthX) {
          const next = (pixel + +(((pixel + 1) | 0) < end)) | 0;
          surfaces[next] = surfaces[pixel] = surface;
          depths[next] = depth + depthX;
          depths[pixel] = depth;
        }
      }
    }
  }
}
