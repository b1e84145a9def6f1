/**
 * Facets and lines, ready for either renderer.
 *
 * A primitive takes its paint, normal and anchor from its LAST vertex, as a GPU's flat varyings do, so neighbouring
 * facets share their corners and still differ.
 *
 * Primitives are stored by branchement, in pre-order, so that a subtree is one range of each list. A branchement has
 * three groups: its first cone, its second cone and its leaves. What is not a tree is a single branchement.
 */
export interface Mesh {
  /** x, y, z per vertex, in metres. */
  positions: Float32Array;
  /** Per vertex: see paint.ts. */
  paints: Int32Array;
  /** Per vertex, packed: the unit normal that light is computed from. */
  normals: Int32Array;
  /** Per vertex, packed: the mean of the facet's corners, within its group's sphere. The painter sorts by it. */
  anchors: Int32Array;
  /** Triangles with an outside, where they wind counter-clockwise. */
  faces: Uint32Array;
  /** Triangles seen and lit from both sides. */
  sheets: Uint32Array;
  /** Pairs of vertices. */
  lines: Uint32Array;
  /** Where each group begins in the vertices, faces, sheets and lines; then where the last one ends. */
  starts: Uint32Array;
  /** Per branchement: one past the last branchement of its subtree. */
  end: Int32Array;
  /** x, y, z per branchement: from its second daughter's node to its first's. It tells which of them is behind. */
  leans: Float32Array;
  /** Centre and radius per branchement, around its whole subtree. */
  spheres: Float32Array;
  /** How far a Z-buffer brings lines toward the eye, in pixels, so that they show on the facets that they lie on. */
  linePull: number;
  /** Triangles left out because they lay inside a thicker cone (§7.3.3.3). */
  included: number;
}

/** The columns of `starts`. */
export const VERTICES = 0;
export const FACES = 1;
export const SHEETS = 2;
export const LINES = 3;

/** Groups per branchement, and the place of the leaves among them. */
export const GROUPS = 3;
export const LEAVES = 2;

/** Where a group begins in one of the lists, counted in vertices or in indices. */
export const startOf = (mesh: Mesh, group: number, list: number): number => mesh.starts[4 * group + list];

export const countTriangles = (mesh: Mesh): number => (mesh.faces.length + mesh.sheets.length) / 3;

export const countPrimitives = (mesh: Mesh): number => countTriangles(mesh) + mesh.lines.length / 2;

/** The memory that its arrays take. */
export const bytesOf = (mesh: Mesh): number =>
  Object.values(mesh).reduce((sum, part) => sum + (ArrayBuffer.isView(part) ? part.buffer.byteLength : 0), 0);

/** What 1 becomes in a packed vector. Whole numbers let both renderers compute the very same light and order. */
export const PACKED_ONE = 511;

/** Packs a vector no longer than 1 into three signed fields of ten bits. */
export const pack = (x: number, y: number, z: number): number =>
  ((x * PACKED_ONE) & 1023) | (((y * PACKED_ONE) & 1023) << 10) | (((z * PACKED_ONE) & 1023) << 20);

export const packedX = (packed: number): number => (packed << 22) >> 22;
export const packedY = (packed: number): number => (packed << 12) >> 22;
export const packedZ = (packed: number): number => (packed << 2) >> 22;

/** A packed vector's dot product with a vector of whole numbers. */
export const packedDot = (packed: number, by: Int32Array): number =>
  Math.imul(packedX(packed), by[0]) + Math.imul(packedY(packed), by[1]) + Math.imul(packedZ(packed), by[2]);
