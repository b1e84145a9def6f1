/** Steps to a pixel's neighbours: the four that share a side, then the four that share a corner. */
const STEPS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];

/** The pixels of one sprite, numbered row by row. Its layers are arrays of one value a pixel. */
export class Grid {
  readonly width: number;
  readonly height: number;
  readonly size: number;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.size = width * height;
  }

  /** The pixel so far right and down of another, or −1 beyond the edge, where any layer reads as undefined. */
  step(pixel: number, right: number, down: number): number {
    const x = (pixel % this.width) + right;
    const to = pixel + right + down * this.width;
    return x >= 0 && x < this.width && to >= 0 && to < this.size ? to : -1;
  }

  neighbours(pixel: number, count: 4 | 8): number[] {
    const found: number[] = [];
    for (let i = 0; i < count; i++) {
      const next = this.step(pixel, STEPS[i][0], STEPS[i][1]);
      if (next >= 0) found.push(next);
    }
    return found;
  }

  /** Each pass is a 1-2-1 filter both ways, and adds ½ to the variance of the blur. */
  blurred(layer: Float32Array, passes: number): Float32Array {
    const { width, size } = this;
    const result = layer.slice();
    // It has an empty row above and another below.
    const across = new Float32Array(size + 2 * width);
    for (let pass = 0; pass < passes; pass++) {
      blurAcross(across, result, width);
      blurDown(result, across, width);
    }
    return result;
  }

  /** The connected groups of the pixels that pass a test. */
  regions(holds: (pixel: number) => boolean, touching: 4 | 8): number[][] {
    const seen = new Uint8Array(this.size);
    const regions: number[][] = [];
    for (let first = 0; first < this.size; first++) {
      if (seen[first] || !holds(first)) continue;
      const region = [first];
      seen[first] = 1;
      for (const pixel of region) {
        for (const next of this.neighbours(pixel, touching)) {
          if (seen[next] || !holds(next)) continue;
          seen[next] = 1;
          region.push(next);
        }
      }
      regions.push(region);
    }
    return regions;
  }
}

function blurAcross(out: Float32Array, layer: Float32Array, width: number): void {
  for (let first = 0; first < layer.length; first += width) {
    const last = first + width - 1;
    let left = 0;
    let here = layer[first];
    for (let at = first; at < last; at++) {
      const right = layer[at + 1];
      out[at + width] = left + 2 * here + right;
      left = here;
      here = right;
    }
    out[last + width] = left + 2 * here;
  }
}

function blurDown(out: Float32Array, padded: Float32Array, width: number): void {
  for (let at = 0; at < out.length; at++) out[at] = (padded[at] + 2 * padded[at + width] + padded[at + 2 * width]) / 16;
}
