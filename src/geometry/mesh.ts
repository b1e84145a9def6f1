/**
 * Facets and lines. A primitive takes its paint and normal from its LAST vertex, as a GPU's flat varyings do, so
 * neighbouring facets share their corners and still differ.
 */
export interface Mesh {
  /** x, y, z per vertex, in metres. */
  positions: Float32Array;
  /** Per vertex: see paint.ts. */
  paints: Int32Array;
  /** Per vertex, packed: the unit normal that light is computed from. */
  normals: Int32Array;
  /** Triangles with an outside, where they wind counter-clockwise. */
  faces: Uint32Array;
  /** Triangles seen from both sides. */
  sheets: Uint32Array;
  /** Pairs of vertices. */
  lines: Uint32Array;
  /** How far a Z-buffer brings lines toward the eye, in pixels, so that they show on the facets that they lie on. */
  linePull: number;
}

/** What 1 becomes in a packed vector. Whole numbers let both renderers compute the very same light and order. */
export const PACKED_ONE = 511;
export const PACKED_BITS = 10;

/** Packs a vector no longer than 1 into three signed fields of ten bits. */
export const pack = (x: number, y: number, z: number): number =>
  ((x * PACKED_ONE) & 1023) | (((y * PACKED_ONE) & 1023) << 10) | (((z * PACKED_ONE) & 1023) << 20);

export const packedX = (packed: number): number => (packed << 22) >> 22;
export const packedY = (packed: number): number => (packed << 12) >> 22;
export const packedZ = (packed: number): number => (packed << 2) >> 22;

/** A packed vector's dot product with a vector of whole numbers. */
export const packedDot = (packed: number, by: Int32Array): number =>
  Math.imul(packedX(packed), by[0]) + Math.imul(packedY(packed), by[1]) + Math.imul(packedZ(packed), by[2]);
