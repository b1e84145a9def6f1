import { vec3 } from 'gl-matrix';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { poseOf, treeOf } from '../../src/build/tree.ts';
import { models, resolveScene } from '../../src/index.ts';
import { posedNodes } from '../../src/models/tree/rig.ts';
import { triples, validGlb } from './glb.ts';

const OAK = { extends: 'oak', seed: 31 };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const texelsOf = ({ png }) => PNG.sync.read(Buffer.from(png));

/** To the nearest side of a triangle. */
function gapTo({ positions, indices }) {
  const points = triples(positions);
  const sides = triples(indices).map(([a, , c]) => [points[a], vec3.subtract([], points[c], points[a])]);
  const offset = [];
  return (point) =>
    sides.reduce((least, [from, along]) => {
      const share = Math.min(Math.max(vec3.dot(vec3.subtract(offset, point, from), along) / vec3.sqrLen(along), 0), 1);
      return Math.min(least, vec3.length(vec3.scaleAndAdd(offset, offset, along, -share)));
    }, Infinity);
}

describe('bark', () => {
  it.each([200, 8000])('is closed at %i triangles', (triangles) => {
    const [{ positions, indices, uvs }] = models(OAK, { triangles })[0].parts;
    const points = triples(positions).map(String);
    const sides = triples(indices).flatMap((corners) =>
      corners.map((from, at) => [points[from], points[corners[(at + 1) % 3]]]),
    );
    const known = new Set(sides.map((side) => side.join(' ')));
    expect(sides.filter(([from, to]) => !known.has(`${to} ${from}`))).toEqual([]);
    expect(uvs.length / 2).toBe(points.length);
  });

  it('keeps the leaves within 0.4 m of wood at 8,000 triangles', () => {
    const [bark, leaves] = models(OAK, { triangles: 8000 })[0].parts;
    const corners = triples(leaves.positions);
    const gap = gapTo(bark);
    const some = triples(leaves.indices).filter((_, at) => at % 20 === 0);
    expect(
      median(some.map((own) => gap([0, 1, 2].map((axis) => own.reduce((sum, at) => sum + corners[at][axis] / 3, 0))))),
    ).toBeLessThan(0.4);
  });
});

describe('a textured tree', () => {
  const lods = [12_000, 3000, 800];
  const levels = models(OAK, { textured: true, lods });

  it('is a valid file of under 4 MB, with its levels, an impostor and a collider', async () => {
    const { bytes, gltf } = await validGlb(OAK, { textured: true, lods, collider: true, name: 'oak' });
    expect(bytes.length).toBeLessThan(4e6);
    expect(gltf.nodes.map(({ name }) => name)).toEqual([
      'oak_LOD0',
      'oak_LOD1',
      'oak_LOD2',
      'oak_LOD3',
      'oak_trunk-convcolonly',
    ]);
    expect(gltf.materials.filter(({ normalTexture }) => normalTexture)).toHaveLength(1);
    expect(gltf.materials.filter(({ alphaMode }) => alphaMode === 'MASK')).toHaveLength(4);
  });

  it('keeps to each budget, and to one outline', () => {
    const counts = levels.map(({ parts }) => parts.reduce((sum, { indices }) => sum + indices.length / 3, 0));
    for (const [level, budget] of lods.entries())
      expect([counts[level] <= budget, counts[level] > 0.95 * budget]).toEqual([true, true]);
    const tops = levels.map(({ parts }) => Math.max(...triples(parts.at(-1).positions).map(([, y]) => y)));
    for (const top of tops) expect(Math.abs(top / tops[0] - 1)).toBeLessThan(0.1);
  });

  it('has cards whose last mipmap passes the alpha test, and whose clear texels are green', () => {
    for (const { parts } of levels.slice(0, 3)) {
      const { texture } = parts[1];
      const { data } = texelsOf(texture);
      const cover = data.filter((alpha, at) => at % 4 === 3 && alpha > 0).length / (data.length / 4);
      expect(cover).toBeGreaterThan(texture.cutoff);
      expect([data[3], data[1] > data[0] + 10]).toEqual([0, true]);
    }
  });

  it('has bark that tiles', () => {
    const { data, width } = texelsOf(levels[0].parts[0].texture);
    const stepAfter = (column) =>
      [...Array(width).keys()].reduce(
        (sum, y) => sum + Math.abs(data[4 * (y * width + column)] - data[4 * (y * width + ((column + 1) % width))]),
        0,
      );
    const inner = [...Array(width - 1).keys()].map(stepAfter);
    expect(stepAfter(width - 1)).toBeLessThanOrEqual(Math.max(...inner));
    expect(median(inner)).toBeGreaterThan(width);
  });

  it("sways, by the manual's formula, as the renderers' tree does", () => {
    const { tree, seed } = resolveScene(OAK);
    const { skeleton } = treeOf(tree, seed);
    const nodes = new Map(triples(skeleton.position).map((point, node) => [`${point}`, node]));
    const [{ positions, wind }] = levels[0].parts;
    const tips = triples(positions).flatMap((point, vertex) =>
      nodes.has(`${point}`) ? [[vertex, nodes.get(`${point}`)]] : [],
    );
    expect(tips.length).toBeGreaterThan(500);
    const pairs = [0.1, 0.35, 0.6, 0.85].flatMap((phase) => {
      const posed = posedNodes(skeleton.position, poseOf(skeleton, { strength: 0.4, direction: 90, phase }));
      return tips.map(([vertex, node]) => {
        const [[lean, flutter], gust, limbs] = wind.map((set) => [set[2 * vertex], set[2 * vertex + 1]]);
        const angle = 2 * Math.PI * phase;
        const wave = ([sine, cosine], cycles) => sine * Math.sin(cycles * angle) + cosine * Math.cos(cycles * angle);
        const sway = lean + wave(gust, 1) + wave(limbs, 2) + flutter * Math.sin(5 * angle + node);
        return [0.4 * sway, posed[3 * node] - skeleton.position[3 * node]];
      });
    });
    const error =
      median(pairs.map(([ours, theirs]) => Math.abs(ours - theirs))) / median(pairs.map(([, theirs]) => theirs));
    expect(error).toBeLessThan(0.3);
  });
});

it("a paletted tree has only the palette's colours", () => {
  const colours = ['#101018', '#402830', '#80502c', '#204828', '#3c8030', '#78b040'];
  const levels = models({ extends: 'maple', palette: { colours } }, { paletted: true, lods: [600] });
  for (const part of levels.flatMap(({ parts }) => parts)) {
    const { data } = texelsOf(part.texture);
    const used = new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4));
    const opaque = [...used]
      .map((word) => Buffer.from(Uint32Array.of(word).buffer).toString('hex'))
      .filter((hex) => hex.endsWith('ff'));
    expect(opaque.length).toBeGreaterThan(0);
    expect(colours).toEqual(expect.arrayContaining(opaque.map((hex) => `#${hex.slice(0, 6)}`)));
    expect([part.isPixelated, part.colours.every((channel) => channel === 1)]).toEqual([true, true]);
  }
});

it.each([
  'dead-tree',
  { tree: { age: 0 } },
  { tree: { topology: { order: 1 } } },
  { tree: { topology: { order: 4 }, geometry: { planar: true }, drawing: { style: 'wireframe' } } },
])('%j is valid with textures, at the least budget too', async (scene) => {
  const { gltf } = await validGlb(scene, { textured: true, lods: [1000, 100], collider: true });
  expect(gltf.nodes.length).toBeGreaterThan(2);
});

it("lays an impostor's level pane where the crown is widest", () => {
  const [{ positions }] = models('fir', { lods: [100] })[1].parts;
  const heights = positions.filter((_, at) => at % 3 === 1);
  expect(heights.at(-1)).toBeLessThan(0.3 * Math.max(...heights));
});
