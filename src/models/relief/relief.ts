/**
 * Vertices in rows, each pushed less than half a cell off its place on a grid, and each cell cut by one diagonal.
 * The map is centred on the origin; north is −Z. Vertex `row · (columns + 1) + column` is its cell's north-west corner.
 */
export interface Lattice {
  columns: number;
  rows: number;
  /** Extent along X and along Z, in metres. */
  width: number;
  depth: number;
  /** x, y, z per vertex. */
  position: Float32Array;
  /** Per vertex, one bit for each of the eight compass neighbours that an edge joins it to. */
  links: Uint8Array;
}

export interface PlanarMap extends Lattice {
  /** Three vertices per facet, counter-clockwise seen from above. Cell `row · columns + column` has two facets in a row. */
  triangles: Uint32Array;
  /** Half-edge e leaves vertex `triangles[e]`. This is its twin in the next facet, or −1 on the border. */
  halfedges: Int32Array;
  /** Per vertex: the level of the lake that it lies under, or 0. Absent from a map that has no lake. */
  flood?: Float32Array;
}

/** The triangulated planar map of §8.1, with its river tree and ridge lines. The sea or the plain lies at y = 0. */
export interface Relief extends PlanarMap {
  /** Altitude of the highest vertex. */
  summit: number;
  /** The real altitude of y = 0, and the span of y in the file, of land whose file tells its altitudes. */
  survey?: { datum: number; lowest: number; highest: number };
  /** Whether the map stops at a vertical cut. If not, its whole border lies below y = 0. */
  cut: boolean;
  /** Per half-edge: 1 along a ridge line. Twins agree. */
  ridge: Uint8Array;
  /** Per vertex: the lower neighbour that it drains to, or −1 at an outlet. */
  downstream: Int32Array;
  /** Per vertex: the area that drains through it, in m². */
  drained: Float32Array;
  /** Per vertex: the Strahler order of the river along the edge to `downstream`, or 0 for none. */
  order: Uint8Array;
  /** The width of rivers in metres, by order. */
  riverWidths: number[];
  /** Where rivers have beds, per vertex of a river: its water's altitude, and its width in place of its order's. */
  channels?: { level: Float32Array; width: Float32Array };
}

/** Ground on a lattice. Water leaves it wherever `inland` or `altitude` is not positive. */
export interface Ground {
  lattice: Lattice;
  altitude: Float32Array;
  inland: Float32Array;
}
