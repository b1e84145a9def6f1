// A relief's facets, with the normals of §8.2.3.1 and §8.2.3.2.

import { clamp, hypot } from '../core/elementary.ts';
import { read, vector } from '../core/vector.ts';
import { openness } from '../models/relief/openness.ts';
import { nextHalfedge, previousHalfedge } from '../models/relief/planar-map.ts';
import type { Relief } from '../models/relief/relief.ts';
import { MeshBuilder } from './builder.ts';
import { type Mesh, pack } from './mesh.ts';
import { LAND_AMBIENT, LAND_DIRECT, paint, SHADOW_BIAS_SHIFT } from './paint.ts';

/** One light per facet; Gouraud's, one per vertex; or Gouraud's with one for each side of a ridge line. */
export type TerrainShading = 'flat' | 'gouraud' | 'ridges';

/** How much darker the ground is beside a river, for each order. */
const WET_BANK = 0.11;

/** Each *fan*, a run of facets around a vertex that share its light, becomes one vertex of the mesh. */
interface Fans {
  /** Per half-edge: the fan of the corner that it leaves. */
  fanOf: Uint32Array;
  count: number;
}

/** The vertices of a relief's surface, one for each fan, as a `Mesh` holds them. */
export type TerrainVertices = Pick<Mesh, 'positions' | 'paints' | 'normals'> & Pick<Fans, 'fanOf'>;

/** Every facet, in one piece. See `terrainVertices`. */
export function terrainMesh(relief: Relief, shading: TerrainShading, wooded: Float32Array, occlusion: number): Mesh {
  const { positions, paints, normals, fanOf } = terrainVertices(relief, shading, wooded, occlusion);
  const builder = new MeshBuilder();
  builder.allocate(paints.length);
  builder.positions.set(positions);
  builder.paints.set(paints);
  builder.normals.set(normals);
  for (let e = 0; e < fanOf.length; e += 3) {
    if (isDry(positions, fanOf, e)) builder.faces.triangle(fanOf[e], fanOf[e + 1], fanOf[e + 2]);
  }
  if (relief.cut) addSides(builder, relief);
  return builder.finish();
}

/** Whether any of the triangle at `at` rises above the sea or the plain. The others are never drawn. */
export const isDry = (positions: Float32Array, triangles: Uint32Array, at: number): boolean =>
  positions[3 * triangles[at] + 1] > 0 ||
  positions[3 * triangles[at + 1] + 1] > 0 ||
  positions[3 * triangles[at + 2] + 1] > 0;

/** `wooded` is per vertex of the relief. `occlusion`, from 0 to 1, darkens gullies and lightens crests. */
export function terrainVertices(
  relief: Relief,
  shading: TerrainShading,
  wooded: Float32Array,
  occlusion: number,
): TerrainVertices {
  const { position, triangles } = relief;
  const fans = fansOf(relief, shading);
  const positions = new Float32Array(3 * fans.count);
  const paints = new Int32Array(fans.count);
  const normals = new Int32Array(fans.count);
  const open = openness(relief);
  const sums = sumNormals(relief, fans);
  for (let e = 0; e < triangles.length; e++) {
    const fan = fans.fanOf[e];
    if (paints[fan] !== 0) continue;
    const v = triangles[e];
    for (let axis = 0; axis < 3; axis++) positions[3 * fan + axis] = position[3 * v + axis];
    const sky = 1 + occlusion * (clamp(2.4 * open[v], -0.5, 0.22) - WET_BANK * Math.min(relief.order[v], 3));
    paints[fan] =
      paint(0, LAND_AMBIENT * sky, LAND_DIRECT * (0.7 + 0.3 * sky)) | ((255 * wooded[v]) << SHADOW_BIAS_SHIFT);
    const scale = 1 / hypot(sums[3 * fan], sums[3 * fan + 1], sums[3 * fan + 2]);
    normals[fan] = pack(sums[3 * fan] * scale, sums[3 * fan + 1] * scale, sums[3 * fan + 2] * scale);
  }
  return { positions, paints, normals, fanOf: fans.fanOf };
}

function fansOf({ triangles, halfedges, ridge, links }: Relief, shading: TerrainShading): Fans {
  if (shading === 'flat') return { fanOf: triangles.map((_, e) => e), count: triangles.length };
  if (shading === 'gouraud') return { fanOf: triangles, count: links.length };

  // Cutting the map along its ridge lines (figure 8D): a new fan starts at each, and turns until it meets the next.
  const fanOf = triangles.slice();
  let count = links.length;
  for (let first = 0; first < ridge.length; first++) {
    if (!ridge[first]) continue;
    let e = first;
    do {
      fanOf[e] = count;
      e = halfedges[previousHalfedge(e)];
    } while (e >= 0 && !ridge[e]);
    count++;
  }
  return { fanOf, count };
}

/** Per fan, the sum of its facets' unit normals (figure 8B). */
function sumNormals({ position, triangles }: Relief, { fanOf, count }: Fans): Float32Array {
  const sums = new Float32Array(3 * count);
  for (let e = 0; e < triangles.length; e += 3) {
    const a = 3 * triangles[e];
    const b = 3 * triangles[e + 1];
    const c = 3 * triangles[e + 2];
    const toBX = position[b] - position[a];
    const toBY = position[b + 1] - position[a + 1];
    const toBZ = position[b + 2] - position[a + 2];
    const toCX = position[c] - position[a];
    const toCY = position[c + 1] - position[a + 1];
    const toCZ = position[c + 2] - position[a + 2];
    const x = toBY * toCZ - toBZ * toCY;
    const y = toBZ * toCX - toBX * toCZ;
    const z = toBX * toCY - toBY * toCX;
    const scale = 1 / hypot(x, y, z);
    for (let corner = e; corner < e + 3; corner++) {
      const fan = 3 * fanOf[corner];
      sums[fan] += x * scale;
      sums[fan + 1] += y * scale;
      sums[fan + 2] += z * scale;
    }
  }
  return sums;
}

/** Walls from the border down to y = 0. Being land, they show the strata of a cliff. */
export function addSides(builder: MeshBuilder, { position, triangles, halfedges }: Relief): void {
  const wall = paint(0, LAND_AMBIENT, 0.7 * LAND_DIRECT);
  for (let e = 0; e < halfedges.length; e++) {
    if (halfedges[e] >= 0) continue;
    const from = read(vector(), position, triangles[e]);
    const to = read(vector(), position, triangles[nextHalfedge(e)]);
    if (from[1] <= 0 && to[1] <= 0) continue;
    const outward = pack(Math.sign(from[2] - to[2]), 0, Math.sign(to[0] - from[0]));
    const foot = Math.min(from[1], to[1], 0);
    const corners = [to, from, vector(from[0], foot, from[2]), vector(to[0], foot, to[2])];
    const [a, b, c, d] = corners.map((corner) => builder.vertex(corner, wall, outward, 0));
    builder.faces.quad(a, b, c, d);
  }
}
