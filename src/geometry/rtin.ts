// Coarser triangulations of one square of the map, as right-triangulated irregular networks (Evans, Kirkpatrick and
// Townsend). A triangle is split at the middle of its longest side until what it leaves out is small enough.
//
//          c            Triangles are numbered as in a heap. The two halves of the square are 2 and 3, and triangle t,
//        ╱ │ ╲          which is (a, b, c), splits into 2t = (c, a, m) and 2t + 1 = (b, c, m). The smallest are the
//      a───m───b        halves of cells.
import type { Relief } from '../models/relief/relief.ts';
import { PACKED_ONE, packedX, packedZ } from './mesh.ts';
import { ambientOf, shadowBiasOf } from './paint.ts';
import type { TerrainVertices } from './terrain.ts';

/** A change of shading across a triangle counts as an error of this share of the triangle's longest side. */
const SHADING_WEIGHT = 0.25;
/** The change that even the smoothest ground is taken to have, so that no triangle grows wide on the screen. */
const LEAST_CONTRAST = 0.12;
/** A change of ambient light, out of 255, that shows as much as a change of 1 in the normal. */
const AMBIENT_CONTRAST = 64;

/** Points of the square are numbered row by row. A *corner* is 4 × a point + the one of its four cells that is meant. */
export class Rtin {
  private readonly side: number;
  private readonly relief: Relief;
  private readonly vertices: TerrainVertices;
  private readonly cellErrors: Float32Array;
  /** The number of the first triangle that is half a cell. */
  private readonly firstHalfCell: number;
  /** Three corners per triangle, each toward the triangle's inside. */
  private readonly corners: Int32Array;
  /** Per triangle: the corner, from 0 to 2, from which one of its sides runs along the square's border; or −1. */
  private readonly borderSides: Int8Array;

  /** The rest describes the square that was last measured. Per corner: its vertex of the terrain. */
  private readonly vertexAt: Int32Array;
  /** Per point: the map's cell to its south-east, or −1 beyond the map's edge. */
  private readonly cellAt: Int32Array;
  /** Per triangle: how far above or below it the full map can lie, in metres. */
  private readonly thickness: Float32Array;
  /** Per point: the error, in metres, of leaving it out. It is never less than that of a point that depends on it. */
  private readonly errors: Float32Array;
  private readonly stack = new Int32Array(64);

  /** `side` is in cells, and a power of two. `cellErrors` is the least error of redrawing each cell of the map. */
  constructor(side: number, relief: Relief, vertices: TerrainVertices, cellErrors: Float32Array) {
    const points = (side + 1) * (side + 1);
    const { corners, borderSides } = trianglesOfSquare(side);
    this.side = side;
    this.relief = relief;
    this.vertices = vertices;
    this.cellErrors = cellErrors;
    this.firstHalfCell = 2 * side * side;
    this.corners = corners;
    this.borderSides = borderSides;
    this.vertexAt = new Int32Array(4 * points);
    this.cellAt = new Int32Array(points);
    this.thickness = new Float32Array(2 * this.firstHalfCell);
    this.errors = new Float32Array(points);
  }

  /** Moves to the square whose north-west cell is given. */
  measure(column: number, row: number): void {
    const { errors } = this;
    this.load(column, row);
    // The centre always stays, so that no triangle has two sides on the border.
    errors.fill(0)[errors.length >> 1] = Infinity;
    this.measureHalfCells();
    this.measureSplits();
  }

  /** About how many triangles the square has within a tolerance. */
  countTriangles(tolerance: number): number {
    const { errors, side } = this;
    let points = 0;
    for (let point = 0; point < errors.length; point++) points += +(errors[point] > tolerance);
    return 2 * points + 4 * side;
  }

  /** Writes the vertices of the triangles that keep within a tolerance, in metres. Returns how many it wrote. */
  triangulate(tolerance: number, out: Uint32Array): number {
    const { corners, errors, vertexAt, stack, firstHalfCell } = this;
    const { fanOf } = this.vertices;
    let length = 0;
    stack[0] = 3;
    stack[1] = 2;
    for (let waiting = 2; waiting > 0; ) {
      const t = stack[--waiting];
      const a = corners[3 * t];
      const b = corners[3 * t + 1];
      const c = corners[3 * t + 2];
      const ends = (a >> 2) + (b >> 2);
      if (t < firstHalfCell && errors[ends >> 1] > tolerance) {
        stack[waiting++] = 2 * t + 1;
        stack[waiting++] = 2 * t;
        continue;
      }
      const opposite = ends - (c >> 2);
      if (t >= firstHalfCell && errors[opposite] > tolerance) {
        // Both halves of the cell are there, so it is cut along the map's own diagonal.
        const cell = this.cellOf(c);
        if (cell < 0) continue;
        const facet = 6 * cell + (opposite > c >> 2 ? 0 : 3);
        for (let e = facet; e < facet + 3; e++) out[length++] = fanOf[e];
      } else if (this.borderSides[t] >= 0) {
        length = this.fanToBorder(t, out, length);
      } else {
        out[length++] = vertexAt[a];
        out[length++] = vertexAt[b];
        out[length++] = vertexAt[c];
      }
    }
    return length;
  }

  /** Cuts a triangle into a fan that meets every point of the border. Squares so fit together whatever their tolerances. */
  private fanToBorder(t: number, out: Uint32Array, start: number): number {
    const { corners, vertexAt, side } = this;
    const first = this.borderSides[t];
    const from = corners[3 * t + first];
    const to = corners[3 * t + ((first + 1) % 3)];
    const apex = vertexAt[corners[3 * t + ((first + 2) % 3)]];
    const span = (to >> 2) - (from >> 2);
    const step = Math.sign(span) * (Math.abs(span) > side ? side + 1 : 1);
    let length = start;
    for (let gone = 0; gone !== span; gone += step) {
      out[length++] = vertexAt[from + 4 * gone];
      out[length++] = vertexAt[to - 4 * (span - gone - step)];
      out[length++] = apex;
    }
    return length;
  }

  private load(column: number, row: number): void {
    const { side, cellAt, vertexAt } = this;
    const { columns, rows, triangles } = this.relief;
    const { fanOf } = this.vertices;
    cellAt.fill(-1);
    for (let y = 0; y < side && row + y < rows; y++) {
      for (let x = 0; x < side && column + x < columns; x++) {
        const point = y * (side + 1) + x;
        const cell = (row + y) * columns + column + x;
        cellAt[point] = cell;
        for (let e = 6 * cell; e < 6 * cell + 6; e++) {
          const step = triangles[e] - (cell + row + y);
          const south = +(step > columns);
          const east = step - south * (columns + 1);
          vertexAt[4 * (point + south * (side + 1) + east) + 2 * south + east] = fanOf[e];
        }
      }
    }
  }

  private cellOf(corner: number): number {
    return this.cellAt[(corner >> 2) - ((corner >> 1) & 1) * (this.side + 1) - (corner & 1)];
  }

  /** A cell that the map cuts along its other diagonal is off by the gap between the two. */
  private measureHalfCells(): void {
    const { side, corners, thickness, cellErrors, firstHalfCell } = this;
    const { triangles } = this.relief;
    const { positions, fanOf } = this.vertices;
    for (let t = firstHalfCell; t < 2 * firstHalfCell; t++) {
      const cell = this.cellOf(corners[3 * t + 2]);
      if (cell < 0) {
        thickness[t] = Infinity;
        continue;
      }
      const e = 6 * cell;
      const isFalling = Math.abs(corners[3 * t] - corners[3 * t + 1]) > 4 * (side + 1);
      const isSameCut = isFalling === triangles[e] < triangles[e + 2];
      const gap = isSameCut ? 0 : gapAbove(positions, fanOf[e], fanOf[e + 2], fanOf[e + 1], fanOf[e + 4], fanOf[e + 1]);
      thickness[t] = Math.max(gap, cellErrors[cell]);
    }
  }

  /** From the smallest triangles up. A triangle is as thick as its thicker half, plus the height of its split. */
  private measureSplits(): void {
    const { corners, vertexAt, thickness, errors, firstHalfCell } = this;
    const { positions } = this.vertices;
    for (let t = firstHalfCell - 1; t >= 2; t--) {
      const middle = corners[6 * t + 2] >> 2;
      let error = Math.max(thickness[2 * t], thickness[2 * t + 1]);
      thickness[t] = error;
      if (error < Infinity) {
        const a = vertexAt[corners[3 * t]];
        const b = vertexAt[corners[3 * t + 1]];
        const c = vertexAt[corners[3 * t + 2]];
        const m = vertexAt[corners[6 * t + 2]];
        const otherM = vertexAt[corners[6 * t + 5]];
        thickness[t] += gapAbove(positions, a, b, a, c, m);
        const contrast = Math.max(this.contrast(a, b, m), otherM === m ? 0 : this.contrast(a, b, otherM));
        const x = positions[3 * a] - positions[3 * b];
        const z = positions[3 * a + 2] - positions[3 * b + 2];
        // A fan to the border can be as far from the triangle on one side as the map is on the other.
        const gap = this.borderSides[t] >= 0 ? 2 * thickness[t] : thickness[t];
        error = Math.max(gap, SHADING_WEIGHT * contrast * Math.sqrt(x * x + z * z));
      }
      if (2 * t < firstHalfCell) {
        error = Math.max(error, errors[corners[12 * t + 2] >> 2], errors[corners[12 * t + 8] >> 2]);
      }
      if (error > errors[middle]) errors[middle] = error;
    }
  }

  /** How much a vertex differs from the mean of two others in what light and strata read. About 1 at the most. */
  private contrast(a: number, b: number, middle: number): number {
    const { normals, paints } = this.vertices;
    const x = packedX(normals[a]) + packedX(normals[b]) - 2 * packedX(normals[middle]);
    const z = packedZ(normals[a]) + packedZ(normals[b]) - 2 * packedZ(normals[middle]);
    const wooded = shadowBiasOf(paints[a]) + shadowBiasOf(paints[b]) - 2 * shadowBiasOf(paints[middle]);
    const ambient = ambientOf(paints[a]) + ambientOf(paints[b]) - 2 * ambientOf(paints[middle]);
    return Math.max(
      Math.sqrt(x * x + z * z) / (2 * PACKED_ONE),
      Math.abs(wooded) / (2 * 255),
      Math.abs(ambient) / (2 * AMBIENT_CONTRAST),
      LEAST_CONTRAST,
    );
  }
}

/** The corners and the border sides of every triangle of a square. */
function trianglesOfSquare(side: number): { corners: Int32Array; borderSides: Int8Array } {
  const count = 4 * side * side;
  const corners = new Int32Array(3 * count);
  const borderSides = new Int8Array(count).fill(-1);
  const isOnBorder = (from: number, to: number) => from === to && from % side === 0;
  const cornerAt = (x: number, y: number, sumX: number, sumY: number) =>
    4 * (y * (side + 1) + x) + 2 * +(sumY < 3 * y) + +(sumX < 3 * x);
  const add = (t: number, ax: number, ay: number, bx: number, by: number, cx: number, cy: number): void => {
    corners[3 * t] = cornerAt(ax, ay, ax + bx + cx, ay + by + cy);
    corners[3 * t + 1] = cornerAt(bx, by, ax + bx + cx, ay + by + cy);
    corners[3 * t + 2] = cornerAt(cx, cy, ax + bx + cx, ay + by + cy);
    if (isOnBorder(ax, bx) || isOnBorder(ay, by)) borderSides[t] = 0;
    if (isOnBorder(bx, cx) || isOnBorder(by, cy)) borderSides[t] = 1;
    if (isOnBorder(cx, ax) || isOnBorder(cy, ay)) borderSides[t] = 2;
    if (2 * t >= count) return;
    add(2 * t, cx, cy, ax, ay, (ax + bx) >> 1, (ay + by) >> 1);
    add(2 * t + 1, bx, by, cx, cy, (ax + bx) >> 1, (ay + by) >> 1);
  };
  add(2, side, side, 0, 0, 0, side);
  add(3, 0, 0, side, side, side, 0);
  return { corners, borderSides };
}

/** How far a vertex is above or below the plane that holds the edge pq and is parallel to the edge rs. */
function gapAbove(positions: Float32Array, p: number, q: number, r: number, s: number, vertex: number): number {
  const x0 = positions[3 * p];
  const y0 = positions[3 * p + 1];
  const z0 = positions[3 * p + 2];
  const x1 = positions[3 * q] - x0;
  const y1 = positions[3 * q + 1] - y0;
  const z1 = positions[3 * q + 2] - z0;
  const x2 = positions[3 * s] - positions[3 * r];
  const y2 = positions[3 * s + 1] - positions[3 * r + 1];
  const z2 = positions[3 * s + 2] - positions[3 * r + 2];
  const tilt =
    (y1 * z2 - z1 * y2) * (positions[3 * vertex] - x0) + (x1 * y2 - y1 * x2) * (positions[3 * vertex + 2] - z0);
  return Math.abs(positions[3 * vertex + 1] - y0 + tilt / (z1 * x2 - x1 * z2));
}
