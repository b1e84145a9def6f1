import { describe, expect, test } from 'vitest';
import { buildWorld } from '../../src/build/build.ts';
import { reliefOf } from '../../src/build/landscape.ts';
import { FACES, VERTICES } from '../../src/geometry/lists.ts';
import { terrainMesh } from '../../src/geometry/terrain.ts';
import { countFacets, tileTerrain } from '../../src/geometry/tiles.ts';
import { Probe } from '../../src/models/relief/probe.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import { Planner } from '../../src/world/plan.ts';

const cornersOf = ({ positions, faces }, at) =>
  [0, 1, 2].map((corner) => positions.subarray(3 * faces[at + corner], 3 * faces[at + corner] + 3));

/** The corners of each triangle of some levels. */
function* trianglesIn({ mesh, faceEnds }, levels) {
  for (const level of levels)
    for (let at = faceEnds[level]; at < faceEnds[level + 1]; at += 3) yield cornersOf(mesh, at);
}

/** The edges that have a triangle on one side only. A crack is a run of them. */
function openEdges(triangles) {
  const balance = new Map();
  for (const corners of triangles) {
    const names = corners.map(([x, y, z]) => `${x} ${y} ${z}`);
    for (const [i, from] of names.entries()) {
      const to = names[(i + 1) % 3];
      const edge = from < to ? `${from} ${to}` : `${to} ${from}`;
      balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
    }
  }
  return [...balance].filter(([, sum]) => sum !== 0).sort();
}

describe.each([
  ['an island', { dome: 1, seaLevel: 0.1 }],
  ['a block with cliffs', { edge: 'cut', terraces: 3, shading: 'gouraud' }],
])('the tiles of %s', (_, shape) => {
  const scene = resolveScene({
    subject: 'landscape',
    seed: 21,
    relief: { facets: 14_000, height: 300, waters: 'thesis', ...shape },
  });
  const relief = reliefOf(scene);
  const stage = [relief, scene.relief.shading, new Float32Array(relief.order.length), 1] as const;
  const [terrain, full] = [tileTerrain(...stage), terrainMesh(...stage)];
  const { firstLevels, errors, mesh } = terrain;
  const tiles = [...firstLevels.keys()].slice(0, -1);
  const facets = Array.from({ length: full.faces.length / 3 }, (_, i) => cornersOf(full, 3 * i));

  test('hold every facet of the map at their finest', () => {
    const finest = tiles.map((tile) => firstLevels[tile + 1] - 1);
    expect([...trianglesIn(terrain, finest)].map(String).sort()).toEqual(facets.map(String).sort());
    expect(countFacets(terrain)).toBe(facets.length);
  });

  test('meet without a crack, and keep the shore, at any mix of levels', () => {
    expect(errors.length).toBeGreaterThan(2 * tiles.length);
    const outline = openEdges(facets);
    for (const step of [0, 1, 2]) {
      const levels = tiles.map(
        (tile) => firstLevels[tile] + ((step * tile) % (firstLevels[tile + 1] - firstLevels[tile])),
      );
      expect(openEdges(trianglesIn(terrain, levels))).toEqual(outline);
    }
  });

  test('stay within the error that each level states, and leave alone the bed of any wider river', () => {
    const probe = new Probe(relief);
    const bedWidths = new Map(
      [...relief.order].map((order, v) => [
        relief.position.subarray(3 * v, 3 * v + 3).join(),
        relief.riverWidths[order],
      ]),
    );
    let worst = 0;
    for (const tile of tiles) {
      const finest = firstLevels[tile + 1] - 1;
      const points = new Set([...trianglesIn(terrain, [finest])].flat().map(String));
      for (let level = firstLevels[tile]; level < finest; level++) {
        const triangles = [...trianglesIn(terrain, [level])];
        for (const [a, b, c] of triangles) {
          for (const [s, t] of [
            [0.5, 0],
            [0.33, 0.33],
            [0.25, 0.1],
            [0.1, 0.65],
          ]) {
            const [x, y, z] = a.map((from, axis) => from + s * (b[axis] - from) + t * (c[axis] - from));
            worst = Math.max(worst, Math.abs(Math.max(y, 0) - Math.max(probe.altitudeAt(x, z), 0)) / errors[level]);
          }
        }
        const kept = new Set(triangles.flat().map(String));
        expect([...points].filter((point) => bedWidths.get(point) > errors[level] && !kept.has(point))).toEqual([]);
      }
    }
    expect(worst).toBeGreaterThan(0.3);
    expect(worst).toBeLessThanOrEqual(1);
    expect(mesh.faces.length).toBeLessThan(3 * full.faces.length);
  });
});

describe('the plan', () => {
  const scene = resolveScene({ subject: 'landscape', seed: 8, relief: { facets: 60_000 }, shadows: { size: 128 } });
  const world = buildWorld(scene);
  const { terrain } = world.scenery.land;
  const planOf = (camera, width) =>
    new Planner().planFrame(world, {
      ...viewOf(scene),
      camera: { ...scene.camera, ...camera },
      width,
      height: 0.75 * width,
    });
  const shareIn = ({ land }) =>
    land.ranges
      .filter(({ from }) => from[FACES] < terrain.faceEnds[terrain.firstLevels[terrain.landTiles]])
      .reduce((sum, { from, to }) => sum + (to[FACES] - from[FACES]) / 3, 0) / countFacets(terrain);

  /** The same frame, with every tile drawn in full. */
  function inFull(plan) {
    const ranges = [...terrain.firstLevels.subarray(1)].map((next) => {
      const [from, to] = [plan.eye.land.ranges[0].from.slice(), plan.eye.land.ranges[0].to.slice()];
      [from[VERTICES], to[VERTICES]] = [0, terrain.vertexEnds[next]];
      [from[FACES], to[FACES]] = terrain.faceEnds.subarray(next - 1);
      return { from, to };
    });
    return { ...plan, eye: { ...plan.eye, land: { ...plan.eye.land, ranges } } };
  }

  test('takes fewer facets for a smaller picture or shadow map, and all of them for a large one', () => {
    const [large, small] = [8000, 80].map((width) => planOf({ elevation: 40, zoom: 0.7 }, width));
    expect(shareIn(large.eye)).toBe(1);
    expect(shareIn(small.eye)).toBeLessThan(0.5);
    expect(shareIn(small.shadows.at(-1))).toBeLessThan(0.6);
  });

  test('leaves out what is behind an eye in the valley, and nothing that shows', () => {
    const plan = planOf({ azimuth: 130, elevation: 5, zoom: 12 }, 400);
    expect(shareIn(plan.eye)).toBeLessThan(0.6);
    const [tiled, full] = [plan, inFull(plan)].map((each) => new SoftwareRenderer().execute(each).indices);
    expect(tiled.filter((index, pixel) => index !== full[pixel]).length / full.length).toBeLessThan(0.001);
  });

  test.each([
    { azimuth: 25, elevation: 2, zoom: 1.2 },
    { azimuth: 200, elevation: 30, zoom: 0.9 },
    { azimuth: 290, elevation: 10, projection: 'orthographic' },
  ])('takes no level whose error is a pixel anywhere in its tile, from %o', (camera) => {
    const { eye } = planOf(camera, 200);
    const { perspective, eye: from, forward, down, focal } = eye.projection;
    const rowOf = (point, lift) => {
      const along = (axis) =>
        axis.reduce((sum, value, i) => sum + value * (point[i] - from[i] + (i === 1 ? lift : 0)), 0);
      return (focal[1] * along(down)) / (perspective ? along(forward) : 1);
    };
    let most = 0;
    for (const range of eye.land.ranges) {
      const error = terrain.errors[terrain.faceEnds.lastIndexOf(range.from[FACES])];
      for (let vertex = range.from[VERTICES]; vertex < range.to[VERTICES]; vertex++) {
        const point = terrain.mesh.positions.subarray(3 * vertex);
        most = Math.max(most, Math.abs(rowOf(point, error) - rowOf(point, 0)));
      }
    }
    expect(most).toBeGreaterThan(0.3);
    expect(most).toBeLessThan(1);
  });
});
