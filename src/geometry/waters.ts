// All of a landscape's water, in patches that a view can leave out.

import { Probe } from '../models/relief/probe.ts';
import type { Relief } from '../models/relief/relief.ts';
import { MeshBuilder } from './builder.ts';
import type { Mesh } from './mesh.ts';
import { Pools } from './pools.ts';
import { Streams } from './streams.ts';

/** What lies around the map, if it is drawn. */
export type Surround = 'sea' | 'plain' | undefined;

/** Part of a lake or of the sea, by which a view chooses the plane that it mirrors in. */
export interface Pool {
  level: number;
  /** In m². */
  area: number;
  /** Its least and greatest x, then z. */
  bounds: number[];
}

export interface WaterPatch {
  pools: Pool[];
  hasRivers: boolean;
  addPools(builder: MeshBuilder): void;
  addRivers(builder: MeshBuilder, isNear: boolean): void;
}

/** Each covers `side` cells a side. The thesis's rivers are not among them, nor the sea under a `hinterland`. */
export function waterPatches(relief: Relief, surround: Surround, side: number, hinterland?: Relief): WaterPatch[] {
  const { columns, rows, width, depth, order, channels, position } = relief;
  const pools = new Pools(relief, surround === 'sea');
  const streams = channels && new Streams(relief, channels, surround === 'plain');
  const isBuried = hinterland && burialUnder(hinterland, relief);
  const patches: WaterPatch[] = [];
  for (let north = 0; north < rows; north += side) {
    for (let west = 0; west < columns; west += side) {
      const [facets, rivers]: number[][] = [[], []];
      const found = new Map<number, Pool>();
      for (let row = north; row < Math.min(north + side, rows); row++) {
        for (let cell = row * columns + west; cell < row * columns + Math.min(west + side, columns); cell++) {
          if (streams && order[cell + row] > 0) rivers.push(cell + row);
          for (let facet = 2 * cell; facet < 2 * cell + 2; facet++) {
            const level = pools.levelOver(facet);
            if (level === undefined || (level === 0 && isBuried?.(facet))) continue;
            facets.push(facet);
            const pool = found.get(level) ?? { level, area: 0, bounds: [Infinity, -Infinity, Infinity, -Infinity] };
            found.set(level, pool);
            pool.area += (width * depth) / (2 * columns * rows);
            for (const v of relief.triangles.subarray(3 * facet, 3 * facet + 3))
              enclose(pool.bounds, position[3 * v], position[3 * v + 2]);
          }
        }
      }
      if (facets.length + rivers.length === 0) continue;
      patches.push({
        pools: [...found.values()],
        hasRivers: rivers.length > 0,
        addPools(builder) {
          for (const facet of facets) pools.add(builder, facet);
        },
        addRivers(builder, isNear) {
          for (const v of rivers) streams?.add(builder, v, isNear);
        },
      });
    }
  }
  return patches;
}

/** Tells whether a facet lies wholly under the hinterland. Its cells are uneven and slow to search, so each vertex is asked once. */
function burialUnder(hinterland: Relief, { position, triangles, links }: Relief): (facet: number) => boolean {
  const probe = new Probe(hinterland);
  const known = new Int8Array(links.length);
  const isUnder = (v: number) => {
    known[v] ||= probe.altitudeAt(position[3 * v], position[3 * v + 2]) > 0 ? 1 : -1;
    return known[v] > 0;
  };
  return (facet) =>
    isUnder(triangles[3 * facet]) && isUnder(triangles[3 * facet + 1]) && isUnder(triangles[3 * facet + 2]);
}

function enclose(bounds: number[], x: number, z: number): void {
  bounds[0] = Math.min(bounds[0], x);
  bounds[1] = Math.max(bounds[1], x);
  bounds[2] = Math.min(bounds[2], z);
  bounds[3] = Math.max(bounds[3], z);
}

/** In one piece, as seen from near by. */
export function waterMesh(relief: Relief, surround: Surround): Mesh {
  const builder = new MeshBuilder();
  for (const patch of waterPatches(relief, surround, Math.max(relief.columns, relief.rows))) {
    patch.addPools(builder);
    patch.addRivers(builder, true);
  }
  return builder.finish();
}
