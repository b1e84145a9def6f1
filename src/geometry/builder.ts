import { trimmed, withRoom } from '../core/buffers.ts';
import { hypot, mix } from '../core/elementary.ts';
import { requireAtMost } from '../core/input-error.ts';
import { type Vec3, write } from '../core/vector.ts';
import type { BranchOrder } from './branch-order.ts';
import { GROUPS } from './branch-order.ts';
import { FACES, LINES, LISTS, ORGANS, SHEETS, VERTICES } from './lists.ts';
import { type Mesh, pack } from './mesh.ts';

export const MAX_VERTICES = 16_000_000;

export const requireFewVertices = (count: number): void =>
  requireAtMost(MAX_VERTICES, count, 'vertices', 'Use less detail, a smaller display or a smaller tree.');

/** A list of vertex numbers that grows as needed. */
class IndexList {
  values = new Uint32Array(1024);
  length = 0;

  /** Adds `count` entries for the caller to fill in, and returns the place of the first. */
  allocate(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.values.length) this.values = withRoom(this.values, this.length);
    return first;
  }

  line(a: number, b: number): void {
    const at = this.allocate(2);
    this.values[at] = a;
    this.values[at + 1] = b;
  }

  triangle(a: number, b: number, c: number): void {
    const at = this.allocate(3);
    const { values } = this;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
  }

  /** Adds a list whose vertices are counted from `firstVertex`. */
  append(list: Uint32Array, firstVertex: number): void {
    const at = this.allocate(list.length);
    const { values } = this;
    for (let i = 0; i < list.length; i++) values[at + i] = firstVertex + list[i];
  }

  /** Two triangles that both end on `d`, and so take its paint. */
  quad(a: number, b: number, c: number, d: number): void {
    const at = this.allocate(6);
    const { values } = this;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = d;
    values[at + 3] = b;
    values[at + 4] = c;
    values[at + 5] = d;
  }

  finish(): Uint32Array {
    return trimmed(this.values, this.length);
  }
}

/** Collects a mesh group by group. Groups are opened in ascending order; those passed over stay empty. */
export class MeshBuilder {
  positions = new Float32Array(3 * 1024);
  paints = new Int32Array(1024);
  normals = new Int32Array(1024);
  anchors = new Int32Array(1024);
  bones = new Int32Array(1024);
  vertexCount = 0;
  /** The bone of the vertices that are added next. */
  bone = 0;
  organAnchors = new Int32Array(0);
  organCount = 0;
  /** The vertices announced to `expect`. */
  expected = 0;
  included = 0;
  readonly faces = new IndexList();
  readonly sheets = new IndexList();
  readonly lines = new IndexList();
  readonly separations: Float32Array;

  private readonly end: Int32Array;
  private readonly starts: Uint32Array;
  /** Around each branchement's own groups, until `finishOrder`. An empty one has a negative radius. */
  private readonly spheres: Float32Array;
  private groupCount = 0;
  /** The open group's centre, and the inverse of its radius. */
  private readonly sphere = new Float64Array(4);

  /** `end` is the hierarchy of branchements, as in `BranchOrder`. */
  constructor(end: Int32Array = Int32Array.of(1)) {
    this.end = end;
    this.separations = new Float32Array(3 * end.length);
    this.starts = new Uint32Array(LISTS * (GROUPS * end.length + 1));
    this.spheres = new Float32Array(4 * end.length).fill(-1);
  }

  /** Opens a group, all of which must lie within the given sphere. */
  openGroup(group: number, centre: Vec3, radius: number): void {
    this.startGroupsUpTo(group);
    write(this.sphere, 0, centre);
    this.sphere[3] = radius > 0 ? 1 / radius : 0;
    enclose(this.spheres, Math.floor(group / GROUPS), centre[0], centre[1], centre[2], radius);
  }

  /** The anchor of a facet of the open group, from the mean of its corners. */
  anchor(x: number, y: number, z: number): number {
    const { sphere } = this;
    return pack((x - sphere[0]) * sphere[3], (y - sphere[1]) * sphere[3], (z - sphere[2]) * sphere[3]);
  }

  /** Adds `count` vertices for the caller to fill in, and returns the number of the first. */
  allocate(count: number): number {
    const first = this.vertexCount;
    this.vertexCount += count;
    if (this.vertexCount > this.paints.length) this.reserve(this.vertexCount);
    return first;
  }

  /** Makes room ahead of time for about this many more vertices, and entries of a list. It saves growing by steps. */
  expect(vertices: number, list: IndexList, entries: number): void {
    list.values = withRoom(list.values, entries);
    this.expected += vertices;
    this.reserve(this.expected);
  }

  private reserve(count: number): void {
    requireFewVertices(count);
    this.paints = withRoom(this.paints, count);
    this.normals = withRoom(this.normals, count);
    this.anchors = withRoom(this.anchors, count);
    this.bones = withRoom(this.bones, count);
    this.positions = withRoom(this.positions, 3 * this.paints.length);
  }

  vertex(position: Vec3, paint: number, normal: number, anchor: number): number {
    const vertex = this.allocate(1);
    write(this.positions, vertex, position);
    this.dress(vertex, paint, normal, anchor);
    this.bones[vertex] = this.bone;
    return vertex;
  }

  /** Sets what the primitives that end on a vertex take from it. */
  dress(vertex: number, paint: number, normal: number, anchor: number): void {
    this.paints[vertex] = paint;
    this.normals[vertex] = normal;
    this.anchors[vertex] = anchor;
  }

  /** A line with two vertices of its own, of which the second may hang on another bone. */
  segment(from: Vec3, to: Vec3, paint: number, normal: number, anchor: number, endBone = this.bone): void {
    const start = this.vertex(from, paint, normal, anchor);
    this.bone = endBone;
    this.lines.line(start, this.vertex(to, paint, normal, anchor));
  }

  /** Gives the next copy of an organ its place in the open group, and returns the copy's number. */
  organ(anchor: number): number {
    this.organAnchors = withRoom(this.organAnchors, this.organCount + 1);
    this.organAnchors[this.organCount] = anchor;
    return this.organCount++;
  }

  finish(linePull = 1.5): Mesh {
    return {
      positions: trimmed(this.positions, 3 * this.vertexCount),
      paints: trimmed(this.paints, this.vertexCount),
      normals: trimmed(this.normals, this.vertexCount),
      faces: this.faces.finish(),
      sheets: this.sheets.finish(),
      lines: this.lines.finish(),
      linePull,
    };
  }

  finishBones(): Int32Array {
    return trimmed(this.bones, this.vertexCount);
  }

  /** For a mesh that was collected in groups. */
  finishOrder(): BranchOrder {
    this.startGroupsUpTo(GROUPS * this.end.length);
    this.encloseSubtrees();
    const { starts, end, separations, spheres, included } = this;
    const [anchors, organAnchors] = [
      trimmed(this.anchors, this.vertexCount),
      trimmed(this.organAnchors, this.organCount),
    ];
    return { starts, end, separations, spheres, anchors, organAnchors, included };
  }

  private startGroupsUpTo(group: number): void {
    for (; this.groupCount <= group; this.groupCount++) {
      const at = LISTS * this.groupCount;
      this.starts[at + VERTICES] = this.vertexCount;
      this.starts[at + FACES] = this.faces.length;
      this.starts[at + SHEETS] = this.sheets.length;
      this.starts[at + LINES] = this.lines.length;
      this.starts[at + ORGANS] = this.organCount;
    }
  }

  private encloseSubtrees(): void {
    const { spheres, end } = this;
    for (let branchement = end.length - 1; branchement >= 0; branchement--) {
      for (let daughter = branchement + 1; daughter < end[branchement]; daughter = end[daughter]) {
        const at = 4 * daughter;
        enclose(spheres, branchement, spheres[at], spheres[at + 1], spheres[at + 2], spheres[at + 3]);
      }
    }
  }
}

/** Grows one of the spheres just enough to hold another. */
function enclose(spheres: Float32Array, which: number, x: number, y: number, z: number, radius: number): void {
  const at = 4 * which;
  const own = spheres[at + 3];
  const distance = hypot(x - spheres[at], y - spheres[at + 1], z - spheres[at + 2]);
  if (radius < 0 || distance + radius <= own) return;
  const grown = own < 0 ? radius : Math.max(radius, (distance + radius + own) / 2);
  const share = grown === radius ? 1 : (grown - own) / distance;
  spheres[at] = mix(spheres[at], x, share);
  spheres[at + 1] = mix(spheres[at + 1], y, share);
  spheres[at + 2] = mix(spheres[at + 2], z, share);
  spheres[at + 3] = grown;
}
