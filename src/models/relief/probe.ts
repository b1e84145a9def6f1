import { clamp, hypot } from '../../core/elementary.ts';
import type { Vec3 } from '../../core/vector.ts';
import type { PlanarMap } from './relief.ts';
import { turn } from './turn.ts';

/** Enough to cross a map whose cells are stretched. This only stops a walk that rounding sends to and fro. */
const LONGEST_WALK = 512;

/** A point on a map's facets, moved about without allocating. */
export class Probe {
  facet = 0;
  /** The facet's vertices, and the point's barycentric weights on them. */
  readonly corners = new Uint32Array(3);
  readonly weights = new Float64Array(3);
  private readonly map: PlanarMap;

  constructor(map: PlanarMap) {
    this.map = map;
  }

  /** Goes to (x, z), or to the nearest point of the border if that is off the map. */
  moveTo(x: number, z: number): this {
    const { columns, rows, width, depth, position, triangles, halfedges } = this.map;
    const { corners, weights } = this;
    const onX = clamp(x, -width / 2, width / 2);
    const onZ = clamp(z, -depth / 2, depth / 2);
    const column = Math.min(((onX / width + 0.5) * columns) | 0, columns - 1);
    const row = Math.min(((onZ / depth + 0.5) * rows) | 0, rows - 1);
    let facet = 2 * (row * columns + column);
    for (let steps = 0; ; steps++) {
      const e = 3 * facet;
      const a = triangles[e];
      const b = triangles[e + 1];
      const c = triangles[e + 2];
      const onA = turn(position, onX, onZ, b, c);
      const onB = turn(position, onX, onZ, c, a);
      const onC = turn(position, onX, onZ, a, b);
      let beyond = onC < 0 ? halfedges[e] : -1;
      if (beyond < 0 && onA < 0) beyond = halfedges[e + 1];
      if (beyond < 0 && onB < 0) beyond = halfedges[e + 2];
      if (beyond >= 0 && steps < LONGEST_WALK) {
        facet = (beyond / 3) | 0;
        continue;
      }
      const share = 1 / (onA + onB + onC);
      this.facet = facet;
      corners[0] = a;
      corners[1] = b;
      corners[2] = c;
      weights[0] = onA * share;
      weights[1] = onB * share;
      weights[2] = onC * share;
      return this;
    }
  }

  /** Interpolates a value per vertex. */
  read(values: Float32Array): number {
    const { corners, weights } = this;
    return weights[0] * values[corners[0]] + weights[1] * values[corners[1]] + weights[2] * values[corners[2]];
  }

  /** Negative under the sea or the plain. */
  get altitude(): number {
    const { corners, weights } = this;
    const { position } = this.map;
    let sum = 0;
    for (let i = 0; i < 3; i++) sum += weights[i] * position[3 * corners[i] + 1];
    return sum;
  }

  /** The level of the lake that the facet reaches into, or 0. */
  get lakeLevel(): number {
    const { corners } = this;
    const { flood } = this.map;
    return flood ? Math.max(flood[corners[0]], flood[corners[1]], flood[corners[2]]) : 0;
  }

  get isInLake(): boolean {
    return this.lakeLevel > Math.max(this.altitude, 0);
  }

  /** The facet's rise over run, in its steepest direction. */
  get slope(): number {
    return hypot(this.riseToward(0), this.riseToward(2));
  }

  get normal(): Vec3 {
    const [east, south] = [this.riseToward(0), this.riseToward(2)];
    const length = hypot(east, 1, south);
    return [-east / length, 1 / length, -south / length];
  }

  /** The altitude of what one would stand on at (x, z): the relief, or else a lake, the sea or the plain. */
  altitudeAt(x: number, z: number): number {
    const onMap = 2 * Math.abs(x) <= this.map.width && 2 * Math.abs(z) <= this.map.depth;
    return onMap ? Math.max(this.moveTo(x, z).altitude, this.lakeLevel) : 0;
  }

  /** Along x (0) or z (2). */
  private riseToward(axis: number): number {
    const { position } = this.map;
    const a = 3 * this.corners[0];
    const b = 3 * this.corners[1];
    const c = 3 * this.corners[2];
    const other = 2 - axis;
    const riseB = position[b + 1] - position[a + 1];
    const riseC = position[c + 1] - position[a + 1];
    const rise =
      riseC * (position[b + other] - position[a + other]) - riseB * (position[c + other] - position[a + other]);
    return ((1 - axis) * rise) / turn(position, position[a], position[a + 2], this.corners[1], this.corners[2]);
  }
}
