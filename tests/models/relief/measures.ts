// Slow, plain measures of a relief, which share no code with the product.
import * as z from 'zod/mini';
import { forestFields, reliefFields } from '../../../src/models/relief/params.ts';

export const reliefParams = (given = {}) => z.strictObject(reliefFields).parse(given);
export const forestRules = (given = {}) => z.strictObject(forestFields).parse(given);

export const point = ({ position }, v) => [position[3 * v], position[3 * v + 1], position[3 * v + 2]];
export const vertices = (relief) => Array.from(relief.downstream.keys());
export const riverVertices = (relief) => vertices(relief).filter((v) => relief.order[v] > 0);

/** The vertices on land that drain three or more, whether a river is drawn there or not. */
export function streamVertices(relief) {
  const least = (2.5 * relief.width * relief.depth) / relief.drained.length;
  return vertices(relief).filter((v) => relief.downstream[v] >= 0 && relief.drained[v] > least);
}

/** The edge from `v` to its downstream neighbour, on the map. */
export function flow(relief, v) {
  const [from, to] = [point(relief, v), point(relief, relief.downstream[v])];
  return [to[0] - from[0], to[2] - from[2]];
}

export function outletOf({ downstream }, start) {
  let v = start;
  while (downstream[v] >= 0) v = downstream[v];
  return v;
}

/** Horton's ratio in the largest basin: how the number of streams falls from one order to the next, by regression. */
export function bifurcationRatio(relief) {
  const { order, downstream, drained } = relief;
  const rivers = riverVertices(relief);
  const mouth = outletOf(
    relief,
    rivers.reduce((a, b) => (drained[b] > drained[a] ? b : a)),
  );
  const streams = [];
  for (const v of rivers) {
    if (order[downstream[v]] !== order[v] && outletOf(relief, v) === mouth)
      streams[order[v] - 1] = (streams[order[v] - 1] ?? 0) + 1;
  }
  return Math.exp(-gradient(streams.map((count, k) => [k, Math.log(count)])));
}

/** The exponent h of Hack's law, longest stream ∝ drained area^h, over the given vertices. */
export function hackExponent(relief, sample) {
  const { downstream, drained } = relief;
  const longest = new Float64Array(drained.length);
  for (const v of vertices(relief).sort((a, b) => drained[a] - drained[b])) {
    if (downstream[v] < 0) continue;
    longest[downstream[v]] = Math.max(longest[downstream[v]], longest[v] + Math.hypot(...flow(relief, v)));
  }
  return gradient(sample.map((v) => [Math.log(drained[v]), Math.log(longest[v])]));
}

/** The gradient of the least-squares line through points. */
function gradient(points) {
  const [meanX, meanY] = [0, 1].map((axis) => mean(points.map((pair) => pair[axis])));
  return mean(points.map(([x, y]) => (x - meanX) * (y - meanY))) / mean(points.map(([x]) => (x - meanX) ** 2));
}

/** The ground's altitude at (x, z), and the tangent of its slope, by trying every facet. */
export function groundByBruteForce(relief, x, z) {
  const { triangles, position } = relief;
  for (let e = 0; e < triangles.length; e += 3) {
    const [a, b, c] = [3 * triangles[e], 3 * triangles[e + 1], 3 * triangles[e + 2]];
    const [ux, uy, uz] = [0, 1, 2].map((axis) => position[b + axis] - position[a + axis]);
    const [vx, vy, vz] = [0, 1, 2].map((axis) => position[c + axis] - position[a + axis]);
    const determinant = ux * vz - uz * vx;
    const s = ((x - position[a]) * vz - (z - position[a + 2]) * vx) / determinant;
    const t = (ux * (z - position[a + 2]) - uz * (x - position[a])) / determinant;
    if (s < 0 || t < 0 || s + t > 1) continue;
    const slope = Math.hypot(uy * vz - uz * vy, ux * vy - uy * vx) / Math.abs(determinant);
    return { altitude: position[a + 1] + s * uy + t * vy, slope, facet: e / 3 };
  }
  throw new Error(`No facet lies under (${x}, ${z}).`);
}

/** Each undirected edge once, as "low-high". */
export function edgesOf({ triangles }) {
  return new Set(Array.from(triangles, (from, e) => edgeName(from, triangles[e % 3 === 2 ? e - 2 : e + 1])));
}

export const edgeName = (a, b) => `${Math.min(a, b)}-${Math.max(a, b)}`;

/** The vertices whose water does not run down an edge of the map. */
export function uphillFlows(relief) {
  const edges = edgesOf(relief);
  return vertices(relief).filter((v) => {
    const next = relief.downstream[v];
    return next >= 0 && !(edges.has(edgeName(v, next)) && point(relief, next)[1] < point(relief, v)[1]);
  });
}

/** Each facet's area on the map, positive if it winds counter-clockwise seen from above. */
export function facetAreas(relief) {
  return Array.from({ length: relief.triangles.length / 3 }, (_, facet) => {
    const [a, b, c] = [0, 1, 2].map((corner) => point(relief, relief.triangles[3 * facet + corner]));
    return ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  });
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
