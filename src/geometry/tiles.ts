// A relief as square tiles, each with a chain of detail levels. All levels of all tiles share one mesh.

import { boxAround, centreOf, radiusOf } from '../core/box.ts';
import { breadthAt } from '../models/relief/channels.ts';
import type { Hinterland } from '../models/relief/hinterland.ts';
import type { Relief } from '../models/relief/relief.ts';
import { MeshBuilder } from './builder.ts';
import type { Geometry } from './geometry.ts';
import { Rtin } from './rtin.ts';
import { addSides, isDry, type TerrainShading, type TerrainVertices, terrainVertices } from './terrain.ts';
import { type Pool, type Surround, waterPatches } from './waters.ts';

export interface TiledTerrain extends Geometry {
  /** Around each tile: a centre and a radius. */
  spheres: Float32Array;
  /** How many tiles the map itself has. Those of its hinterland follow, and then those of its water. */
  ownTiles: number;
  landTiles: number;
  pools: Pool[];
  /** Per tile, and once more at the end: the number of its first level. A tile's levels run from coarse to fine. */
  firstLevels: Uint32Array;
  /** Per level: how far it may be from the full map, in metres. A tile's last level is the full map, and has 0. */
  errors: Float32Array;
  /** Per level, and once more at the start: where its vertices end. They begin where those of its tile do. */
  vertexEnds: Uint32Array;
  /** Likewise, where its faces end, in indices. They begin where those of the level before it end. */
  faceEnds: Uint32Array;
}

/** A tile's side in cells. A map that would have more than MANY_TILES of them has tiles twice as wide. */
const TILE_SIDE = 32;
const MANY_TILES = 256;

/** The errors of the levels that a tile may have, in cells, from fine to coarse. */
const TOLERANCES = [0.125, 0.18, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 2.8, 4];
/** A level is worth its memory if it keeps at most this share of the triangles of the next finer one. */
const WORTHWHILE = 0.7;

/** In metres: how far rivers are off without their banks. */
const FAR_RIVERS_ERROR = 0.5;

/** The first arguments are those of `terrainVertices`. */
export function tileTerrain(
  relief: Relief,
  shading: TerrainShading,
  wooded: Float32Array,
  occlusion: number,
  hinterland?: Hinterland,
  surround?: Surround,
): TiledTerrain {
  const tiles = new TileList();
  addTiles(tiles, relief, shading, terrainVertices(relief, shading, wooded, occlusion), relief.width / relief.columns);
  const ownTiles = tiles.count;
  if (hinterland) {
    const { relief: beyond, cell } = hinterland;
    // Openness is measured as if the cells were all of one size.
    const vertices = terrainVertices(
      { ...beyond, width: cell * beyond.columns },
      'gouraud',
      hinterland.wooded,
      occlusion,
    );
    addTiles(tiles, beyond, 'gouraud', vertices, cell);
  }
  const landTiles = tiles.count;
  const patches = waterPatches(relief, surround, sideOf(relief), hinterland?.relief);
  for (const patch of patches) {
    patch.addPools(tiles.builder);
    if (tiles.isBegun) tiles.endTile();
    if (!patch.hasRivers) continue;
    patch.addRivers(tiles.builder, false);
    tiles.endLevel(FAR_RIVERS_ERROR);
    patch.addRivers(tiles.builder, true);
    tiles.endTile();
  }
  const pools = patches.flatMap((patch) => patch.pools);
  if (hinterland?.lake) pools.push({ level: 0, ...hinterland.lake });
  return { ...tiles.finish(), ownTiles, landTiles, pools };
}

const sideOf = ({ columns, rows }: Relief): number =>
  columns * rows > MANY_TILES * TILE_SIDE * TILE_SIDE ? 2 * TILE_SIDE : TILE_SIDE;

/** `cell` is the side of a cell, in metres. */
function addTiles(
  tiles: TileList,
  relief: Relief,
  shading: TerrainShading,
  vertices: TerrainVertices,
  cell: number,
): void {
  const { columns, rows } = relief;
  const side = sideOf(relief);
  // Flat shading is there to show the facets, so it keeps them all.
  const rtin = shading === 'flat' ? undefined : new Rtin(side, relief, vertices, errorsOfCells(relief));
  const tolerances = TOLERANCES.map((cells) => cells * cell);
  tiles.takeFrom(vertices);
  const triangles = new Uint32Array(6 * side * side);
  for (let row = 0; row < rows; row += side) {
    for (let column = 0; column < columns; column += side) {
      if (rtin) {
        rtin.measure(column, row);
        for (const tolerance of worthwhile(tolerances, rtin)) {
          tiles.addFaces(triangles, rtin.triangulate(tolerance, triangles));
          tiles.endLevel(tolerance);
        }
      }
      for (let y = row; y < Math.min(row + side, rows); y++) {
        const cells = vertices.fanOf.subarray(6 * (y * columns + column));
        tiles.addFaces(cells, 6 * Math.min(side, columns - column));
      }
      tiles.endTile();
    }
  }
  if (relief.cut) {
    addSides(tiles.builder, relief);
    tiles.endTile();
  }
}

/** The triangles of the full map. */
export function countFacets({ firstLevels, faceEnds, landTiles }: TiledTerrain): number {
  return firstLevels
    .subarray(1, landTiles + 1)
    .reduce((sum, next) => sum + (faceEnds[next] - faceEnds[next - 1]) / 3, 0);
}

/** From coarse to fine. */
function worthwhile(tolerances: number[], rtin: Rtin): number[] {
  const kept: number[] = [];
  let finer = rtin.countTriangles(0);
  for (const tolerance of tolerances) {
    const count = rtin.countTriangles(tolerance);
    if (count > WORTHWHILE * finer) continue;
    kept.unshift(tolerance);
    finer = count;
  }
  return kept;
}

/**
 * Beside water, the least change of height moves an outline a long way. So the shore's cells are never redrawn, and to
 * redraw those under a river counts as an error of the river's width, since the new ground might hide it.
 */
function errorsOfCells(relief: Relief): Float32Array {
  const { columns, rows, width, position, order, downstream, flood } = relief;
  const errors = new Float32Array(columns * rows);
  const dry = (v: number) => +(position[3 * v + 1] > 0 && !flood?.[v]);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      const v = cell + row;
      if ((dry(v) + dry(v + 1) + dry(v + columns + 1) + dry(v + columns + 2)) % 4 !== 0) errors[cell] = Infinity;
    }
  }
  const raiseAround = (v: number, breadth: number) => {
    const [column, row] = [v % (columns + 1), Math.floor(v / (columns + 1))];
    const cells = Math.ceil((breadth / 2 / width) * columns);
    for (let y = Math.max(row - cells, 0); y < Math.min(row + cells, rows); y++) {
      for (let x = Math.max(column - cells, 0); x < Math.min(column + cells, columns); x++) {
        errors[y * columns + x] = Math.max(errors[y * columns + x], breadth);
      }
    }
  };
  for (let v = 0; v < order.length; v++) {
    if (order[v] === 0) continue;
    raiseAround(v, breadthAt(relief, v));
    if (order[downstream[v]] === 0) raiseAround(downstream[v], breadthAt(relief, v));
  }
  return errors;
}

/** Collects tiles. Each has its own copies of its vertices, in the order in which its levels first need them. */
class TileList {
  readonly builder = new MeshBuilder();
  private vertices!: TerrainVertices;
  /** Per vertex of the terrain: its latest copy. */
  private copies = new Int32Array(0);
  private firstVertex = 0;
  private readonly spheres: number[] = [];
  private readonly firstLevels = [0];
  private readonly errors: number[] = [];
  private readonly vertexEnds = [0];
  private readonly faceEnds = [0];

  get count(): number {
    return this.spheres.length / 4;
  }

  get isBegun(): boolean {
    return this.builder.vertexCount > this.firstVertex;
  }

  /** Sets the vertices that the next tiles are made of. */
  takeFrom(vertices: TerrainVertices): void {
    const { paints, fanOf } = vertices;
    this.vertices = vertices;
    this.copies = new Int32Array(paints.length).fill(-1);
    this.builder.expect(
      Math.ceil(1.1 * paints.length),
      this.builder.faces,
      this.builder.faces.length + 2 * fanOf.length,
    );
  }

  addFaces(triangles: Uint32Array, length: number): void {
    const { faces } = this.builder;
    for (let at = 0; at < length; at += 3) {
      if (!isDry(this.vertices.positions, triangles, at)) continue;
      faces.triangle(this.copyOf(triangles[at]), this.copyOf(triangles[at + 1]), this.copyOf(triangles[at + 2]));
    }
  }

  endLevel(error: number): void {
    this.errors.push(error);
    this.vertexEnds.push(this.builder.vertexCount);
    this.faceEnds.push(this.builder.faces.length);
  }

  /** Ends the tile's full level, and the tile. */
  endTile(): void {
    const { positions, vertexCount } = this.builder;
    const box = boxAround(positions.subarray(3 * this.firstVertex, 3 * vertexCount));
    this.endLevel(0);
    this.spheres.push(...centreOf(box), radiusOf(box));
    this.firstLevels.push(this.errors.length);
    this.firstVertex = vertexCount;
  }

  finish(): Omit<TiledTerrain, 'ownTiles' | 'landTiles' | 'pools'> {
    return {
      mesh: this.builder.finish(),
      spheres: Float32Array.from(this.spheres),
      firstLevels: Uint32Array.from(this.firstLevels),
      errors: Float32Array.from(this.errors),
      vertexEnds: Uint32Array.from(this.vertexEnds),
      faceEnds: Uint32Array.from(this.faceEnds),
    };
  }

  private copyOf(vertex: number): number {
    if (this.copies[vertex] >= this.firstVertex) return this.copies[vertex];
    const { builder } = this;
    const { positions, paints, normals } = this.vertices;
    const copy = builder.allocate(1);
    for (let axis = 0; axis < 3; axis++) builder.positions[3 * copy + axis] = positions[3 * vertex + axis];
    builder.paints[copy] = paints[vertex];
    builder.normals[copy] = normals[vertex];
    this.copies[vertex] = copy;
    return copy;
  }
}
