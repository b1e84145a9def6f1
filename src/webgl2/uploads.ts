import type { Mesh } from '../mesh/mesh.ts';
import type { World } from '../world/world.ts';
import { MeshBuffers } from './mesh-buffers.ts';
import type { ProvokingVertex } from './provoking-vertex.ts';
import { Table, type TableData, type TableFormat } from './table.ts';

/** The world's meshes and tables on the GPU. Each goes up once, when first drawn, and stays while the world has it. */
export class Uploads {
  private readonly gl: WebGL2RenderingContext;
  private readonly provoking: ProvokingVertex;
  private readonly meshes = new Map<Mesh, MeshBuffers>();
  private readonly tables = new Map<TableData, Table>();

  constructor(gl: WebGL2RenderingContext, provoking: ProvokingVertex) {
    this.gl = gl;
    this.provoking = provoking;
  }

  mesh(mesh: Mesh): MeshBuffers {
    const buffers = this.meshes.get(mesh) ?? new MeshBuffers(this.gl, mesh, this.provoking);
    this.meshes.set(mesh, buffers);
    return buffers;
  }

  table(data: TableData, format: TableFormat): WebGLTexture {
    const known = this.tables.get(data);
    if (known) return known.texture;
    const table = new Table(this.gl, format);
    this.tables.set(data, table);
    return table.fill(data);
  }

  /** Frees all that is not part of this world; without one, everything. */
  keepOnly(world?: World): void {
    const kept = new Set(world ? partsOf(world) : []);
    for (const uploads of [this.meshes, this.tables] as Map<unknown, { dispose(): void }>[]) {
      for (const [part, upload] of uploads) {
        if (kept.has(part)) continue;
        upload.dispose();
        uploads.delete(part);
      }
    }
  }
}

function partsOf({ mesh, casters, land, forest, treeImages, noise, shading }: World): unknown[] {
  const treeMeshes = forest?.models.flatMap((model) => model.meshes.map((level) => level.mesh)) ?? [];
  const tables = [
    land?.strata.table,
    forest?.trees,
    treeImages?.atlas,
    treeImages?.images,
    noise,
    shading.table,
    shading.ideal,
  ];
  return [mesh, casters, land?.mesh, ...treeMeshes, ...tables];
}
