import { vec3 } from 'gl-matrix';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { treeOf } from '../../src/build/tree.ts';
import { analyse, exportAs, models, open, render, resolveScene } from '../../src/index.ts';
import { distance, triples, validGlb } from './glb.ts';

const TREE = { seed: 4, tree: { height: 6, topology: { order: 5 } } };
const LAND = {
  subject: 'landscape',
  relief: { facets: 3000, size: 1000, height: 200 },
  forest: { count: 40, variants: 1, species: [{ preset: 'dead-tree' }] },
};

describe('a tree', () => {
  it.each(['birch', 'fir'])('keeps every twig and every leaf of a %s when there is no budget', (name) => {
    const { tree, seed } = resolveScene(name);
    const { skeleton, foliage } = treeOf(tree, seed);
    const [bark, leaves] = models(name)[0].parts;
    const vertices = new Set(triples(bark.positions).map(String));
    const tips = triples(skeleton.position).filter((_, node) => skeleton.end[node] === node + 1);
    expect(tips.length).toBeGreaterThan(1000);
    expect(tips.filter((tip) => !vertices.has(`${tip}`))).toEqual([]);
    expect(leaves.indices.length / 3).toBeGreaterThanOrEqual(2 * foliage.count);
  });

  it.each([100, 1000, 10_000, 100_000])('uses most of a budget of %i, and no more', async (triangles) => {
    const { info, gltf } = await validGlb(TREE, { triangles });
    expect(info.totalTriangleCount).toBeLessThanOrEqual(triangles);
    expect(info.totalTriangleCount).toBeGreaterThan(0.4 * triangles);
    expect(gltf.materials.map(({ name, doubleSided = false }) => [name, doubleSided])).toEqual([
      ['bark', false],
      ['leaves', true],
    ]);
  });

  it('keeps its skeleton under a budget', () => {
    const { skeleton } = treeOf(resolveScene(TREE).tree, TREE.seed);
    const nodes = triples(skeleton.position);
    const reach = (node) => skeleton.thickness[node] + distance(nodes[node], nodes[Math.max(skeleton.parent[node], 0)]);
    const bark = triples(models(TREE, { triangles: 1500 })[0].parts[0].positions);
    expect(bark.length).toBeGreaterThan(100);
    expect(bark.filter((vertex) => !nodes.some((at, node) => distance(vertex, at) < reach(node)))).toEqual([]);
  });

  it('has brown bark that faces outward, green leaves, and its height in metres', () => {
    const [bark, leaves] = models(TREE)[0].parts;
    expect(triples(bark.colours).every(([red, green]) => red >= green)).toBe(true);
    expect(triples(leaves.colours).every(([red, green]) => green > red)).toBe(true);
    const [positions, normals] = [triples(bark.positions), triples(bark.normals)];
    expect(Math.max(...positions.map(([, y]) => y))).toBeCloseTo(6, 0);
    const foot = [...positions.keys()].filter((v) => positions[v][1] < 0.1 && distance(positions[v], [0, 0, 0]) > 0.1);
    expect(foot.length).toBeGreaterThan(5);
    expect(foot.every((v) => positions[v][0] * normals[v][0] + positions[v][2] * normals[v][2] > 0)).toBe(true);
  });

  it('comes back from SWC with the same orders and lengths', async () => {
    const { scene, assets } = await open('t.swc', async () => (await exportAs('swc', TREE)).bytes);
    const back = analyse(scene, { assets });
    expect(back.biorders).toEqual(analyse(TREE).biorders);
    expect(back.totalLength).toBeCloseTo(analyse(TREE).totalLength, 2);
  });
});

it.each([
  'oak',
  'dead-tree',
  'apple',
  'house-wireframe',
  'leaf',
  { tree: { age: 0 } },
  { tree: { topology: { order: 4 }, geometry: { planar: true }, drawing: { style: 'wireframe' } } },
])('writes %j as glTF that the validator has nothing to say about', async (scene) => {
  expect((await validGlb(scene)).info.totalTriangleCount).toBeGreaterThan(10);
});

describe('a landscape', () => {
  it('has land, rivers, sea and trees that stand on the land', async () => {
    const { gltf } = await validGlb(LAND);
    expect(gltf.meshes.map(({ name }) => name)).toEqual(['land', 'rivers', 'sea', 'dead-tree-1']);
    const ground = triples(models(LAND)[0].parts[0].positions);
    const feet = gltf.nodes.filter(({ mesh }) => mesh === 3).map(({ translation }) => translation);
    expect(feet).toHaveLength(40);
    expect(feet.every((foot) => ground.some((vertex) => distance(foot, vertex) < 40))).toBe(true);
  });

  it('turns and leans a listed tree as the picture does', async () => {
    const trees = [{ at: [0, 0], turn: 90, lean: 30 }, { at: [5, 0] }];
    const { gltf } = await validGlb({ ...LAND, forest: { ...LAND.forest, count: 0, trees } });
    const [turned, upright] = gltf.nodes.filter(({ translation }) => translation);
    const trunk = vec3.transformQuat([], [0, 1, 0], turned.rotation);
    expect(distance(trunk, [0.5, Math.sqrt(0.75), 0])).toBeLessThan(1e-6);
    expect(distance(vec3.transformQuat([], [1, 0, 0], turned.rotation), [0, 0, -1])).toBeLessThan(1e-6);
    expect(upright.rotation).toBeUndefined();
  });

  it('has a heightmap whose stated range gives back the mesh', async () => {
    const { bytes, summary } = await exportAs('r16', LAND, { side: 513 });
    expect(bytes.length).toBe(2 * 513 * 513);
    const [low, high] = /0 is (.+) m and 65,535 is (.+) m/.exec(summary).slice(1).map(Number);
    const cell = (metres) => Math.round((metres / 1000 + 0.5) * 512);
    const file = Buffer.from(bytes);
    const errors = triples(models(LAND)[0].parts[0].positions).map(([x, y, z]) => {
      const sample = file.readUInt16LE(2 * (cell(z) * 513 + cell(x)));
      return Math.abs(low + ((high - low) * sample) / 65_535 - Math.max(y, 0));
    });
    expect(Math.max(...errors)).toBeLessThan(4);
  });

  it('groups its trees, turns them every way, and can instance them', async () => {
    const { gltf } = await validGlb(LAND);
    expect(gltf.scenes[0].nodes.map((node) => gltf.nodes[node].name)).toEqual(['land', 'rivers', 'sea', 'forest']);
    const turns = gltf.nodes.filter(({ rotation }) => rotation).map(({ rotation }) => Math.acos(rotation[3]) / Math.PI);
    expect(new Set(turns.map((turn) => Math.floor(4 * turn))).size).toBe(4);

    const instanced = (await validGlb(LAND, { instanced: true })).gltf;
    const { attributes } = instanced.nodes.find(({ mesh }) => mesh === 3).extensions.EXT_mesh_gpu_instancing;
    expect(instanced.nodes).toHaveLength(5);
    expect(Object.values(attributes).map((at) => instanced.accessors[at].count)).toEqual([40, 40, 40]);
  });

  it('has maps that lie on its heightmap, at any side', async () => {
    const side = 127;
    const { bytes, beside } = await exportAs('raw', LAND, { side, maps: true });
    const { trees, strata, highest } = JSON.parse(Buffer.from(beside['-terrain.json']).toString());
    const image = (name) => PNG.sync.read(Buffer.from(beside[`-${name}.png`])).data;
    const [water, splats] = [
      image('water'),
      [...new Set(strata.map(({ splat }) => splat))].map((n) => image(`splat-${n}`)),
    ];
    const altitude = (at) => (Buffer.from(bytes).readUInt16LE(2 * at) * highest) / 65_535;
    const samples = [...Array(side * side).keys()];
    const wetShare = (some) => some.filter((at) => water[4 * at]).length / some.length;
    expect(wetShare(samples.filter((at) => altitude(at) === 0))).toBeGreaterThan(0.97);
    expect(wetShare(samples.filter((at) => altitude(at) > 5))).toBeLessThan(0.05);
    const weightsAt = (at) => splats.flatMap((splat) => [...splat.subarray(4 * at, 4 * at + 4)]);
    expect(samples.every((at) => weightsAt(at).reduce((sum, own) => sum + own) === 255)).toBe(true);
    const summit = samples.reduce((best, at) => (altitude(at) > altitude(best) ? at : best));
    expect(strata[weightsAt(summit).indexOf(255)].name).toMatch(/snow|rock/);
    expect(trees).toHaveLength(40);
    for (const { species, position } of trees) {
      const [column, , row] = position.map((metres) => Math.round((metres / 1000 + 0.5) * (side - 1)));
      expect(species).toBe('dead-tree');
      expect(Math.abs(altitude(row * side + column) - position[1])).toBeLessThan(6);
    }
  });

  it('is analysed as its main river', () => {
    const { strahler, terminals, branchements, totalLength } = analyse(LAND);
    expect(strahler).toBeGreaterThan(1);
    expect(branchements).toBe(terminals - 1);
    expect(totalLength).toBeGreaterThan(1000);
  });
});

it("writes the frame's palette, in index order", async () => {
  const scene = { ...TREE, display: { width: 4, height: 4 } };
  const text = Buffer.from((await exportAs('hex', scene)).bytes).toString();
  expect(text.replaceAll('\n', '')).toBe(Buffer.from(render(scene).palette).toString('hex'));
});

it.each([
  ['r16', TREE, {}, /needs a landscape/],
  ['r16', LAND, { side: 5000 }, /side: expected at most 4097/],
  ['glb', TREE, { lods: [800, 3000] }, /largest first/],
  ['glb', TREE, { lods: [800], triangles: 800 }, /either/],
  ['glb', LAND, { lods: [800] }, /"lods" is for a tree/],
  ['glb', TREE, { triangles: 5 }, /at least 100/],
  ['glb', { lineup: [{}, {}] }, {}, /lines up 2/],
  ['swc', TREE, { triangles: 500 }, /no "triangles" option/],
  ['gbl', TREE, {}, /Did you mean/],
])('refuses %s of case %#', async (format, scene, options, message) => {
  await expect(exportAs(format, scene, options)).rejects.toThrow(message);
});
