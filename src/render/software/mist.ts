// How much mist lies before each pixel: see src/world/air.ts. shaders/mist.frag and mist.glsl are its twins.
import { clamp, mix } from '../../core/elementary.ts';
import {
  MIST_BITS,
  MIST_CELL,
  MIST_LAYERS,
  MIST_PATCH,
  type MistPass,
  SKIPPED_SLICES,
  SLICE_BITS,
  SLICES,
} from '../../world/air.ts';
import { toNoise } from '../../world/land.ts';
import type { Projection } from '../../world/projection.ts';
import { noiseAt } from './noise.ts';
import { distanceAt } from './project.ts';
import type { ShadowTest } from './shadows.ts';

const LAST = (SLICES - 1) << SLICE_BITS;

export class MistVolume {
  private readonly pass: MistPass;
  private readonly projection: Projection;
  /** By row of rays, then by ray, then by slice; in 1/256. Each ray has one more, which is never weighed. */
  private readonly sums: Uint8Array;
  /** The same between two rows of rays, for the row of pixels at hand. */
  private readonly row: Uint16Array;

  /** `shadows` run from the whole subject's to the finest. */
  constructor(pass: MistPass, projection: Projection, noise: Int32Array, shadows: ShadowTest[]) {
    this.pass = pass;
    this.projection = projection;
    this.row = new Uint16Array(pass.columns * (SLICES + 1));
    this.sums = new Uint8Array(pass.rows * this.row.length);
    const left = new Float64Array(pass.columns);
    for (let row = 0; row < pass.rows; row++) {
      left.fill(1);
      for (let slice = 1; slice < SLICES; slice++) this.sumSlice(row, slice, left, noise, shadows);
    }
  }

  beginRow(y: number): void {
    const { sums, row } = this;
    const above = (y >> MIST_BITS) * row.length;
    const share = y & (MIST_CELL - 1);
    for (let at = 0; at < row.length; at++)
      row[at] = Math.imul(sums[above + at], MIST_CELL - share) + Math.imul(sums[above + row.length + at], share);
  }

  /** In 1/256, before a point of the row. The sky has depth 0. */
  at(x: number, depth: number): number {
    const { row } = this;
    const { perspective, depthScale } = this.projection;
    const root = Math.sqrt(
      Math.max(distanceAt(depth, perspective, depthScale) - this.pass.start, 0) / this.pass.middle,
    );
    const slice = (SLICES + SKIPPED_SLICES) * (1 - 1 / (1 + root)) - SKIPPED_SLICES;
    const place = depth > 0 ? clamp((slice * (1 << SLICE_BITS)) | 0, 0, LAST) : LAST;
    const at = (x >> MIST_BITS) * (SLICES + 1) + (place >> SLICE_BITS);
    const right = x & (MIST_CELL - 1);
    const beyond = place & ((1 << SLICE_BITS) - 1);
    const near = Math.imul(row[at], MIST_CELL - right) + Math.imul(row[at + SLICES + 1], right);
    const far = Math.imul(row[at + 1], MIST_CELL - right) + Math.imul(row[at + SLICES + 2], right);
    return (Math.imul(near, (1 << SLICE_BITS) - beyond) + Math.imul(far, beyond)) >> (2 * MIST_BITS + SLICE_BITS);
  }

  /** Adds one slice to a row of rays. `left` holds the share of each ray's light that the nearer slices have let through. */
  private sumSlice(row: number, slice: number, left: Float64Array, noise: Int32Array, shadows: ShadowTest[]): void {
    const { toWorld, layers, finePerMetre, inShadow, columns, start, middle, samples, mirror, upward } = this.pass;
    const { width, height, perspective, depthScale } = this.projection;
    const [from, to] = [slice - 1, slice].map((edge) => {
      const root = (edge + SKIPPED_SLICES) / (SLICES - edge);
      return middle * root * root;
    });
    const distance = (from + to) / 2;
    const ahead = start + distance;
    const w = perspective ? ahead : 1;
    const down = (row * MIST_CELL - height / 2) * w;
    const [x, y, z] = [0, 1, 2].map((axis) => toWorld[3 + axis] * down + toWorld[6 + axis] * ahead + toWorld[9 + axis]);
    const lift = 2 * Math.max(mirror - y, 0);
    const altitude = y + lift;
    const climb = (toWorld[7] + (perspective ? (toWorld[4] * down) / w : 0)) * (to - from);
    // The camera never rolls, so all the row's rays are at one altitude. A long slice spreads a thin layer over its climb.
    let density = 0;
    for (let at = 0; at < 4 * MIST_LAYERS; at += 4) {
      const spread = layers[at + 1] * layers[at + 1] + 0.2 * climb * climb;
      const bump = Math.max(1 - (0.25 * (altitude - layers[at]) * (altitude - layers[at])) / spread, 0);
      const reach = distance / layers[at + 3];
      density += (layers[at + 2] * layers[at + 1] * bump * bump * bump) / (Math.sqrt(spread) * (1 + reach * reach));
    }
    const depth = perspective ? depthScale / ahead : 0.5 - ahead * depthScale;
    const shadow = shadows.findLast((test) => test.serves(depth));
    for (let column = 0, at = row * this.row.length + slice; column < columns; column++, at += SLICES + 1) {
      if (density > 0) {
        const across = (column * MIST_CELL - width / 2) * w;
        const patch = noiseAt(
          noise,
          toNoise((x + toWorld[0] * across) * finePerMetre),
          toNoise((z + toWorld[2] * across) * finePerMetre),
        );
        let lit = 0;
        for (let sample = 0; sample < samples; sample++) {
          const own = start + mix(from, to, (sample + 0.5) / samples);
          const scale = perspective ? own / ahead : 1;
          lit +=
            !shadow || shadow.isLit(across * scale, down * scale + lift * upward[0], own + lift * upward[1])
              ? 1
              : inShadow;
        }
        left[column] /= 1 + density * (to - from) * (lit / samples) * Math.max(1 + patch / MIST_PATCH, 0);
      }
      this.sums[at] = 255 * (1 - left[column]) + 0.5;
    }
  }
}
