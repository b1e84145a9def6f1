import { expect, it } from 'vitest';
import { packedX, packedY, packedZ } from '../../../src/geometry/mesh.ts';
import { ambientOf } from '../../../src/geometry/paint.ts';
import { riverMesh } from '../../../src/geometry/rivers.ts';
import { terrainMesh } from '../../../src/geometry/terrain.ts';
import { generateRelief } from '../../../src/models/relief/generate.ts';
import { facetAreas, mean, point, reliefParams, riverVertices } from './measures.ts';

const relief = generateRelief(reliefParams({ facets: 8000 }), 6);
const { triangles, halfedges, ridge } = relief;
const WATER = { river: 2, shallows: 3 };
const meshed = (shading, of = relief) => terrainMesh(of, shading, new Float32Array(of.order.length), 1);
const corner = (mesh, v) => point({ position: mesh.positions }, v);

/** For each half-edge between two facets above the sea: whether they give the vertex that it leaves the same light. */
function continuity(mesh) {
  const dry = Array.from(triangles.keys()).filter((e) =>
    [0, 1, 2].some((i) => point(relief, triangles[e - (e % 3) + i])[1] > 0),
  );
  const light = new Map(dry.map((e, i) => [e, `${mesh.normals[mesh.faces[i]]} ${mesh.paints[mesh.faces[i]]}`]));
  const across = (e) => halfedges[e] + (halfedges[e] % 3 === 2 ? -2 : 1);
  return dry.filter((e) => light.has(across(e))).map((e) => ({ e, same: light.get(e) === light.get(across(e)) }));
}

it('carries light across every edge with Gouraud shading', () => {
  const edges = continuity(meshed('gouraud'));
  expect(edges.length).toBeGreaterThan(10_000);
  expect(edges.filter(({ same }) => !same)).toEqual([]);
});

it('gives crests more of the sky than gullies, and the same without occlusion', () => {
  const onRidge = triangles.filter((_, e) => ridge[e]);
  const inGully = [...relief.order.keys()].filter((v) => relief.order[v] === 0 && relief.drained[v] > 40_000);
  const [withIt, without] = [1, 0].map((occlusion) => {
    const { paints } = terrainMesh(relief, 'gouraud', new Float32Array(relief.order.length), occlusion);
    const [crests, gullies] = [onRidge, inGully].map((some) => mean(Array.from(some, (v) => ambientOf(paints[v]))));
    return crests / gullies;
  });
  expect(withIt).toBeGreaterThan(1.15);
  expect(without).toBe(1);
});

it('splits light along ridge lines, and nowhere else', () => {
  const edges = continuity(meshed('ridges'));
  expect(edges.filter(({ e, same }) => !ridge[e] && !same)).toEqual([]);
  const degree = new Uint8Array(relief.order.length);
  for (const e of ridge.keys()) degree[triangles[e]] += ridge[e];
  // At a ridge line's very end the two sides meet again.
  const within = edges.filter(({ e }) => ridge[e] && degree[triangles[e]] > 1);
  expect(within.length).toBeGreaterThan(500);
  expect(within.filter(({ same }) => same)).toEqual([]);
});

it('gives each facet its own normal with flat shading', () => {
  const mesh = meshed('flat');
  for (let at = 0; at < mesh.faces.length; at += 33) {
    const corners = Array.from(mesh.faces.subarray(at, at + 3));
    const normals = new Set(corners.map((v) => mesh.normals[v]));
    expect(normals.size).toBe(1);
    const normal = [packedX, packedY, packedZ].map((part) => part([...normals][0]) / 511);
    const [a, ...others] = corners.map((v) => corner(mesh, v));
    for (const b of others) {
      const edge = b.map((value, axis) => value - a[axis]);
      expect(edge.reduce((sum, value, axis) => sum + value * normal[axis], 0) / Math.hypot(...edge)).toBeCloseTo(0, 2);
    }
  }
});

it('walls a cut map all round, facing outward', () => {
  const cut = generateRelief(reliefParams({ facets: 2000, edge: 'cut' }), 1);
  const mesh = meshed('gouraud', cut);
  let [wallArea, profileArea] = [0, 0];
  for (let at = 0; at < mesh.faces.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((i) => corner(mesh, mesh.faces[at + i]));
    if (packedY(mesh.normals[mesh.faces[at]]) !== 0) continue;
    const [u, v] = [b, c].map((p) => p.map((value, axis) => value - a[axis]));
    wallArea += ((u[1] * v[2] - u[2] * v[1]) * a[0] + (u[0] * v[1] - u[1] * v[0]) * a[2]) / cut.width;
  }
  for (const v of cut.triangles.filter((_, e) => cut.halfedges[e] < 0)) {
    profileArea += (Math.max(point(cut, v)[1], 0) * cut.width) / cut.columns;
  }
  expect(wallArea / profileArea).toBeCloseTo(1, 1);
});

it('draws each river edge as two triangles, above its bed and as wide as its order', () => {
  const mesh = riverMesh(relief, WATER).mesh;
  const rivers = riverVertices(relief);
  expect(mesh.sheets).toHaveLength(6 * rivers.length);
  expect(mean(facetAreas({ position: mesh.positions, triangles: mesh.sheets }))).toBeGreaterThan(0);
  for (const [i, v] of rivers.entries()) {
    const [right, , left] = [0, 1, 2].map((k) => corner(mesh, mesh.sheets[6 * i + k]));
    const isSource = !rivers.some((other) => relief.downstream[other] === v);
    expect(Math.hypot(left[0] - right[0], left[2] - right[2])).toBeCloseTo(
      isSource ? 0 : relief.riverWidths[relief.order[v]],
      2,
    );
    expect(left[1]).toBeGreaterThan(point(relief, v)[1]);
  }
});

it('carries the main river on over a plain, far beyond the map', () => {
  const farthest = (surround) =>
    riverMesh(relief, WATER, surround === 'plain').mesh.positions.reduce((most, value) =>
      Math.max(most, Math.abs(value)),
    );
  expect(farthest('sea')).toBeLessThan(0.51 * relief.width);
  expect(farthest('plain')).toBeGreaterThan(relief.width);
});
