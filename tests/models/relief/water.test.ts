import { describe, expect, test } from 'vitest';
import { buildWorld } from '../../../src/build/build.ts';
import { reliefOf } from '../../../src/build/landscape.ts';
import { MATERIAL_MASK } from '../../../src/geometry/paint.ts';
import { waterMesh } from '../../../src/geometry/waters.ts';
import { rasterise } from '../../../src/models/relief/heightmap.ts';
import { Probe } from '../../../src/models/relief/probe.ts';
import { resolveScene } from '../../../src/scene/resolve.ts';
import { Ground } from '../../../src/world/ground.ts';

const landOf = (relief, seed = 1, assets = undefined) =>
  reliefOf(resolveScene({ seed, relief: { facets: 30_000, ...relief } }), assets);
const riversOf = ({ order }) => [...order.keys()].filter((v) => order[v] > 0);
const levelsOf = ({ flood }) => [...new Set(flood)].filter((level) => level > 0);

describe.each([2, 17, 40])('at seed %d', (seed) => {
  const at = [300 - 20 * seed, 25 * seed - 400];
  const relief = landOf({ lakes: [{ at, radius: 150 }] }, seed);
  const { flood, position, downstream, triangles } = relief;

  test('a placed lake is level, about as large as asked, and held in all round', () => {
    const level = new Probe(relief).moveTo(...at).lakeLevel;
    const area = (flood.filter((own) => own === level).length * relief.width * relief.depth) / flood.length;
    expect(level).toBeGreaterThan(0);
    expect(Math.sqrt(area / Math.PI) / 150).toBeGreaterThan(0.6);
    expect(Math.sqrt(area / Math.PI) / 150).toBeLessThan(1.6);
    const rim = [...triangles].filter((v, e) => !flood[v] && [0, 1, 2].some((i) => flood[triangles[e - (e % 3) + i]]));
    expect(rim.filter((v) => relief.order[v] === 0 && position[3 * v + 1] < level - 0.5)).toEqual([]);
    expect(new Ground([relief]).altitudeAt(...at)).toBe(level);
  });

  test('its water gets out, and runs down to the sea', () => {
    let v = flood.findIndex((level) => level > 0);
    const level = flood[v];
    for (; downstream[v] >= 0; v = downstream[v]) if (!flood[v]) expect(position[3 * v + 1]).toBeLessThan(level + 0.01);
    expect(position[3 * v + 1]).toBeLessThanOrEqual(0);
  });

  test('rivers never climb, widen as they go, and lie in their beds', () => {
    const { level, width } = relief.channels;
    for (const v of riversOf(relief)) {
      expect(level[downstream[v]]).toBeLessThanOrEqual(level[v]);
      expect(width[downstream[v]]).toBeGreaterThanOrEqual(width[v]);
      expect(position[3 * v + 1]).toBeLessThan(level[v]);
    }
  });
});

test('no river climbs in the default heightmap, read from the nearest sample or between four', () => {
  for (const input of [{ subject: 'landscape' }, { extends: 'valley', seed: 9, relief: { waters: 'thesis' } }]) {
    const relief = reliefOf(resolveScene(input));
    const { side, samples } = rasterise(relief);
    const readings = (v) => {
      const [x, z] = [0, 2].map((axis) => (relief.position[3 * v + axis] / relief.width + 0.5) * (side - 1));
      const [column, row] = [x, z].map((place) => Math.min(Math.floor(place), side - 2));
      const along = (r) =>
        samples[r * side + column] * (column + 1 - x) + samples[r * side + column + 1] * (x - column);
      return [samples[Math.round(z) * side + Math.round(x)], along(row) * (row + 1 - z) + along(row + 1) * (z - row)];
    };
    const climbing = riversOf(relief).filter((v) =>
      readings(relief.downstream[v]).some((below, way) => below > readings(v)[way] + 1e-6),
    );
    expect(riversOf(relief).length).toBeGreaterThan(500);
    expect(climbing).toEqual([]);
  }
});

test("a river's banks end in the ground", () => {
  const relief = landOf({ riverWidth: 40 }, 6);
  const { positions, paints } = waterMesh(relief, undefined);
  const probe = new Probe(relief);
  const banks = [...paints.keys()].filter((vertex) => (paints[vertex] & MATERIAL_MASK) === 0);
  // A section's two banks have three vertices each, from left to right.
  const feet = banks.filter((_, i) => i % 6 === 0 || i % 6 === 5);
  expect(feet.length).toBeGreaterThan(500);
  expect(feet.filter((v) => positions[3 * v + 1] > probe.altitudeAt(positions[3 * v], positions[3 * v + 2]))).toEqual(
    [],
  );
});

test('generated land has more lakes the more of its hollows are filled', () => {
  const counts = [0, 0.3, 1].map((hollows) => levelsOf(landOf({ hollows }, 4)).length);
  expect(counts[0]).toBe(0);
  expect(counts[1]).toBeGreaterThan(1);
  expect(counts[2]).toBeGreaterThan(counts[1]);
});

test("a survey's crater fills to the lowest point of its rim", () => {
  const altitudes = new Float32Array(101 * 101).map((_, at) => {
    const [x, z] = [(at % 101) - 50, Math.floor(at / 101) - 50];
    return 1000 + (200 + x) * Math.exp(-(((Math.hypot(x, z) - 25) / 10) ** 2));
  });
  const assets = { elevations: new Map([['crater.tif', { width: 101, height: 101, altitudes, cell: [10, 10] }]]) };
  const relief = landOf({ file: 'crater.tif', hollows: 0.2 }, 1, assets);
  expect(levelsOf(relief).map((level) => Math.round((level + relief.survey.datum) / 5) * 5)).toEqual([1175]);
  expect(landOf({ file: 'crater.tif' }, 1, assets).flood).toBeUndefined();
});

test('no tree stands in a lake, even one that is listed there', () => {
  const forest = {
    count: 8000,
    imageSize: 16,
    variants: 1,
    trees: [{ at: [0, 300] }],
    patches: [{ at: [0, 300], radius: 300, density: 1 }],
  };
  const world = buildWorld(
    resolveScene({ relief: { facets: 30_000, lakes: [{ at: [0, 300], radius: 200 }] }, forest }),
  );
  const probe = new Probe(world.framing.maps[0]);
  const { placements, prototypeOf } = world.scenery.instances;
  expect(probe.moveTo(0, 300).isInLake).toBe(true);
  expect(
    [...prototypeOf.keys()].filter((i) => probe.moveTo(placements[4 * i], placements[4 * i + 2]).isInLake),
  ).toEqual([]);
});

test('a lake off the map is refused, with the size of the map', () => {
  expect(() => landOf({ lakes: [{ at: [9000, 0], radius: 50 }] })).toThrow(/lakes\[0\].*off the map.*1500/);
});
