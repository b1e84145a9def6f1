// Triangles and lines in the picture, ready to be cut into rows. The painter and the Z-buffer both draw from here.
//
//          ╱╲ upper         An edge is a pair (a, b): on row y, it stands just left of pixel ⌈a + b·y⌉. A row of a
//    long ╱  ╲              shape runs from its long edge to its upper one, or from row MIDDLE on to its lower one.
//        ╱   ╱ ← MIDDLE       A Bresenham line is the same thing: a narrow band between two parallel edges.
//       ╱ ─╱ lower

import { withRoom } from '../../core/buffers.ts';
import { type Projection, windowOf } from '../../world/projection.ts';
import type { Target } from './g-buffer.ts';

/** A shape's whole numbers: its surface, its rows from TOP to just before BOTTOM, and its columns likewise. */
export const SHAPE_INTS = 6;
export const SURFACE = 0;
export const TOP = 1;
export const MIDDLE = 2;
export const BOTTOM = 3;
export const LEFT = 4;
export const RIGHT = 5;

/** A shape's real numbers: its three edges, and the depth of pixel (x, y), DEPTH + x × DEPTH_X + y × DEPTH_Y. */
export const SHAPE_FLOATS = 9;
export const LONG = 0;
export const UPPER = 2;
const LOWER = 4;
export const DEPTH = 6;
export const DEPTH_X = 7;
export const DEPTH_Y = 8;

/**
 * An edge between snapped vertices passes either through a pixel's centre or well clear of it. Moving it by this,
 * which is more than rounding can and less than that clearance, settles the first case exactly.
 */
const NUDGE = 2e-8;

/** The most shapes that wait to be drawn, which take about 100 MB. */
export const BATCH = 1 << 20;

/** Where an edge cuts a row, kept between two columns. */
export const crossing = (a: number, b: number, y: number, left: number, right: number): number =>
  Math.min(Math.max(Math.ceil(a + b * y), left), right);

export class Shapes {
  /** How many the list holds, and how many it has been given since `reset`. */
  count = 0;
  added = 0;
  ints = new Int32Array(SHAPE_INTS * 256);
  floats = new Float64Array(SHAPE_FLOATS * 256);
  width = 0;
  height = 0;
  /** The window that shapes are cut to. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Called when the list holds a whole batch, to draw it; the list then starts again. Without it, the list grows. */
  drawBatch?: () => void;
  /** Where splats go: they are drawn at once, and never listed. The sun has none. */
  target?: Target;
  /** See `Pass`. */
  readonly ceiling = new Float64Array(2);
  private batch = BATCH;

  reset(projection: Projection, drawBatch?: () => void, batch = BATCH): void {
    this.batch = batch;
    this.target = undefined;
    this.ceiling.set([Infinity, 0]);
    this.count = 0;
    this.added = 0;
    this.width = projection.width;
    this.height = projection.height;
    [this.left, this.top, this.right, this.bottom] = windowOf(projection);
    this.drawBatch = drawBatch;
  }

  /** Adds a shape if it has a pixel's centre between its bounds, in the picture. Returns where its floats go, or −1. */
  add(surface: number, top: number, middle: number, bottom: number, left: number, right: number): number {
    const firstRow = Math.max(top, this.top);
    const endRow = Math.min(bottom, this.bottom);
    const firstColumn = Math.max(left, this.left);
    const endColumn = Math.min(right, this.right);
    if (!(Math.min(endRow - firstRow, endColumn - firstColumn) > 0)) return -1;
    if (SHAPE_INTS * this.count === this.ints.length || this.count === this.batch) this.makeRoom();
    const shape = this.count++;
    this.added++;
    const at = SHAPE_INTS * shape;
    const { ints } = this;
    ints[at + SURFACE] = surface;
    ints[at + TOP] = firstRow;
    ints[at + MIDDLE] = Math.min(Math.max(middle, firstRow), endRow);
    ints[at + BOTTOM] = endRow;
    ints[at + LEFT] = firstColumn;
    ints[at + RIGHT] = endColumn;
    return SHAPE_FLOATS * shape;
  }

  /** Adds the triangle of three projected vertices. It covers the pixel centres in it, and on its top or left. */
  addTriangle(screen: Float32Array, a: number, b: number, c: number, surface: number): void {
    // The corners are sorted from the top down without an `if`, which the processor would often guess wrong.
    const aBelowB = +(screen[3 * a + 1] > screen[3 * b + 1]);
    const bBelowC = +(screen[3 * b + 1] > screen[3 * c + 1]);
    const aBelowC = +(screen[3 * a + 1] > screen[3 * c + 1]);
    const high = 3 * select(aBelowC & bBelowC, c, select(aBelowB, b, a));
    const low = 3 * select(aBelowC & aBelowB, a, select(bBelowC, b, c));
    const middle = 3 * (a + b + c) - high - low;

    const x0 = screen[high];
    const y0 = screen[high + 1];
    const x1 = screen[middle];
    const y1 = screen[middle + 1];
    const x2 = screen[low];
    const y2 = screen[low + 1];
    const area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
    if (area === 0) return;
    const left = Math.ceil(Math.min(x0, x1, x2) - 0.5);
    const right = Math.ceil(Math.max(x0, x1, x2) - 0.5);
    const at = this.add(surface, Math.ceil(y0 - 0.5), Math.ceil(y1 - 0.5), Math.ceil(y2 - 0.5), left, right);
    if (at < 0) return;

    const { floats } = this;
    const depth = screen[high + 2];
    const perArea = 1 / area;
    const toMiddle = (screen[middle + 2] - depth) * perArea;
    const toLow = (screen[low + 2] - depth) * perArea;
    const depthX = toMiddle * (y2 - y0) - toLow * (y1 - y0);
    const depthY = toLow * (x1 - x0) - toMiddle * (x2 - x0);
    setDepth(floats, at, x0 - 0.5, y0 - 0.5, depth, depthX, depthY);
    setEdge(floats, at + LONG, x0 - 0.5 - NUDGE, y0 - 0.5, (x2 - x0) / (y2 - y0));
    setEdge(floats, at + UPPER, x0 - 0.5 - NUDGE, y0 - 0.5, (x1 - x0) / (y1 - y0));
    setEdge(floats, at + LOWER, x1 - 0.5 - NUDGE, y1 - 0.5, (x2 - x1) / (y2 - y1));
  }

  /**
   * Adds the 8514/A's line between the pixels of two projected vertices. Its Bresenham rule takes, at each step of the
   * major axis, the pixel nearest the true line; and where two are as near, the one that goes with the line's left end.
   * `pull` is from `pullToward`.
   */
  addLine(screen: Float32Array, from: number, to: number, surface: number, pull: Float64Array): void {
    const x0 = Math.floor(screen[3 * from]);
    const y0 = Math.floor(screen[3 * from + 1]);
    const depth0 = Math.fround(screen[3 * from + 2] * pull[0] + pull[1]);
    const x1 = Math.floor(screen[3 * to]);
    const y1 = Math.floor(screen[3 * to + 1]);
    const depth1 = Math.fround(screen[3 * to + 2] * pull[0] + pull[1]);
    const bottom = Math.max(y0, y1) + 1;
    const at = this.add(surface, Math.min(y0, y1), bottom, bottom, Math.min(x0, x1), Math.max(x0, x1) + 1);
    if (at < 0) return;
    const { floats } = this;
    const slope = y1 === y0 ? 0 : (x1 - x0) / (y1 - y0);
    if (y1 === y0) {
      setDepth(floats, at, x0, y0, depth0, x1 === x0 ? 0 : (depth1 - depth0) / (x1 - x0), 0);
      setEdge(floats, at + LONG, 0, 0, 0);
      setEdge(floats, at + UPPER, this.width, 0, 0);
    } else if (Math.abs(slope) <= 1) {
      setDepth(floats, at, x0, y0, depth0, 0, (depth1 - depth0) / (y1 - y0));
      setEdge(floats, at + LONG, x0 - 0.5 - NUDGE, y0, slope);
      setEdge(floats, at + UPPER, x0 + 0.5 - NUDGE, y0, slope);
    } else {
      setDepth(floats, at, x0, y0, depth0, (depth1 - depth0) / (x1 - x0), 0);
      setEdge(floats, at + LONG, x0 + NUDGE, y0 + 0.5, slope);
      setEdge(floats, at + UPPER, x0 + NUDGE, y0 - 0.5, slope);
    }
  }

  /** Draws what is listed, and starts the list again. */
  flush(): void {
    this.drawBatch?.();
    this.count = 0;
  }

  private makeRoom(): void {
    if (this.drawBatch && this.count >= this.batch) this.flush();
    else {
      this.ints = withRoom(this.ints, SHAPE_INTS * (this.count + 1));
      this.floats = withRoom(this.floats, SHAPE_FLOATS * (this.count + 1));
    }
  }
}

/** `ifSet` when the flag is 1, and `ifClear` when it is 0. */
const select = (flag: number, ifSet: number, ifClear: number): number => ifClear ^ ((ifClear ^ ifSet) & -flag);

function setEdge(floats: Float64Array, at: number, x: number, y: number, slope: number): void {
  floats[at] = x - slope * y;
  floats[at + 1] = slope;
}

function setDepth(
  floats: Float64Array,
  at: number,
  x: number,
  y: number,
  depth: number,
  perX: number,
  perY: number,
): void {
  floats[at + DEPTH] = depth - perX * x - perY * y;
  floats[at + DEPTH_X] = perX;
  floats[at + DEPTH_Y] = perY;
}
