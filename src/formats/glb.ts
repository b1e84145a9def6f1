import { Document, type GLTF, type TypedArray, WebIO } from '@gltf-transform/core';
import type { Bytes } from './bytes.ts';

/** Coloured triangles in metres, Y up, anticlockwise from outside: what a game engine takes as it is. */
export interface ColouredMesh {
  name: string;
  /** x, y, z per vertex. */
  positions: Float32Array;
  /** Unit vectors. */
  normals: Float32Array;
  /** Red, green and blue per vertex, in linear light from 0 to 1, as glTF and three.js expect. */
  colours: Float32Array;
  /** Three vertices per triangle. */
  indices: Uint32Array;
  doubleSided: boolean;
}

export interface Model {
  name: string;
  parts: ColouredMesh[];
  /** x, y, z and a scale for each copy. Absent, there is one, at the origin. */
  placements?: ArrayLike<number>;
  /** A quaternion for each copy, as x, y, z, w. Absent, none is turned or leans. */
  rotations?: ArrayLike<number>;
}

/** A binary glTF with one mesh for each model and one matt material for each part. It needs no extension. */
export function encodeGlb(models: Model[]): Promise<Bytes> {
  const gltf = new Document();
  gltf.createBuffer();
  for (const { name, parts } of models) {
    const mesh = gltf.createMesh(name);
    for (const part of parts) mesh.addPrimitive(primitiveOf(gltf, part));
  }
  gltf.getRoot().getAsset().generator = 'Ramure';
  // The nodes go straight into the JSON: a forest's would take longer to pass through the library's graph than to grow.
  const nodes = models.flatMap(nodesOf);
  const writer = new (class extends WebIO {
    override async writeJSON(...request: Parameters<WebIO['writeJSON']>) {
      const { json, resources } = await super.writeJSON(...request);
      return { json: { ...json, nodes, scenes: [{ nodes: [...nodes.keys()] }], scene: 0 }, resources };
    }
  })();
  return writer.writeBinary(gltf);
}

function nodesOf({ name, placements, rotations }: Model, mesh: number): GLTF.INode[] {
  if (!placements) return [{ name, mesh }];
  return Array.from({ length: placements.length / 4 }, (_, copy) => {
    const [x, y, z, scale] = [0, 1, 2, 3].map((field) => shortened(placements[4 * copy + field]));
    const rotation = rotations && [0, 1, 2, 3].map((field) => rotations[4 * copy + field]);
    const isTurned = rotation && rotation[3] !== 1;
    return { name, mesh, translation: [x, y, z], ...(isTurned && { rotation }), scale: [scale, scale, scale] };
  });
}

/** Further digits are a 32-bit number's noise, and would be most of a forest's text. */
const shortened = (value: number): number => Math.round(value * 1e4) / 1e4;

function primitiveOf(gltf: Document, { name, positions, normals, colours, indices, doubleSided }: ColouredMesh) {
  const [buffer] = gltf.getRoot().listBuffers();
  const accessor = (type: 'SCALAR' | 'VEC3', array: Float32Array | Uint32Array | Uint16Array) =>
    gltf
      .createAccessor('', buffer)
      .setType(type)
      .setArray(array as TypedArray);
  // 65,535 itself is reserved for restarting a strip.
  const isSmall = positions.length / 3 < 0xffff;
  return gltf
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('NORMAL', accessor('VEC3', normals))
    .setAttribute('COLOR_0', accessor('VEC3', colours))
    .setIndices(accessor('SCALAR', isSmall ? new Uint16Array(indices) : indices))
    .setMaterial(gltf.createMaterial(name).setMetallicFactor(0).setDoubleSided(doubleSided));
}
