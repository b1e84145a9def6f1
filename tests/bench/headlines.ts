// The rows that have a peer or a target.

import { TerrainGenerator } from 'three/addons/generators/TerrainGenerator.js';
import { generateRelief } from '../../src/models/relief/generate.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { type Measure, once, time } from './measure.ts';
import { command, inPage } from './places.ts';
import type { Row } from './row.ts';
import { captured, reseed, scriptsBeforeFirstPicture } from './viewer.ts';

const VALLEY = { extends: 'valley' };

const ezOak = { name: 'EZ-Tree "Oak Large"', measure: once(() => inPage('peers', 'orbitOak')) };
const ezWood = { name: '100 EZ-Tree "Oak Medium"', measure: once(() => inPage('peers', 'orbitWood')) };
const ezSeed = { name: 'EZ-Tree', measure: once(() => inPage('peers', 'reseedOak')) };
const threesValley = {
  name: 'three.js, its land and instanced impostors',
  measure: once(() => inPage('peers', 'orbitValley')),
};

const frames = new Map<string, Promise<Measure>>();
function frameOf(preset: string, renderer: string): Promise<Measure> {
  if (!frames.has(preset + renderer)) frames.set(preset + renderer, captured(preset, renderer));
  return frames.get(preset + renderer);
}

export const headlineRows: Row[] = [
  // These two need no browser, and come before one is running beside them.
  {
    name: 'ramure render oak, whole process',
    ours: () => command('render oak', 'oak.png', 11),
    target: { under: 500 },
  },
  {
    name: 'relief of 131,000 facets with its rivers',
    ours: ourRelief,
    peer: { name: "three's TerrainGenerator, no rivers", measure: threesRelief },
    target: { ahead: 2 },
  },
  ...inViewer('oak', ezOak, 12, 4),
  ...inViewer('valley', ezWood, 24, 12),
  ...inViewer('glade', ezWood, 12, 6),
  { name: 'new oak in the viewer, software', ours: () => reseed('software'), peer: ezSeed, target: { ahead: 12 } },
  { name: 'new oak in the viewer, WebGL2', ours: () => reseed('webgl2'), peer: ezSeed, target: { ahead: 8 } },
  {
    name: 'oak, WebGL2, at equal triangles',
    ours: () => frameOf('oak', 'webgl2'),
    peer: { name: 'three.js, drawing its exported model', measure: () => inPage('peers', 'orbitModel') },
    target: { ahead: 1 },
  },
  ...['software', 'webgl2'].map((renderer) => ({
    name: `valley, ${renderer}, beside impostors`,
    ours: () => frameOf('valley', renderer),
    peer: threesValley,
  })),
  {
    name: "the viewer's JavaScript before the first picture, gzipped",
    unit: 'kB',
    ours: scriptsBeforeFirstPicture,
    target: { under: 130 },
  },
];

function inViewer(preset: string, peer: Row['peer'], ...aims: number[]): Row[] {
  return ['software', 'webgl2'].map((renderer, at) => ({
    name: `${preset} in the viewer, ${renderer}`,
    ours: () => frameOf(preset, renderer),
    peer,
    target: { ahead: aims[at] },
  }));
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
