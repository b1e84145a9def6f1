import { withRoom } from '../../core/buffers.ts';

/** Finds the connected regions of a grid, each of them once. Cells are joined along their sides. */
export class Regions {
  private readonly width: number;
  private readonly belongs: (cell: number) => boolean;
  private readonly found: Uint8Array;
  private queue = new Int32Array(1024);

  constructor({ width, height }: { width: number; height: number }, belongs: (cell: number) => boolean) {
    this.width = width;
    this.belongs = belongs;
    this.found = new Uint8Array(width * height);
  }

  /** The cells of the region that holds `start`, until the next call; none if it is in no region, or an earlier one. */
  from(start: number, onRim?: (neighbour: number) => void): Int32Array {
    const { width, found, belongs } = this;
    let count = 0;
    const visit = (cell: number) => {
      if (found[cell]) return;
      if (!belongs(cell)) return count > 0 ? onRim?.(cell) : undefined;
      found[cell] = 1;
      if (count === this.queue.length) this.queue = withRoom(this.queue, 2 * count);
      this.queue[count++] = cell;
    };
    visit(start);
    for (let next = 0; next < count; next++) {
      const cell = this.queue[next];
      if (cell % width > 0) visit(cell - 1);
      if (cell % width < width - 1) visit(cell + 1);
      if (cell >= width) visit(cell - width);
      if (cell + width < found.length) visit(cell + width);
    }
    return this.queue.subarray(0, count);
  }
}
