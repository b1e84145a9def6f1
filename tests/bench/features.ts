// Every feature once, on inputs that nothing was tuned for.

import { GCProfiler, getHeapStatistics } from 'node:v8';
import { writeArrayBuffer } from 'geotiff';
import { buildWorld } from '../../src/build/build.ts';
import { decodePalette } from '../../src/formats/palette/decode.ts';
import { encodePalette } from '../../src/formats/palette/encode.ts';
import { coloursOf } from '../../src/formats/palette/entry.ts';
import { encodePng } from '../../src/formats/png.ts';
import { open } from '../../src/index.ts';
import { type ExportFormat, exportScene } from '../../src/jobs/export/export.ts';
import { drawLayers } from '../../src/jobs/layers.ts';
import { drawSprites } from '../../src/jobs/sprites/sprites.ts';
import { drawStill } from '../../src/jobs/still.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';
import type { Gesture } from './frames.ts';
import { counted, type Measure, time } from './measure.ts';
import { command, inPage } from './places.ts';
import { RENDERERS } from './renderers.ts';
import type { Row } from './row.ts';

const BRIEF = { warmUps: 1, runs: 3 };
const THOROUGH = { warmUps: 9, runs: 15 };
const oak = (changes = {}) => ({ extends: 'oak', seed: 11, ...changes });
const valley = (changes = {}) => ({ extends: 'valley', seed: 11, ...changes });

const SITUATIONS: [name: string, scene: object, gesture: Gesture][] = [
  ['oak by depth', oak({ visibility: 'depth' }), 'orbit'],
  ['oak in winter', oak({ tree: { foliage: { season: 1 } } }), 'orbit'],
  ["oak's trunk and bark, close up", oak({ camera: { zoom: 10, target: [0, 2, 0] } }), 'orbit'],
  ['oak from inside the crown', oak({ camera: { zoom: 25, target: [0, 9, 0], fieldOfView: 60 } }), 'orbit'],
  ["oak in the thesis's detail", oak({ detail: 'thesis' }), 'orbit'],
  ['oak at 4096×4096', oak({ display: { width: 4096, height: 4096 } }), 'orbit'],
  ['oak, zooming across steps of detail', oak(), 'zoom'],
  ['oak, dragging the sun', oak(), 'sun'],
  ['oak, growing', oak(), 'growth'],
  ['oak, turning to autumn', oak(), 'seasons'],
  ['fir, new seed', { extends: 'fir' }, 'seed'],
  ['willow', { extends: 'willow', seed: 11 }, 'orbit'],
  ['a tree in 2D', { extends: '7a' }, 'orbit'],
  ['a single leaf', { extends: 'leaf' }, 'orbit'],
  ['valley, low fly-over', valley(), 'flyover'],
  ['glade, standing', { extends: 'glade', seed: 11 }, 'stand'],
  ['glade, walking', { extends: 'glade', seed: 11 }, 'walk'],
  ['garden, walking', { extends: 'garden' }, 'walk'],
  ['lake', { extends: 'lake', seed: 11 }, 'stand'],
  ['lake without reflections', { extends: 'lake', seed: 11, relief: { reflections: false } }, 'stand'],
  ['valley, dragging the hour', valley(), 'hour'],
  ['island, new seed', { extends: 'island' }, 'seed'],
];

export const featureRows: Row[] = [
  ...SITUATIONS.flatMap(([name, scene, gesture]) =>
    Object.entries(RENDERERS).map(([renderer, timing]) => ({
      name: `${name}, ${renderer}`,
      ours: () => timing(scene, gesture, BRIEF),
    })),
  ),
  ...againstOrbit('oak in the wind', oak(), 'wind', 1.7),
  {
    name: 'uploaded for a frame of the oak in the wind',
    unit: 'kB',
    target: { under: 400 },
    ours: () => inPage('ours', 'uploaded', oak(), 'wind'),
  },
  ...againstOrbit('oak, zooming across levels already seen', oak(), 'zoom again', 1.5),
  ...againstOrbit('valley, dragging the sun', valley(), 'sun', 2),
  ...onFoot(),
  { name: 'allocated in a frame of an orbit, oak', unit: 'kB', ours: () => garbage(oak()) },
  { name: 'allocated in a frame of an orbit, valley', unit: 'kB', ours: () => garbage(valley()) },
  { name: 'export oak as PNG', ours: png },
  exporting('oak as GLB', oak(), 'glb'),
  exporting('oak as GLB of 5,000 triangles', oak(), 'glb', { triangles: 5000 }),
  exporting('oak as a textured GLB with its levels', oak(), 'glb', { textured: true, lods: [12_000, 3000, 800] }),
  exporting('valley as a 1009² heightmap with its maps', valley(), 'raw', { side: 1009, maps: true }),
  { name: 'valley as 4 layers', ours: () => time(() => drawLayers(resolveScene(valley()), 4)[1].indices, BRIEF) },
  exporting('oak as SWC', oak(), 'swc'),
  exporting('valley as GLB', valley(), 'glb'),
  exporting('valley as a 1025² heightmap', valley(), 'heightmap', { side: 1025 }),
  importing('an oak from SWC', oak(), 'swc', 'oak.swc'),
  importing('a valley from a 1025² .r16', valley(), 'r16', 'valley.r16', { side: 1025 }),
  importing('a valley from a 1025² PNG', valley(), 'heightmap', 'valley.png', { side: 1025 }),
  { name: 'import and draw a 1024² GeoTIFF', ours: async () => opening('hills.tif', await geotiff(1024)) },
  { name: 'import a palette of 256 colours and draw the oak in it', ours: inPalette },
  { name: 'oak as 8 sprites of 64×64', ours: () => sprites({}) },
  {
    name: 'oak as 8 sprites of 256×256, with outline and shadow',
    ours: () => sprites({ width: 256, height: 256, outline: true, shadow: true }),
  },
  { name: 'ramure render valley', ours: () => command('render valley', 'valley.png') },
  {
    name: 'ramure animate oak, 50 frames of 640×480',
    ours: () => command('animate oak --frames 50 --size 640x480', 'oak.gif', 1),
  },
];

/** For each renderer, a gesture's frame as a multiple of an orbit's frame of the same scene. */
function againstOrbit(name: string, scene: object, gesture: Gesture, under: number): Row[] {
  return Object.entries(RENDERERS).map(([renderer, timing]) => ({
    name: `${name}, against an orbit, ${renderer}`,
    unit: '×',
    target: { under },
    async ours() {
      const orbit = await timing(scene, 'orbit', THOROUGH);
      const { value } = await timing(scene, gesture, THOROUGH);
      return { value: value / orbit.value, note: `${counted(value, 'ms')} against ${counted(orbit.value, 'ms')}` };
    },
  }));
}

/** What stands near the eye changes with the seed, so this is the median of several. */
function onFoot(): Row[] {
  return Object.entries(RENDERERS).map(([renderer, timing]) => ({
    name: `glade on foot at five seeds, against the valley from the air, ${renderer}`,
    unit: '×',
    target: { under: 2 },
    async ours() {
      const aerial = (await timing({ extends: 'valley' }, 'orbit', THOROUGH)).value;
      const times: number[] = [];
      for (let seed = 11; seed < 16; seed++)
        times.push((await timing({ extends: 'glade', seed }, 'stand', { warmUps: 3, runs: 3 })).value);
      times.sort((a, b) => a - b);
      return { value: times[2] / aerial, note: `${times.map(Math.round).join(', ')} against ${counted(aerial, 'ms')}` };
    },
  }));
}

function png(): Promise<Measure> {
  const scene = resolveScene(oak());
  const frame = drawStill(scene);
  return time(() => encodePng(frame, scene), BRIEF);
}

function exporting(name: string, scene: object, format: ExportFormat, options = {}): Row {
  const work = async () => (await exportScene(resolveScene(scene), format, options)).bytes;
  return { name: `export ${name}`, ours: () => time(work, BRIEF) };
}

function importing(name: string, source: object, format: ExportFormat, file: string, options = {}): Row {
  const ours = async () => opening(file, (await exportScene(resolveScene(source), format, options)).bytes);
  return { name: `import and draw ${name}`, ours };
}

/** From the bytes of a file to a picture of it. */
function opening(file: string, bytes: Uint8Array): Promise<Measure> {
  return time(async () => {
    const { scene, assets } = await open(file, () => bytes, { onWarning() {} });
    return drawStill(scene, assets).indices;
  }, BRIEF);
}

async function geotiff(side: number): Promise<Uint8Array> {
  const altitude = (x: number, y: number) => 900 + 400 * Math.sin(x / 70 + Math.sin(y / 45)) * Math.cos(y / 90);
  const heights = Uint16Array.from({ length: side * side }, (_, at) => altitude(at % side, Math.floor(at / side)));
  const tags = {
    width: side,
    height: side,
    ModelPixelScale: [10, 10, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32631,
  };
  return new Uint8Array(await writeArrayBuffer(heights, tags));
}

/** What the collector finds to free, plus what is left, over many frames of an orbit. */
function garbage(input: object): Measure {
  const scene = resolveScene(input);
  const world = buildWorld(scene);
  const renderer = new SoftwareRenderer();
  const { indices } = renderer.draw(world, viewOf(scene));
  const frames = 30;
  const orbit = () => {
    for (let azimuth = 0; azimuth < frames; azimuth++) renderer.draw(world, viewOf(scene, { azimuth }), { indices });
  };
  orbit();
  const profiler = new GCProfiler();
  profiler.start();
  let bytes = -getHeapStatistics().used_heap_size;
  orbit();
  bytes += getHeapStatistics().used_heap_size;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return { value: bytes / frames / 1000 };
}

function inPalette(): Promise<Measure> {
  const file = encodePalette(coloursOf(drawStill(resolveScene({ extends: 'maple' })).palette), 'gpl');
  return time(
    () => drawStill(resolveScene(oak({ palette: { colours: decodePalette(file, 'maple.gpl') } }))).indices,
    BRIEF,
  );
}

const sprites = (options: object): Promise<Measure> =>
  time(() => drawSprites([{ name: 'oak', scene: resolveScene(oak()) }], options).sheet.indices, BRIEF);
