// The scanline Z-buffer (§8.2.1): a list of the shapes that cross the current row, and one row of depth and colour.

import { withRoom } from '../../core/buffers.ts';
import type { CardRasteriser } from './cards.ts';
import { GBuffer, type RowSink, strideFor } from './g-buffer.ts';
import { UNSHADED } from './land.ts';
import {
  BOTTOM,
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

const NONE = 0x3fffffff;

/** The shapes from `first` on are tree images. */
interface CardShapes {
  first: number;
  rasteriser?: CardRasteriser;
}

export class Scanline {
  /** ALTI and COUL. */
  private readonly row = new GBuffer();
  /** The shapes that begin on each row, as linked lists in ascending order. */
  private firstOnRow = new Int32Array(0);
  private following = new Int32Array(0);
  /** The active list, and the one being made for the next row. Both ascend, so the first shape wins a tie. */
  private active = new Int32Array(0);
  private nextActive = new Int32Array(0);

  /**
   * Hands each row of the window to `sink`. Rows from `rowsDrawn` on are left empty. The others start from `earlier`, a whole picture,
   * if there is one.
   */
  scan(shapes: Shapes, cards: CardShapes, rowsDrawn: number, sink: RowSink, earlier?: GBuffer): void {
    this.listByFirstRow(shapes);
    let activeCount = 0;
    for (let y = shapes.top; y < shapes.bottom; y++) {
      if (earlier && y < rowsDrawn) this.row.copy(earlier, y * strideFor(shapes.width), shapes.width);
      else this.row.clearWithDepths(shapes.width);
      if (y < rowsDrawn) activeCount = this.drawRow(shapes, cards, y, activeCount);
      sink(y, this.row, 0);
    }
  }

  private listByFirstRow({ count, height, ints }: Shapes): void {
    this.firstOnRow = withRoom(this.firstOnRow, height).fill(NONE);
    this.following = withRoom(this.following, count);
    this.active = withRoom(this.active, count + 1);
    this.nextActive = withRoom(this.nextActive, count + 1);
    const { firstOnRow, following } = this;
    for (let shape = count - 1; shape >= 0; shape--) {
      const top = ints[SHAPE_INTS * shape + TOP];
      following[shape] = firstOnRow[top];
      firstOnRow[top] = shape;
    }
  }

  /** Merges the row's new shapes into the active ones, draws each, and returns how many go on to the next row. */
  private drawRow(shapes: Shapes, { first, rasteriser }: CardShapes, y: number, activeCount: number): number {
    const { active, nextActive, following, row } = this;
    const { ints } = shapes;
    let entering = this.firstOnRow[y];
    let continuing = 0;
    let kept = 0;
    active[activeCount] = NONE;
    for (;;) {
      let shape = active[continuing];
      if (entering < shape) {
        shape = entering;
        entering = following[shape];
      } else if (shape === NONE) break;
      else continuing++;

      if (shape >= first && rasteriser) rasteriser.drawRow(shapes, shape, y, row);
      else drawSpan(shapes, shape, y, row);
      nextActive[kept] = shape;
      kept += Number(y + 1 < ints[SHAPE_INTS * shape + BOTTOM]);
    }
    this.active = nextActive;
    this.nextActive = active;
    return kept;
  }
}

/** Draws what is nearest of one row of a shape. */
function drawSpan({ ints, floats, ceiling }: Shapes, shape: number, y: number, { depths, surfaces }: GBuffer): void {
  const at = SHAPE_FLOATS * shape;
  const left = ints[SHAPE_INTS * shape + LEFT];
  const right = ints[SHAPE_INTS * shape + RIGHT];
  const edge = at + UPPER + 2 * +(y >= ints[SHAPE_INTS * shape + MIDDLE]);
  const long = crossing(floats[at + LONG], floats[at + LONG + 1], y, left, right);
  const short = crossing(floats[edge], floats[edge + 1], y, left, right);
  const first = Math.min(long, short);
  const surface = ints[SHAPE_INTS * shape + SURFACE];
  const depthX = floats[at + DEPTH_X];
  const nearest = surface & UNSHADED ? ceiling[0] + ceiling[1] * y : Infinity;
  let depth = floats[at + DEPTH] + floats[at + DEPTH_Y] * y + depthX * first;
  for (let x = first | 0, end = Math.max(long, short) | 0; x < end; x++) {
    if (Math.fround(depth) > depths[x] && depth <= nearest) {
      depths[x] = depth;
      surfaces[x] = surface;
    }
    depth += depthX;
  }
}
