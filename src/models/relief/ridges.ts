import { neighbourMeans } from './fields.ts';
import { cutCell, run } from './lattice.ts';
import { nextHalfedge, previousHalfedge } from './planar-map.ts';
import type { Lattice, PlanarMap } from './relief.ts';
import { turn } from './turn.ts';

/** A ridge line starts from ground that stands this many times the map's mean bulge above its neighbours. */
const LEAST_BULGE = 1.2;
/** In edges. A shorter line would be a scratch, unless it joins another. */
const SHORTEST = 4;

/** Per vertex, how far it stands above its neighbours: positive on a crest and negative in a gully. */
export function bulges(lattice: Lattice, altitude: Float32Array): Float32Array {
  const bulge = neighbourMeans(lattice, altitude);
  for (let v = 0; v < bulge.length; v++) bulge[v] = altitude[v] - bulge[v];
  return bulge;
}

/** Turns diagonals to run along crests and gullies. One that lay across them would leave a saw's teeth. */
export function foldCells(lattice: Lattice, bulge: Float32Array): void {
  const { columns, rows, width, depth, position } = lattice;
  const leastTurn = (0.3 * width * depth) / (columns * rows);
  const roomy = (a: number, b: number, c: number) =>
    turn(position, position[3 * a], position[3 * a + 2], b, c) > leastTurn;
  for (let row = 0; row < rows; row++) {
    for (let a = row * (columns + 1), end = a + columns; a < end; a++) {
      const b = a + columns + 1;
      const c = b + 1;
      const d = a + 1;
      if (Math.abs(bulge[a] + bulge[c]) > Math.abs(bulge[b] + bulge[d])) {
        if (roomy(a, b, c) && roomy(c, d, a)) cutCell(lattice, a, true);
      } else if (roomy(b, c, d) && roomy(d, a, b)) cutCell(lattice, a, false);
    }
  }
}

/**
 * Marks the ridge lines. First come the crest edges from which the ground falls on both sides. The rest are rivers
 * upside down: from each crest vertex on a divide, which nothing drains to, a line climbs by the steepest convex
 * edges until it joins another or reaches a peak.
 */
export function findRidges(map: PlanarMap, bulge: Float32Array, inflow: Int32Array, order: Uint8Array): Uint8Array {
  const { position, triangles, halfedges } = map;
  const ascent = steepestAscents(map, bulge);
  const ridge = new Uint8Array(triangles.length);
  const onCrest = crestVertices(position, bulge, order);

  const altitudeOf = (e: number) => position[3 * triangles[e] + 1];
  for (let e = 0; e < triangles.length; e++) {
    const twin = halfedges[e];
    if (!onCrest[triangles[e]] || twin < e || !onCrest[triangles[twin]]) continue;
    const flank = Math.max(altitudeOf(previousHalfedge(e)), altitudeOf(previousHalfedge(twin)));
    if (flank < Math.min(altitudeOf(e), altitudeOf(twin)) && isConvex(map, e)) ridge[e] = ridge[twin] = 1;
  }

  const onward = (e: number) => ascent[triangles[nextHalfedge(e)]];
  const open = (e: number) => e >= 0 && !ridge[e] && !order[triangles[e]] && isConvex(map, e);
  for (let v = 0; v < bulge.length; v++) {
    if (!onCrest[v] || inflow[v] >= 0) continue;
    let end = ascent[v];
    let length = 0;
    for (; open(end); end = onward(end)) length++;
    if (length < SHORTEST && !(end >= 0 && ridge[end])) continue;
    for (let e = ascent[v]; e !== end; e = onward(e)) ridge[e] = ridge[halfedges[e]] = 1;
  }
  return ridge;
}

function crestVertices(position: Float32Array, bulge: Float32Array, order: Uint8Array): Uint8Array {
  let total = 0;
  for (let v = 0; v < bulge.length; v++) total += Math.abs(bulge[v]);
  const least = (LEAST_BULGE * total) / bulge.length;
  const onCrest = new Uint8Array(bulge.length);
  for (let v = 0; v < bulge.length; v++) if (bulge[v] > least && !order[v] && position[3 * v + 1] > 0) onCrest[v] = 1;
  return onCrest;
}

/** Per vertex, the inner half-edge that climbs from it most steeply to a bulging neighbour, or −1. */
function steepestAscents({ position, triangles, halfedges }: PlanarMap, bulge: Float32Array): Int32Array {
  const ascent = new Int32Array(bulge.length).fill(-1);
  const steepest = new Float32Array(bulge.length);
  for (let e = 0; e < triangles.length; e++) {
    const from = triangles[e];
    if (bulge[from] <= 0 || halfedges[e] < 0) continue;
    const to = triangles[halfedges[e]];
    const rise = position[3 * to + 1] - position[3 * from + 1];
    if (rise <= 0 || bulge[to] <= 0) continue;
    const slope = (rise + bulge[to]) / run(position, from, to);
    if (slope <= steepest[from]) continue;
    steepest[from] = slope;
    ascent[from] = e;
  }
  return ascent;
}

/** Whether the facet across a half-edge falls away below the plane of its own. */
function isConvex({ position, triangles, halfedges }: PlanarMap, e: number): boolean {
  const a = triangles[e];
  const b = triangles[nextHalfedge(e)];
  const c = triangles[previousHalfedge(e)];
  const far = 3 * triangles[previousHalfedge(halfedges[e])];
  const moment = (v: number, next: number, last: number) =>
    (position[3 * v + 1] - position[far + 1]) * turn(position, position[far], position[far + 2], next, last);
  return moment(a, b, c) + moment(b, c, a) + moment(c, a, b) > 0;
}
