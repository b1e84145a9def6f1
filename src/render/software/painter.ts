// The painter's algorithm, branchement by branchement (§7.3.4, §7.3.5). No depth is ever compared: what is painted
// later covers what was there. Depths are only written down, for the shadow test and the ground cover.

import { withRoom } from '../../core/buffers.ts';
import { hash } from '../../core/random.ts';
import type { BranchOrder } from '../../geometry/branch-order.ts';
import { COMMON, GROUPS, LEAVES, startOf } from '../../geometry/branch-order.ts';
import { FACES, LINES, ORGANS, SHEETS } from '../../geometry/lists.ts';
import type { Draw } from '../../world/draws.ts';
import type { PaintersOrder } from '../../world/order.ts';
import type { Pass } from '../../world/plan.ts';
import { Assembler, countBuilt, type FacetCounts } from './assembler.ts';
import { fillShapes } from './fill.ts';
import { GBuffer, strideFor } from './g-buffer.ts';
import { BOTTOM, LEFT, RIGHT, SHAPE_INTS, Shapes, TOP } from './shapes.ts';

/** A queued primitive is one number, which sorts as the painter must: by nearness, then list, then place in the list. */
const PER_LIST = 0x800_0000;
const PER_NEARNESS = 8 * PER_LIST;
/** The organs' veins come after their triangles. In both, a place is a kind, then a copy. */
const VEINS = ORGANS + 1;
const PER_KIND = 0x100_0000;

const OUT_OF_VIEW = 255;

/** Above this many primitives, the engine's sort beats insertion. */
const LONGEST_INSERTION = 96;

type Painting = Draw & { painting: PaintersOrder; geometry: { order: BranchOrder } };

export class Painter {
  readonly gBuffer = new GBuffer();
  /** From one row of the G-buffer to the next. */
  stride = 0;
  private readonly shapes = new Shapes();
  private screen: Float32Array = new Float32Array(0);
  private queue = new Float64Array(0);
  /** Per organ of the draw at hand: its level, or OUT_OF_VIEW. */
  private levels = new Uint8Array(0);

  /**
   * Paints the first `share` of the steps, and returns how many there are. A step is a branchement; where there is
   * only one, as with polyhedra, it is a facet, and steps are counted only if a share is given.
   */
  paint({ projection, draws, materials }: Pass, share: number | undefined, counts: FacetCounts): number {
    this.stride = strideFor(projection.width);
    this.gBuffer.clearWithDepths(this.stride * projection.height);
    const { width, height } = projection;
    this.shapes.reset(projection, () => this.fill());
    this.shapes.target = { gBuffer: this.gBuffer, width, height, stride: this.stride, isPainted: true };
    const paintings = draws.filter((draw): draw is Painting => draw.painting !== undefined);
    const byFacet = share !== undefined && paintings.length === 1 && isOneGroup(paintings[0]);
    let total = paintings.reduce((sum, { painting }) => sum + countBranchements(painting), 0);
    let remaining = Math.round((share ?? 1) * total);
    for (const draw of paintings) {
      const assembler = new Assembler(draw, materials.table, this.shapes, this.screen);
      this.screen = assembler.screen;
      this.spreadLevels(draw);
      if (byFacet) total = this.paintFacets(draw, assembler, share, counts);
      else remaining = this.paintBranchements(draw, assembler, remaining, counts);
      countBuilt(draw.geometry, counts);
      assembler.tally(counts);
    }
    return total;
  }

  private spreadLevels({ geometry, ranges }: Draw): void {
    this.levels = withRoom(this.levels, geometry.organs?.frameOf.length ?? 0).fill(OUT_OF_VIEW);
    for (const { from, to, level = 0 } of ranges) this.levels.fill(level, from[ORGANS], to[ORGANS]);
  }

  /** Paints at most so many branchements, and returns how many more may be. */
  private paintBranchements(draw: Painting, assembler: Assembler, most: number, counts: FacetCounts): number {
    const { painting } = draw;
    let remaining = most;
    for (let step = 0; step < painting.length; step++) {
      if (beginsBranchement(painting, step) && remaining-- === 0) return 0;
      // DESSINER_ENSEMBLE_FACETTE.
      this.fillQueued(assembler, this.sortGroup(draw, assembler, painting.steps[step], counts));
    }
    return remaining;
  }

  /**
   * A facet that is turned away, or whose edges its neighbours have drawn, changes no pixel and is not a step. A first
   * painting finds the facets that do.
   */
  private paintFacets(draw: Painting, assembler: Assembler, share: number, counts: FacetCounts): number {
    const { gBuffer, shapes, stride } = this;
    const length = this.sortGroup(draw, assembler, draw.painting.steps[0], counts);
    const bounds = [...this.facetStarts(length), length];
    const starts = bounds.slice(0, -1).filter((start, facet) => {
      this.assembleQueued(assembler, start, bounds[facet + 1]);
      const before = checksumUnder(shapes, gBuffer, stride);
      this.fill();
      return checksumUnder(shapes, gBuffer, stride) !== before;
    });
    gBuffer.clear(stride * shapes.height);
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
    fillShapes(this.shapes, this.stride, this.gBuffer, true);
  }

  private assembleQueued(assembler: Assembler, first: number, end: number): void {
    const { shapes, queue, levels } = this;
    shapes.count = 0;
    for (let i = first; i < end; i++) {
      // The nearness has done its work in the sort. What is left says which list the primitive is in, and where.
      const place = queue[i] & (PER_NEARNESS - 1);
      const at = place & (PER_LIST - 1);
      const copy = at & (PER_KIND - 1);
      if (place >= VEINS * PER_LIST) assembler.addVeins(copy, levels[copy]);
      else if (place >= ORGANS * PER_LIST) assembler.addOrgan(copy, levels[copy]);
      else if (place >= LINES * PER_LIST) assembler.addLine(at);
      else assembler.addFacet(place >= SHEETS * PER_LIST ? assembler.mesh.sheets : assembler.mesh.faces, at);
    }
  }

  /** Drops what cannot show from one of the order's groups, queues the rest by mean depth, and returns how many. */
  private sortGroup(draw: Painting, assembler: Assembler, step: number, counts: FacetCounts): number {
    const group = step >> 1;
    const length =
      group % GROUPS === LEAVES
        ? this.queueOrgans(draw, assembler, group)
        : this.queueFacets(draw, assembler, step, counts);
    sort(this.queue, length);
    return length;
  }

  private queueOrgans(
    { geometry: { order, organs }, painting }: Painting,
    assembler: Assembler,
    group: number,
  ): number {
    if (!organs) return 0;
    const first = startOf(order, group, ORGANS);
    const last = startOf(order, group + 1, ORGANS);
    this.queue = withRoom(this.queue, 2 * (last - first));
    let length = 0;
    for (let copy = first; copy < last; copy++) {
      const level = this.levels[copy];
      if (level === OUT_OF_VIEW) continue;
      const entry =
        painting.nearness(order.organAnchors[copy]) * PER_NEARNESS + (organs.kindOf[copy] * PER_KIND + copy);
      this.queue[length++] = entry + ORGANS * PER_LIST;
      if (assembler.hasVeins(copy, level)) this.queue[length++] = entry + VEINS * PER_LIST;
    }
    return length;
  }

  private queueFacets(
    { geometry, painting }: Painting,
    assembler: Assembler,
    step: number,
    counts: FacetCounts,
  ): number {
    const group = step >> 1;
    const isBackCone = (step & 1) === 1;
    const { order } = geometry;
    const { anchors } = order;
    const { faces, sheets, lines } = geometry.mesh;
    let length = 0;
    for (let list = FACES; list <= LINES; list++) {
      const indices = list === FACES ? faces : list === SHEETS ? sheets : lines;
      const corners = list === LINES ? 2 : 3;
      const first = startOf(order, group, list);
      const last = startOf(order, group + 1, list);
      if (length + last - first > this.queue.length) this.queue = withRoom(this.queue, length + last - first);
      const { queue } = this;
      for (let at = first; at < last; at += corners) {
        const vertex = indices[at + corners - 1];
        if (isBackCone && anchors[vertex] & COMMON) counts.common += +(list !== LINES);
        else if (list === FACES && assembler.facesAway(at)) counts.backFacing++;
        else queue[length++] = painting.nearness(anchors[vertex]) * PER_NEARNESS + (list * PER_LIST + at);
      }
    }
    return length;
  }

  /** Where each facet begins in the queue. Its triangles and its outline are all at one mean depth. */
  private facetStarts(length: number): number[] {
    const nearnessOf = (place: number) => Math.floor(this.queue[place] / PER_NEARNESS);
    return [...Array(length).keys()].filter((place) => place === 0 || nearnessOf(place) !== nearnessOf(place - 1));
  }
}

const isOneGroup = ({ geometry, painting }: Painting): boolean =>
  geometry.order.end.length === 1 && painting.length === 1;

const beginsBranchement = ({ steps }: PaintersOrder, step: number): boolean =>
  step === 0 || ((steps[step] / (2 * GROUPS)) | 0) !== ((steps[step - 1] / (2 * GROUPS)) | 0);

function countBranchements(painting: PaintersOrder): number {
  let count = 0;
  for (let step = 0; step < painting.length; step++) if (beginsBranchement(painting, step)) count++;
  return count;
}

/** Of the surfaces within the shapes' bounds. */
function checksumUnder({ count, ints }: Shapes, { surfaces }: GBuffer, stride: number): number {
  let sum = 0;
  for (let at = 0; at < SHAPE_INTS * count; at += SHAPE_INTS) {
    for (let y = ints[at + TOP]; y < ints[at + BOTTOM]; y++) {
      for (let x = ints[at + LEFT]; x < ints[at + RIGHT]; x++) sum = hash(sum, surfaces[y * stride + x]);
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
