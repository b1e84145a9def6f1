import type { Vec3 } from '../../../core/vector.ts';
import type { ColouredMesh } from '../../../formats/glb.ts';
import { SWAY_WORDS, type Sway } from './sway.ts';

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  colour: Vec3;
  uv: [u: number, v: number];
  /** All the vertices of a part have these, or none does. */
  tangent?: Vec3;
  sway?: Sway;
}

export class PartBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colours: number[] = [];
  private readonly uvs: number[] = [];
  private readonly tangents: number[] = [];
  private readonly wind = Array.from({ length: SWAY_WORDS / 2 }, (): number[] => []);
  private readonly indices: number[] = [];

  vertex({ position, normal, colour, uv, tangent, sway }: Vertex): number {
    this.positions.push(position[0], position[1], position[2]);
    this.normals.push(normal[0], normal[1], normal[2]);
    this.colours.push(colour[0], colour[1], colour[2]);
    if (tangent) this.tangents.push(tangent[0], tangent[1], tangent[2], 1);
    if (sway) for (const [set, words] of this.wind.entries()) words.push(sway[2 * set], sway[2 * set + 1]);
    return this.uvs.push(uv[0], uv[1]) / 2 - 1;
  }

  /** A convex one, anticlockwise. */
  polygon(...corners: number[]): void {
    for (let next = 2; next < corners.length; next++) this.indices.push(corners[0], corners[next - 1], corners[next]);
  }

  finish(name: string, doubleSided: boolean): ColouredMesh {
    return {
      name,
      positions: new Float32Array(this.positions),
      normals: new Float32Array(this.normals),
      colours: new Float32Array(this.colours),
      indices: new Uint32Array(this.indices),
      doubleSided,
      uvs: new Float32Array(this.uvs),
      ...(this.tangents.length > 0 && { tangents: new Float32Array(this.tangents) }),
      ...(this.wind[0].length > 0 && { wind: this.wind.map((words) => new Float32Array(words)) }),
    };
  }
}
