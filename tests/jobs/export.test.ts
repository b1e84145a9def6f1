import { vec3 } from 'gl-matrix';
import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { treeOf } from '../../src/build/tree.ts';
import { analyse, exportAs, models, open, render, resolveScene } from '../../src/index.ts';

const TREE = { seed: 4, tree: { height: 6, topology: { order: 5 } } };
const LAND = {
  subject: 'landscape',
  relief: { facets: 3000, size: 1000, height: 200 },
  forest: { count: 40, variants: 1, species: [{ preset: 'dead-tree' }] },
};

const triples = (array) => Array.from({ length: array.length / 3 }, (_, i) => [...array.subarray(3 * i, 3 * i + 3)]);
const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);

async function validGlb(scene, options?) {
  const { bytes } = await exportAs('glb', scene, options);
  const { issues, info } = await validateBytes(bytes);
  expect(issues.messages).toEqual([]);
  const file = Buffer.from(bytes);
  return { info, gltf: JSON.parse(file.toString('utf8', 20, 20 + file.readUInt32LE(12))) };
}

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
    expect(gltf.meshes.map(({ name }) => name)).toEqual(['land', 'rivers', 'sea', 'tree-1']);
    const ground = triples(models(LAND)[0].parts[0].positions);
    const feet = gltf.nodes.filter(({ mesh }) => mesh === 3).map(({ translation }) => translation);
    expect(feet).toHaveLength(40);
    expect(feet.every((foot) => ground.some((vertex) => distance(foot, vertex) < 40))).toBe(true);
  });

  it('turns and leans a listed tree as the picture does', async () => {
    const trees = [{ at: [0, 0], turn: 90, lean: 30 }, { at: [5, 0] }];
    const { gltf } = await validGlb({ ...LAND, forest: { ...LAND.forest, count: 0, trees } });
    const [turned, upright] = gltf.nodes.filter(({ name }) => name === 'tree-1');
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
  ['r16', LAND, { side: 1000 }, /side: expected 33 or 65/],
  ['glb', TREE, { triangles: 5 }, /at least 100/],
  ['glb', { lineup: [{}, {}] }, {}, /lines up 2/],
  ['swc', TREE, { triangles: 500 }, /no "triangles" option/],
  ['gbl', TREE, {}, /Did you mean/],
])('refuses %s of case %#', async (format, scene, options, message) => {
  await expect(exportAs(format, scene, options)).rejects.toThrow(message);
});
