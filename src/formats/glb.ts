import { type Accessor, Document, type GLTF, TextureInfo, type TypedArray, WebIO } from '@gltf-transform/core';
import type { Bytes } from './bytes.ts';

/** Coloured triangles in metres, Y up, anticlockwise from outside: what a game engine takes as it is. */
export interface ColouredMesh {
  name: string;
  /** x, y, z per vertex. */
  positions: Float32Array;
  /** Unit vectors. */
  normals: Float32Array;
  /** Red, green and blue per vertex, in linear light from 0 to 1, as glTF and three.js expect. They multiply a texture. */
  colours: Float32Array;
  /** Three vertices per triangle. */
  indices: Uint32Array;
  doubleSided: boolean;
  /** u, v per vertex, from a texture's top left corner. */
  uvs?: Float32Array;
  texture?: Texture;
  normalMap?: Texture;
  /** Whether texels are meant to show as squares. */
  isPixelated?: boolean;
  /** x, y, z and the handedness per vertex. */
  tangents?: Float32Array;
  /** The UV sets that follow the first: see docs/games.md. */
  wind?: Float32Array[];
}

export interface Texture {
  png: Bytes;
  /** The alpha under which nothing is drawn. A texture that has one is a cut-out, and any other tiles. */
  cutoff?: number;
}

export interface Model {
  name: string;
  parts: ColouredMesh[];
  /** x, y, z and a scale for each copy. Absent, there is one, at the origin. */
  placements?: ArrayLike<number>;
  /** A quaternion for each copy, as x, y, z, w. Absent, none is turned or leans. */
  rotations?: ArrayLike<number>;
}

const INSTANCING = 'EXT_mesh_gpu_instancing';

/**
 * A binary glTF with one mesh for each model, and matt materials. The copies of models are grouped under a node named
 * "forest". It needs no extension, unless they are `instanced`.
 */
export function encodeGlb(models: Model[], instanced = false): Promise<Bytes> {
  const gltf = new Document();
  gltf.createBuffer();
  const materialOf = materialsIn(gltf);
  for (const model of models) {
    const mesh = gltf.createMesh(model.name);
    for (const part of model.parts) mesh.addPrimitive(primitiveOf(gltf, part).setMaterial(materialOf(part)));
    if (instanced) addInstances(gltf, model);
  }
  gltf.getRoot().getAsset().generator = 'Ramure';
  // The nodes go straight into the JSON: a forest's would take longer to pass through the library's graph than to grow.
  const writer = new (class extends WebIO {
    override async writeJSON(...request: Parameters<WebIO['writeJSON']>) {
      const { json, resources } = await super.writeJSON(...request);
      return { json: { ...json, ...sceneOf(models, instanced ? json.accessors : undefined) }, resources };
    }
  })();
  return writer.writeBinary(gltf);
}

/** With `accessors`, each model's copies are one node, which reads those that `addInstances` made. */
function sceneOf(models: Model[], accessors?: GLTF.IAccessor[]): Partial<GLTF.IGLTF> {
  const nodes: GLTF.INode[] = [];
  const add = (node: GLTF.INode) => nodes.push(node) - 1;
  const [roots, stands]: number[][] = [[], []];
  for (const [mesh, model] of models.entries()) {
    const { name, placements } = model;
    if (!placements) roots.push(add({ name, mesh }));
    else if (!accessors) stands.push(add({ name, children: copiesOf(model, mesh).map(add) }));
    else {
      const named = (key: string) => [key, accessors.findIndex((accessor) => accessor.name === `${name} ${key}`)];
      const attributes = Object.fromEntries(
        ['TRANSLATION', 'ROTATION', 'SCALE'].map(named).filter(([, at]) => at !== -1),
      );
      stands.push(add({ name, mesh, extensions: { [INSTANCING]: { attributes } } }));
    }
  }
  if (stands.length > 0) roots.push(add({ name: 'forest', children: stands }));
  const extensions = accessors &&
    stands.length > 0 && { extensionsUsed: [INSTANCING], extensionsRequired: [INSTANCING] };
  return { nodes, scenes: [{ nodes: roots }], scene: 0, ...extensions };
}

function copiesOf({ name, placements = [], rotations }: Model, mesh: number): GLTF.INode[] {
  return Array.from({ length: placements.length / 4 }, (_, copy) => {
    const [x, y, z, scale] = [0, 1, 2, 3].map((field) => shortened(placements[4 * copy + field], 1e4));
    const rotation = rotations && [0, 1, 2, 3].map((field) => shortened(rotations[4 * copy + field], 1e7));
    const isTurned = rotation && rotation[3] !== 1;
    const own = `${name}-${copy + 1}`;
    return { name: own, mesh, translation: [x, y, z], ...(isTurned && { rotation }), scale: [scale, scale, scale] };
  });
}

/** Further digits are a 32-bit number's noise, and would be most of a forest's text. */
const shortened = (value: number, steps: number): number => Math.round(value * steps) / steps;

function addInstances(gltf: Document, { name, placements, rotations }: Model): void {
  if (!placements) return;
  const triples = (fieldOf: (axis: number) => number) =>
    Float32Array.from(
      { length: 0.75 * placements.length },
      (_, at) => placements[4 * Math.floor(at / 3) + fieldOf(at % 3)],
    );
  accessorOf(
    gltf,
    'VEC3',
    triples((axis) => axis),
  ).setName(`${name} TRANSLATION`);
  accessorOf(
    gltf,
    'VEC3',
    triples(() => 3),
  ).setName(`${name} SCALE`);
  if (rotations) accessorOf(gltf, 'VEC4', Float32Array.from(rotations)).setName(`${name} ROTATION`);
}

const accessorOf = (
  gltf: Document,
  type: GLTF.AccessorType,
  array: Float32Array | Uint32Array | Uint16Array,
): Accessor =>
  gltf
    .createAccessor('', gltf.getRoot().listBuffers()[0])
    .setType(type)
    .setArray(array as TypedArray);

function primitiveOf(gltf: Document, part: ColouredMesh) {
  const { positions, normals, colours, indices, uvs, tangents, normalMap, wind = [] } = part;
  // 65,535 itself is reserved for restarting a strip.
  const isSmall = positions.length / 3 < 0xffff;
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', accessorOf(gltf, 'VEC3', positions))
    .setAttribute('NORMAL', accessorOf(gltf, 'VEC3', normals))
    .setAttribute('COLOR_0', accessorOf(gltf, 'VEC3', colours))
    .setIndices(accessorOf(gltf, 'SCALAR', isSmall ? new Uint16Array(indices) : indices));
  if (tangents && normalMap) primitive.setAttribute('TANGENT', accessorOf(gltf, 'VEC4', tangents));
  for (const [set, pairs] of (uvs ? [uvs, ...wind] : []).entries()) {
    primitive.setAttribute(`TEXCOORD_${set}`, accessorOf(gltf, 'VEC2', pairs));
  }
  return primitive;
}

/** Parts that have one texture share a material. */
function materialsIn(gltf: Document) {
  const known = new Map<Texture | undefined, ReturnType<Document['createMaterial']>>();
  const imageOf = (name: string, { png }: Texture) => gltf.createTexture(name).setMimeType('image/png').setImage(png);
  const { MagFilter, MinFilter, WrapMode } = TextureInfo;
  return ({ name, doubleSided, texture, normalMap, isPixelated }: ColouredMesh) => {
    const shared = texture && known.get(texture);
    if (shared) return shared;
    const material = gltf.createMaterial(name).setMetallicFactor(0).setDoubleSided(doubleSided);
    if (!texture) return material;
    known.set(texture, material.setBaseColorTexture(imageOf(name, texture)));
    if (normalMap) material.setNormalTexture(imageOf(`${name}-normals`, normalMap));
    if (texture.cutoff) material.setAlphaMode('MASK').setAlphaCutoff(texture.cutoff);
    const wrap = texture.cutoff ? WrapMode.CLAMP_TO_EDGE : WrapMode.REPEAT;
    for (const info of [material.getBaseColorTextureInfo(), material.getNormalTextureInfo()]) {
      info?.setWrapS(wrap).setWrapT(wrap);
      info?.setMagFilter(isPixelated ? MagFilter.NEAREST : MagFilter.LINEAR);
      info?.setMinFilter(isPixelated ? MinFilter.NEAREST_MIPMAP_NEAREST : MinFilter.LINEAR_MIPMAP_LINEAR);
    }
    return material;
  };
}
