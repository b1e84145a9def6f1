import type { Vec3 } from '../core/vector.ts';

/** The shape of an organ. It is 1 long, with its foot at the origin and its tip on +y, and it faces +z. */
export interface Template {
  /** x, y, z per vertex. */
  vertices: Float32Array;
  /** Per vertex: how many 256ths of its copy's brightness it has. All the corners of a primitive have the same. */
  shades: Uint16Array;
  /** They are seen from both sides. */
  triangles: Uint32Array;
  /** Pairs of vertices. */
  veins: Uint32Array;
}

export class TemplateBuilder {
  readonly triangles: number[] = [];
  private readonly vertices: number[] = [];
  private readonly shades: number[] = [];
  private readonly veins: number[] = [];

  vertex([x, y, z]: Vec3, shade: number): number {
    this.vertices.push(x, y, z);
    return this.shades.push(Math.round(shade)) - 1;
  }

  /** A convex one. */
  polygon(corners: Vec3[], shade: number): this {
    const [first, ...others] = corners.map((corner) => this.vertex(corner, shade));
    for (let next = 1; next < others.length; next++) this.triangles.push(first, others[next - 1], others[next]);
    return this;
  }

  line(from: Vec3, to: Vec3, shade: number): void {
    this.veins.push(this.vertex(from, shade), this.vertex(to, shade));
  }

  /** Adds a copy of a flat template, `tone` times as bright. */
  place({ vertices, shades, triangles, veins }: Template, foot: Vec3, along: Vec3, across: Vec3, tone = 1): this {
    const first = this.shades.length;
    for (let vertex = 0; vertex < shades.length; vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        this.vertices.push(foot[axis] + vertices[3 * vertex] * across[axis] + vertices[3 * vertex + 1] * along[axis]);
      }
      this.shades.push(Math.round(tone * shades[vertex]));
    }
    for (const corner of triangles) this.triangles.push(first + corner);
    for (const end of veins) this.veins.push(first + end);
    return this;
  }

  finish(): Template {
    return {
      vertices: Float32Array.from(this.vertices),
      shades: Uint16Array.from(this.shades),
      triangles: Uint32Array.from(this.triangles),
      veins: Uint32Array.from(this.veins),
    };
  }
}
