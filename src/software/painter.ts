// The painter's algorithm, branchement by branchement (§7.3.4, §7.3.5). No depth is ever compared: what is painted
// later covers what was there. Depths are only written down, for the shadow test.
import { withRoom } from '../math/buffers.ts';
import { hash } from '../math/random.ts';
import { FACES, GROUPS, LINES, type Mesh, SHEETS, startOf } from '../mesh/mesh.ts';
import { COMMON } from '../mesh/paint.ts';
import { drawOf } from '../world/draws.ts';
import { PaintersOrder } from '../world/order.ts';
import type { Projection } from '../world/projection.ts';
import type { Light } from '../world/sun.ts';
import { Assembler, type FacetCounts } from './assembler.ts';
import { Canvas } from './canvas.ts';
import { fillShapes } from './fill.ts';
import { BOTTOM, LEFT, RIGHT, Shapes, TOP, WHOLES } from './shapes.ts';

/** A queued primitive is one number, which sorts as the painter must: by nearness, then list, then place in the list. */
const PER_LIST = 0x1000_0000;
const PER_NEARNESS = 4 * PER_LIST;

/** Above this many primitives, the engine's sort beats insertion. */
const LONGEST_INSERTION = 96;

export class Painter {
  readonly canvas = new Canvas();
  /** From one row of the canvas to the next. */
  stride = 0;
  private readonly order = new PaintersOrder();
  private readonly shapes = new Shapes();
  private screen: Float32Array = new Float32Array(0);
  private queue = new Float64Array(0);
  /** Where the queued group's sheets end. */
  private sheetsEnd = 0;

  /**
   * Paints the first `share` of the steps, and returns how many there are. A step is a branchement; where there is
   * only one, as with polyhedra, it is a facet, and steps are counted only if a share is given.
   */
  paint(mesh: Mesh, projection: Projection, light: Light, share: number | undefined, counts: FacetCounts): number {
    const { order, shapes } = this;
    const assembler = new Assembler(mesh, projection, light, shapes, this.screen);
    this.screen = assembler.screen;
    // Rows a power of two apart would all compete for the same few lines of the processor's cache.
    this.stride = (projection.width + 15) | 16;
    this.canvas.clear(this.stride * projection.height);
    shapes.reset(projection.width, projection.height, () => this.fill());
    order.walk(mesh, projection);
    assembler.project(drawOf(mesh, projection).ranges);

    const steps =
      share !== undefined && mesh.end.length === 1 && order.length === 1
        ? this.paintFacets(assembler, share, counts)
        : this.paintBranchements(assembler, share ?? 1, counts);
    assembler.tally(counts);
    return steps;
  }

  private paintBranchements(assembler: Assembler, share: number, counts: FacetCounts): number {
    const { order } = this;
    const total = this.countBranchements();
    let remaining = Math.round(share * total);
    for (let step = 0; step < order.length; step++) {
      if (this.beginsBranchement(step) && remaining-- === 0) break;
      // DESSINER_ENSEMBLE_FACETTE.
      this.fillQueued(assembler, this.sortGroup(assembler, order.steps[step], counts));
    }
    return total;
  }

  /**
   * A facet that is turned away, or whose edges its neighbours have drawn, changes no pixel and is not a step. A first
   * painting finds the facets that do.
   */
  private paintFacets(assembler: Assembler, share: number, counts: FacetCounts): number {
    const { canvas, shapes, stride } = this;
    const length = this.sortGroup(assembler, this.order.steps[0], counts);
    const bounds = [...this.facetStarts(length), length];
    const starts = bounds.slice(0, -1).filter((start, facet) => {
      this.assembleQueued(assembler, start, bounds[facet + 1]);
      const before = checksumUnder(shapes, canvas, stride);
      this.fill();
      return checksumUnder(shapes, canvas, stride) !== before;
    });
    canvas.clear(stride * shapes.height);
    assembler.triangles = assembler.lines = 0;
    this.fillQueued(assembler, starts[Math.round(share * starts.length)] ?? length);
    return starts.length;
  }

  /** Fills the first `length` primitives of the queue, which are the farthest. */
  private fillQueued(assembler: Assembler, length: number): void {
    this.assembleQueued(assembler, 0, length);
    this.fill();
  }

  private fill(): void {
    fillShapes(this.shapes, this.shapes.count, this.stride, this.canvas.depths, this.canvas.surfaces);
  }

  private assembleQueued(assembler: Assembler, first: number, end: number): void {
    const { shapes, queue } = this;
    shapes.count = 0;
    for (let i = first; i < end; i++) {
      const place = queue[i] & (PER_NEARNESS - 1);
      const at = place & (PER_LIST - 1);
      if (place >= LINES * PER_LIST) assembler.addLine(at);
      else if (place >= SHEETS * PER_LIST) this.addLeaf(assembler, at);
      else assembler.addFace(at);
    }
  }

  /** The sheets of one leaf share their anchor, so only the first is queued. */
  private addLeaf(assembler: Assembler, first: number): void {
    let at = first;
    do {
      assembler.addSheet(at);
      at += 3;
    } while (at < this.sheetsEnd && continuesLeaf(assembler.mesh, at));
  }

  /** Drops what cannot show from one of the order's groups, queues the rest by mean depth, and returns how many. */
  private sortGroup(assembler: Assembler, step: number, counts: FacetCounts): number {
    const group = step >> 1;
    const isBackCone = (step & 1) === 1;
    const { order } = this;
    const { mesh } = assembler;
    const { faces, sheets, lines, paints, anchors } = mesh;
    let length = 0;
    for (let list = FACES; list <= LINES; list++) {
      const indices = list === FACES ? faces : list === SHEETS ? sheets : lines;
      const corners = list === LINES ? 2 : 3;
      const first = startOf(mesh, group, list);
      const last = startOf(mesh, group + 1, list);
      if (length + last - first > this.queue.length) this.queue = withRoom(this.queue, length + last - first);
      const { queue } = this;
      for (let at = first; at < last; at += corners) {
        const vertex = indices[at + corners - 1];
        if (isBackCone && paints[vertex] & COMMON) counts.common += +(list !== LINES);
        else if (list === FACES && assembler.facesAway(at)) counts.backFacing++;
        else if (list === SHEETS && at > first && continuesLeaf(mesh, at)) continue;
        else queue[length++] = order.nearness(anchors[vertex]) * PER_NEARNESS + (list * PER_LIST + at);
      }
    }
    this.sheetsEnd = startOf(mesh, group + 1, SHEETS);
    sort(this.queue, length);
    return length;
  }

  /** Where each facet begins in the queue. Its triangles and its outline are all at one mean depth. */
  private facetStarts(length: number): number[] {
    const nearnessOf = (place: number) => Math.floor(this.queue[place] / PER_NEARNESS);
    return [...Array(length).keys()].filter((place) => place === 0 || nearnessOf(place) !== nearnessOf(place - 1));
  }

  private beginsBranchement(step: number): boolean {
    const { steps } = this.order;
    return step === 0 || ((steps[step] / (2 * GROUPS)) | 0) !== ((steps[step - 1] / (2 * GROUPS)) | 0);
  }

  private countBranchements(): number {
    let count = 0;
    for (let step = 0; step < this.order.length; step++) if (this.beginsBranchement(step)) count++;
    return count;
  }
}

const continuesLeaf = ({ sheets, anchors }: Mesh, at: number): boolean =>
  anchors[sheets[at + 2]] === anchors[sheets[at - 1]];

/** Of the surfaces within the shapes' bounds. */
function checksumUnder({ count, wholes }: Shapes, { surfaces }: Canvas, stride: number): number {
  let sum = 0;
  for (let at = 0; at < WHOLES * count; at += WHOLES) {
    for (let y = wholes[at + TOP]; y < wholes[at + BOTTOM]; y++) {
      for (let x = wholes[at + LEFT]; x < wholes[at + RIGHT]; x++) sum = hash(sum, surfaces[y * stride + x]);
    }
  }
  return sum;
}

function sort(queue: Float64Array, length: number): void {
  if (length > LONGEST_INSERTION) {
    queue.subarray(0, length).sort();
    return;
  }
  for (let i = 1; i < length; i++) {
    const entry = queue[i];
    let to = i;
    for (; to > 0 && queue[to - 1] > entry; to--) queue[to] = queue[to - 1];
    queue[to] = entry;
  }
}
