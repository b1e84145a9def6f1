import { vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { buildWorld } from '../../../src/build/build.ts';
import { reliefOf } from '../../../src/build/landscape.ts';
import { jitter } from '../../../src/core/random.ts';
import { heading } from '../../../src/core/vector.ts';
import { GROUND_RAMP } from '../../../src/geometry/paint.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { ZBuffer } from '../../../src/render/software/z-buffer.ts';
import { resolveScene } from '../../../src/scene/resolve.ts';
import { cameraProjection } from '../../../src/world/camera.ts';
import { flatten } from '../../../src/world/flatten.ts';
import { Planner } from '../../../src/world/plan.ts';
import { prototypeOf } from '../../../src/world/scenery.ts';
import { draw, geometryOf } from '../../support/draw.ts';
import { firstMet, pointOn, rayThrough, shadeOnGround, trianglesOf } from '../../support/rays.ts';

const display = { width: 96, height: 72 };

/** Thirty large triangles that cut through one another, each of its own colour. */
const tangle = (seed) =>
  Array.from({ length: 30 }, (_, i) => ({
    vertices: [0, 3, 6].map((salt) =>
      [0, 1, 2].map((axis) => 5 * jitter(seed, 9 * i + salt + axis) + (axis === 1 ? 6 : 0)),
    ),
    faces: [[0, 1, 2]],
    colour: `#80${(16 + 8 * i).toString(16)}80`,
  }));

function* pixels({ width, height }) {
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield [x, y];
}

/** The Z-buffer's own rows, without the faces' outlines. */
function depthsOf(world, projection) {
  const prototypes = world.scenery.prototypes.map(({ levels: [{ geometry }] }) =>
    prototypeOf({ mesh: { ...geometry.mesh, lines: new Uint32Array(0) } }),
  );
  const solids = { ...world, scenery: { ...world.scenery, water: undefined, prototypes } };
  const rows = [];
  new ZBuffer().draw(new Planner().planEye(solids, projection, 'depth'), (_, row) =>
    rows.push({ depths: row.depths.slice(), surfaces: row.surfaces.slice() }),
  );
  return rows;
}

test.each([
  ['from outside', { zoom: 1 }],
  ['from inside, across the near plane', { zoom: 40, fieldOfView: 90 }],
  ['without perspective', { projection: 'orthographic' }],
])('the Z-buffer shows the facet that a ray meets first, %s', (_, camera) => {
  let [hits, wrong] = [0, 0];
  for (let seed = 0; seed < 4; seed++) {
    const solids = tangle(seed);
    const { world, view } = draw({
      subject: 'polyhedra',
      polyhedra: { solids },
      camera: { ...camera, azimuth: 77 * seed },
      display,
    });
    const projection = cameraProjection(world.framing, view);
    const rows = depthsOf(world, projection);
    const triangles = solids.map(({ vertices }) => vertices);
    for (const [x, y] of pixels(view)) {
      const { index } = firstMet(
        rayThrough(projection, x, y),
        triangles,
        projection.perspective ? projection.depthScale : 0,
        true,
      );
      hits += index >= 0;
      wrong += (rows[y].surfaces[x] & 63) !== (index < 0 ? 0 : 2 + index);
    }
  }
  // Snapping moves an edge by up to 1/32 of a pixel, past about that share of the centres along it.
  expect(hits).toBeGreaterThan(3000);
  expect(wrong / hits).toBeLessThan(0.02);
});

test('the depths of a relief are those of rays cast at its facets', () => {
  const { scene, world, view } = draw({
    extends: 'valley',
    relief: { facets: 2000 },
    forest: { count: 0 },
    display: { width: 48, height: 36 },
  });
  const projection = cameraProjection(world.framing, view);
  const rows = depthsOf(world, projection);
  const relief = reliefOf(scene);
  const triangles = trianglesOf(relief.position, relief.triangles).filter((corners) => corners.some(([, y]) => y > 0));
  const errors = [...pixels(view)].flatMap(([x, y]) => {
    const { distance } = firstMet(rayThrough(projection, x, y), triangles, projection.depthScale, true);
    return distance === Infinity ? [] : [Math.abs(projection.depthScale / rows[y].depths[x] / distance - 1)];
  });
  expect(errors.length).toBeGreaterThan(500);
  expect(errors.filter((error) => error > 0.02).length / errors.length).toBeLessThan(0.02);
});

test.each([10, 40, 60])('shadows fall where a ray toward a sun at %i° is stopped: no acne, no gap', (elevation) => {
  const input = {
    extends: 'house',
    visibility: 'depth',
    sun: { azimuth: 110, elevation },
    camera: { elevation: 35, zoom: 0.7 },
    ground: { mottle: 0 },
    display: { width: 160, height: 120 },
  };
  const shadowed = draw(input);
  const unshadowed = draw({ ...input, shadows: { cast: false } });
  const projection = cameraProjection(shadowed.world.framing, shadowed.view);
  const triangles = trianglesOf(geometryOf(shadowed.world).mesh.positions, geometryOf(shadowed.world).mesh.faces);
  const toSun = heading(110, elevation);
  let [inShadow, wrong] = [0, 0];
  for (const [x, y] of pixels(shadowed.view)) {
    const ray = rayThrough(projection, x, y);
    const { index, distance } = firstMet(ray, triangles, 0, true);
    const onGround = shadowed.rampAt(x, y) === GROUND_RAMP;
    if (onGround !== index < 0) continue;
    const point = pointOn(ray, onGround ? -ray.origin[1] / ray.direction[1] : distance);
    const [a, b, c] = triangles[index] ?? [];
    const normal = onGround
      ? [0, 1, 0]
      : vec3.normalize([], vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a)));
    // A face turned from the sun, and an outline, have no sunlight to lose.
    if (vec3.dot(normal, toSun) < 0.1 || unshadowed.levelAt(x, y) < 8) continue;
    const expected = firstMet({ origin: point, direction: toSun }, triangles, 1e-3).index >= 0;
    inShadow += expected;
    wrong += expected !== shadowed.levelAt(x, y) < unshadowed.levelAt(x, y);
  }
  expect(inShadow).toBeGreaterThan(100);
  expect(wrong).toBeLessThan(8 + 0.02 * inShadow);
});

describe.each([
  ['bare', { density: [0] }],
  ['leafy', { size: 1.2 }],
])('the shadow of a %s tree', (_, foliage) => {
  const tree = { topology: { order: 3 }, diameter: 1.5, foliage, bark: { density: 0 } };
  const shadeOf = (scenery) => {
    const { positions, faces, sheets } = flatten(scenery);
    return shadeOnGround([...trianglesOf(positions, faces), ...trianglesOf(positions, sheets)], heading(-65, 35));
  };

  test.each(['thesis', 'adaptive'])('is where its own wood and leaves stop the sun, with %s detail', (detail) => {
    const { world, view, rampAt, levelAt } = draw({
      tree,
      detail,
      camera: { elevation: 70, zoom: 0.6 },
      sun: { azimuth: -65, elevation: 35 },
      shadows: { softness: 0 },
      ground: { mottle: 0 },
      display: { width: 200, height: 160 },
    });
    const projection = cameraProjection(world.framing, view);
    // In a large picture every twig is a round cone, and every leaf has its outline.
    const closeUp = buildWorld(resolveScene({ tree, display: { width: 2000, height: 2000 } }));
    const [byTree, byStandIns] = [closeUp.scenery, world.casters].map(shadeOf);
    const groundAt = (x, y) => {
      const ray = rayThrough(projection, x, y);
      return pointOn(ray, -ray.origin[1] / ray.direction[1]);
    };
    const lit = levelAt(0, view.height - 1);
    const counts = { expected: 0, drawn: 0, offStandIns: 0, offTree: 0, farOffTree: 0 };
    for (const [x, y] of pixels(view)) {
      if (rampAt(x, y) !== GROUND_RAMP) continue;
      const [point, isDark] = [groundAt(x, y), levelAt(x, y) < lit];
      counts.expected += byTree(point);
      counts.drawn += isDark;
      counts.offStandIns += byStandIns(point) !== isDark;
      if (byTree(point) === isDark) continue;
      counts.offTree++;
      const around = [...pixels({ width: 5, height: 5 })].map(([i, j]) => groundAt(x + i / 2 - 1, y + j / 2 - 1));
      counts.farOffTree += around.every((near) => byTree(near) !== isDark);
    }
    expect(counts.expected).toBeGreaterThan(500);
    expect(Math.abs(counts.drawn / counts.expected - 1)).toBeLessThan(0.1);
    expect(counts.offStandIns / counts.expected).toBeLessThan(0.1);
    // Stand-ins are rectangles (§7.3.7), so the outline may move, but by less than a pixel.
    expect(counts.offTree / counts.expected).toBeLessThan(0.25);
    expect(counts.farOffTree / counts.expected).toBeLessThan(0.01);
  });
});

test('mountains shade the ground that a ray toward the sun cannot leave, even in a coarse shadow map', () => {
  const input = {
    subject: 'landscape',
    seed: 17,
    relief: { facets: 20_000, edge: 'cut', rivers: 0, mottle: 0, ragged: 0 },
    camera: { azimuth: 0, elevation: 90, projection: 'orthographic', target: [0, 0, 0], zoom: 1.7 },
    sun: { azimuth: 70, elevation: 20 },
    shadows: { size: 400 },
    display: { width: 72, height: 72 },
  };
  const [shadowed, unshadowed, sunless] = [
    {},
    { shadows: { cast: false } },
    { sun: { ...input.sun, strength: 0 } },
  ].map((change) => draw({ ...input, ...change }));
  const projection = cameraProjection(shadowed.world.framing, shadowed.view);
  const probe = new Probe(reliefOf(shadowed.scene));
  const direction = heading(70, 20);
  const counts = { deep: 0, missed: 0, clear: 0, acne: 0 };
  for (const [x, y] of pixels(shadowed.view)) {
    if (unshadowed.levelAt(x, y) === sunless.levelAt(x, y)) continue;
    const [east, , south] = rayThrough(projection, x, y).origin;
    const ray = { origin: [east, probe.altitudeAt(east, south), south], direction };
    let clearance = Infinity;
    for (let metres = 30; metres < 1800; metres += 10) {
      const [u, altitude, v] = pointOn(ray, metres);
      if (Math.max(Math.abs(u), Math.abs(v)) < 1500) clearance = Math.min(clearance, altitude - probe.altitudeAt(u, v));
    }
    const isDark = shadowed.levelAt(x, y) < unshadowed.levelAt(x, y);
    counts.deep += clearance < -15;
    counts.missed += clearance < -15 && !isDark;
    counts.clear += clearance > 10;
    counts.acne += clearance > 10 && isDark;
  }
  expect(Math.min(counts.deep, counts.clear)).toBeGreaterThan(200);
  expect(counts.missed / counts.deep).toBeLessThan(0.01);
  expect(counts.acne / counts.clear).toBeLessThan(0.01);
});
