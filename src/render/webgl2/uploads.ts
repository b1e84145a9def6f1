import type { Part } from '../../core/parts.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { MeshBuffers } from './mesh-buffers.ts';
import { OrganBuffers } from './organ-buffers.ts';
import type { ProvokingVertex } from './provoking-vertex.ts';
import { Table, type TableData, type TableFormat } from './table.ts';

interface Upload {
  dispose(): void;
}

/** The parts of a world on the GPU. Each goes up once, when first drawn, and stays for as long as it is worth keeping. */
export class Uploads {
  private readonly gl: WebGL2RenderingContext;
  private readonly provoking: ProvokingVertex;
  /** By part, then by what was made of it. */
  private readonly parts = new Map<string, Map<string, Upload>>();

  constructor(gl: WebGL2RenderingContext, provoking: ProvokingVertex) {
    this.gl = gl;
    this.provoking = provoking;
  }

  mesh(geometry: Part<Geometry>): MeshBuffers {
    return this.upload(geometry, 'mesh', () => new MeshBuffers(this.gl, geometry, this.provoking));
  }

  /** One for each kind that the geometry's organs use. */
  organs(geometry: Part<Geometry>): OrganBuffers[] {
    const { organs, order } = geometry;
    return (organs?.uses ?? []).flatMap((count, kind) =>
      organs && count > 0
        ? this.upload(geometry, `organs ${kind}`, () => new OrganBuffers(this.gl, organs, kind, order))
        : [],
    );
  }

  /** One of a part's arrays. */
  table<Name extends string>(part: Part<Record<Name, TableData>>, name: Name, format: TableFormat): WebGLTexture {
    return this.tableFrom(part, name, part[name], format);
  }

  /** Data that follows from a part. */
  tableFrom(part: Part, name: string, data: TableData, format: TableFormat): WebGLTexture {
    return this.upload(part, name, () => new Table(this.gl, format, data)).texture;
  }

  keepOnly(ids: Set<string>): void {
    for (const [id, uploads] of this.parts) {
      if (ids.has(id)) continue;
      for (const upload of uploads.values()) upload.dispose();
      this.parts.delete(id);
    }
  }

  private upload<T extends Upload>({ id }: Part, name: string, make: () => T): T {
    const uploads = this.parts.get(id) ?? new Map<string, Upload>();
    this.parts.set(id, uploads);
    if (!uploads.has(name)) uploads.set(name, make());
    return uploads.get(name) as T;
  }
}
