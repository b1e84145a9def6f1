// The rows that have a peer or a target.

import { MeshBasicMaterial } from 'three';
import { TerrainGenerator } from 'three/addons/generators/TerrainGenerator.js';
import { TreeGenerator } from 'three/addons/generators/TreeGenerator.js';
import { MaterialList } from '../../src/build/material-list.ts';
import { materialsOfTree, treeOf } from '../../src/build/tree.ts';
import { evenDetail } from '../../src/geometry/detail.ts';
import { countTriangles } from '../../src/geometry/geometry.ts';
import { meshTree } from '../../src/geometry/tree.ts';
import { generateRelief } from '../../src/models/relief/generate.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { timeFlatFill } from './flat-fill.ts';
import { counted, type Measure, once, time } from './measure.ts';
import { command, inPage } from './places.ts';
import { RENDERERS } from './renderers.ts';
import type { Row } from './row.ts';
import { reseed, scriptsBeforeFirstPicture } from './viewer.ts';

const OAK = { extends: 'oak' };
const VALLEY = { extends: 'valley' };
const THOROUGH = { warmUps: 10, runs: 21 };

const ezOak = { name: 'EZ-Tree "Oak Large"', measure: once(() => inPage('peers', 'orbitOak')) };
const ezWood = { name: '100 EZ-Tree "Oak Medium"', measure: once(() => inPage('peers', 'orbitWood')) };
const ezSeed = { name: 'EZ-Tree', measure: once(() => inPage('peers', 'reseedOak')) };
const softwareOak = once(() => RENDERERS.software(OAK, 'orbit', THOROUGH));

export const headlineRows: Row[] = [
  // These three need no browser, and come before one is running beside them.
  {
    name: 'ramure render oak, whole process',
    ours: () => command('render oak', 'oak.png', 11),
    target: { under: 500 },
  },
  {
    name: 'skeleton and bark mesh of the oak',
    unit: 'triangles/ms',
    ours: ourBark,
    peer: { name: "three's TreeGenerator", measure: threesBark },
    target: { ahead: 2 },
  },
  {
    name: 'relief of 131,000 facets with its rivers',
    ours: ourRelief,
    peer: { name: "three's TerrainGenerator, no rivers", measure: threesRelief },
    target: { ahead: 1 },
  },
  { name: 'oak, software', ours: softwareOak, peer: ezOak, target: { ahead: 8 } },
  { name: 'oak, WebGL2', ours: () => RENDERERS.WebGL2(OAK, 'orbit', THOROUGH), peer: ezOak, target: { ahead: 2 } },
  {
    name: 'valley, software',
    ours: () => RENDERERS.software(VALLEY, 'orbit', THOROUGH),
    peer: ezWood,
    target: { ahead: 15 },
  },
  {
    name: 'valley, WebGL2',
    ours: () => RENDERERS.WebGL2(VALLEY, 'orbit', { runs: 9 }),
    peer: ezWood,
    target: { ahead: 6 },
  },
  { name: 'new oak in the viewer, software', ours: () => reseed('software'), peer: ezSeed, target: { ahead: 5 } },
  { name: 'new oak in the viewer, WebGL2', ours: () => reseed('webgl2'), peer: ezSeed, target: { ahead: 5 } },
  {
    name: "the viewer's JavaScript before the first picture, gzipped",
    unit: 'kB',
    ours: scriptsBeforeFirstPicture,
    target: { under: 130 },
  },
  {
    name: 'oak, software, against its floor',
    ours: softwareOak,
    peer: { name: 'flat fill', measure: () => timeFlatFill(OAK) },
  },
];

/** Every edge is a cone, as every one of the peer's is a tube: no twig is left as a line, and there are no dashes. */
function ourBark(): Promise<Measure> {
  const { tree } = resolveScene({ ...OAK, tree: { foliage: { density: [0] }, bark: { density: 0 } } });
  const materials = materialsOfTree(tree, new MaterialList());
  return throughput(() => {
    const geometry = meshTree(treeOf(tree, 1), materials, { ...evenDetail(50), thesis: true });
    return { triangles: countTriangles(geometry), positions: geometry.mesh.positions };
  });
}

function threesBark(): Promise<Measure> {
  const generator = new TreeGenerator(new MeshBasicMaterial());
  return throughput(() => {
    const { index, attributes } = generator.build().geometry;
    return { triangles: index.count / 3, positions: attributes.position.array };
  });
}

/** Each side is warmed on the same number of triangles, however large its tree. */
async function throughput(build: () => { triangles: number; positions: Float32Array }): Promise<Measure> {
  const { triangles } = build();
  const warmUps = Math.ceil(20_000_000 / triangles);
  const { value, checksum } = await time(() => build().positions, { warmUps, runs: 21 });
  return { value: triangles / value, note: counted(triangles, 'triangles'), checksum };
}

function ourRelief(): Promise<Measure> {
  const { relief } = resolveScene({ ...VALLEY, relief: { facets: 131_072 } });
  return time((run) => generateRelief(relief, run).position, { warmUps: 3, runs: 9 });
}

function threesRelief(): Promise<Measure> {
  const generator = new TerrainGenerator({ segments: 256 });
  const build = () => {
    generator.build();
    return generator.heights;
  };
  return time(build, { warmUps: 3, runs: 9 });
}
