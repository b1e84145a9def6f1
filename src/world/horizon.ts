// Occlusion culling by the land: in a valley most trees stand behind a hill, and need not be drawn.
//
// Seen from above, the view is cut into wedges, and each wedge into steps of distance. For each, the horizon is the
// steepest line of sight that nearer land is sure to stop.
import { hypot } from '../core/elementary.ts';
import type { Projection } from './projection.ts';

/** Altitudes that the land never dips under, on a grid of CELLS × CELLS centred on the origin, in rows of increasing z. */
export interface Occluder {
  width: number;
  depth: number;
  /** −Infinity where there may be no land. */
  altitudes: Float32Array;
}

const CELLS = 256;
const WEDGES = 192;
const STEPS = 160;
/** In pixels. It covers the error of the land's coarser levels, and a card's rounding to texels. */
const MARGIN = 2;

/** `position` holds x, y, z per vertex. Land under y = 0 is not drawn, and hides nothing. */
export function occluderOf({
  width,
  depth,
  position,
  triangles,
}: {
  width: number;
  depth: number;
  position: Float32Array;
  triangles: Uint32Array;
}): Occluder {
  const altitudes = new Float32Array(CELLS * CELLS).fill(Infinity);
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    const lowest = Math.min(position[a + 1], position[b + 1], position[c + 1]);
    const west = Math.max(cellOf(Math.min(position[a], position[b], position[c]), width), 0);
    const east = Math.min(cellOf(Math.max(position[a], position[b], position[c]), width), CELLS - 1);
    const north = Math.max(cellOf(Math.min(position[a + 2], position[b + 2], position[c + 2]), depth), 0);
    const south = Math.min(cellOf(Math.max(position[a + 2], position[b + 2], position[c + 2]), depth), CELLS - 1);
    for (let row = north; row <= south; row++) {
      for (let cell = row * CELLS + west; cell <= row * CELLS + east; cell++)
        altitudes[cell] = Math.min(altitudes[cell], lowest);
    }
  }
  return {
    width,
    depth,
    altitudes: altitudes.map((altitude) => (altitude > 0 && altitude < Infinity ? altitude : -Infinity)),
  };
}

const cellOf = (coordinate: number, extent: number): number => Math.floor((coordinate / extent + 0.5) * CELLS);

/** Working memory for one `Horizon` at a time. */
export const horizonTable = (): Float32Array => new Float32Array(WEDGES * STEPS);

/** What the land hides in one perspective picture. */
export class Horizon {
  /** Per step, then per wedge: a rise for each metre ahead. */
  private readonly slopes: Float32Array;
  private readonly eye: Float64Array;
  /** The level direction to the right. Ahead is a quarter of a turn from it. */
  private readonly rightX: number;
  private readonly rightZ: number;
  /** Wedges for each unit of the ratio of right to ahead. */
  private readonly wedgesPerTangent: number;
  /** The distance ahead of the first step, and between steps. */
  private readonly start: number;
  private readonly step: number;
  private readonly margin: number;

  constructor(occluder: Occluder, { eye, right, width, focal }: Projection, slopes: Float32Array) {
    this.slopes = slopes;
    this.eye = Float64Array.from(eye);
    this.rightX = right[0];
    this.rightZ = right[2];
    this.wedgesPerTangent = (WEDGES * focal[0]) / (1.2 * width);
    this.margin = MARGIN / focal[0];
    const toCentre = eye[2] * right[0] - eye[0] * right[2];
    const reach = hypot(occluder.width, occluder.depth) / 2;
    this.start = Math.max(toCentre - reach, 1);
    this.step = Math.max(toCentre + reach - this.start, 1) / STEPS;
    for (let step = 0; step < STEPS; step++) this.survey(occluder, step);
  }

  /** Never true of a sphere, a centre and a radius, of which any part shows. */
  hides(sphere: Float32Array): boolean {
    const x = sphere[0];
    const y = sphere[1];
    const z = sphere[2];
    const { eye, slopes, rightX, rightZ, wedgesPerTangent } = this;
    const ahead = (x - eye[0]) * rightZ - (z - eye[2]) * rightX;
    const reach = sphere[3] + this.margin * ahead;
    const nearest = ahead - reach;
    if (nearest <= this.start) return false;
    const tangent = ((x - eye[0]) * rightX + (z - eye[2]) * rightZ) / ahead;
    const spread = (reach * (1 + Math.abs(tangent))) / nearest;
    const first = WEDGES / 2 + (tangent - spread) * wedgesPerTangent;
    const last = WEDGES / 2 + (tangent + spread) * wedgesPerTangent;
    if (first < 0 || last >= WEDGES) return false;
    const rise = y + reach - eye[1];
    const slope = rise / (rise > 0 ? nearest : ahead + reach);
    const row = WEDGES * (Math.min((nearest - this.start) / this.step, STEPS - 1) | 0);
    for (let wedge = first | 0; wedge <= last; wedge++) if (slope >= slopes[row + wedge]) return false;
    return true;
  }

  /** Raises each wedge's horizon to the lowest land that crosses it at one step. */
  private survey({ width, depth, altitudes }: Occluder, step: number): void {
    const { eye, slopes, rightX, rightZ } = this;
    const ahead = this.start + step * this.step;
    const across = ahead / this.wedgesPerTangent;
    // The wedges' sides, in cells. A wedge that is wider than a cell may hold a gap that its sides miss.
    const stepU = (across * rightX * CELLS) / width;
    const stepV = (across * rightZ * CELLS) / depth;
    const isNarrow = Math.abs(stepU) < 1 && Math.abs(stepV) < 1;
    let u = ((eye[0] + ahead * rightZ) / width + 0.5) * CELLS - (WEDGES / 2) * stepU;
    let v = ((eye[2] - ahead * rightX) / depth + 0.5) * CELLS - (WEDGES / 2) * stepV;
    for (let at = WEDGES * step, end = at + WEDGES; at < end; at++, u += stepU, v += stepV) {
      slopes[at] = step === 0 ? -Infinity : slopes[at - WEDGES];
      if (!(isNarrow && u >= 2 && v >= 2 && u < CELLS - 2 && v < CELLS - 2)) continue;
      const column = u | 0;
      const nextColumn = (u + stepU) | 0;
      const row = CELLS * (v | 0);
      const nextRow = CELLS * ((v + stepV) | 0);
      const lowest = Math.min(
        altitudes[row + column],
        altitudes[row + nextColumn],
        altitudes[nextRow + column],
        altitudes[nextRow + nextColumn],
      );
      slopes[at] = Math.max(slopes[at], (lowest - eye[1]) / ahead);
    }
  }
}
