// A landscape as layers for parallax. Each is drawn with all that is nearer cut away, so it goes on behind those in front.
import { vec3 } from 'gl-matrix';
import * as z from 'zod/mini';
import { buildWorld } from '../build/build.ts';
import { InputError } from '../core/input-error.ts';
import { vector } from '../core/vector.ts';
import { labAt, nearest } from '../models/palette/colour.ts';
import { distanceAt } from '../render/software/project.ts';
import { SoftwareRenderer } from '../render/software/renderer.ts';
import type { Assets } from '../scene/assets.ts';
import { parseOrExplain } from '../scene/faults.ts';
import type { Scene } from '../scene/schema.ts';
import { viewOf } from '../scene/view.ts';
import type { Frame } from '../world/frame.ts';
import { Ground } from '../world/ground.ts';
import { type Plan, Planner } from '../world/plan.ts';
import type { Projection } from '../world/projection.ts';
import type { World } from '../world/world.ts';

export interface Layer extends Frame {
  /** The median metres from the eye to what it shows, or Infinity for the sky. A layer scrolls in inverse proportion. */
  distance: number;
}

const countSchema = z.int().check(z.gte(2), z.lte(16));
/** In metres. Ground cover cannot be cut, so it is all in the front layer. */
const COVER_REACH = 90;
/** An altitude that no view reaches. */
const OUT_OF_SIGHT = -1e7;

/** From far to near. The first is the sky, and the others each show about as many of the picture's pixels. */
export function drawLayers(scene: Scene, count: number, assets?: Assets): Layer[] {
  parseOrExplain(countSchema, count, { name: 'The number of layers' });
  if (scene.subject !== 'landscape')
    throw new InputError(`Layers need a landscape, and the scene's subject is "${scene.subject}".`);
  if (scene.camera.projection !== 'perspective')
    throw new InputError('Layers need a perspective camera: no other has parallax.');
  const world = buildWorld(scene, { assets });
  const renderer = new SoftwareRenderer();
  const plan = new Planner().planFrame(world, viewOf(scene));
  const { projection } = plan.eye;
  const drawn = (changes: Partial<Plan> = {}) => {
    const depths = new Float32Array(projection.width * projection.height);
    return { frame: renderer.execute({ ...plan, ...changes }, { depths }), depths };
  };
  const metresOf = (depth: number) => distanceAt(depth, projection.perspective, projection.depthScale);

  const whole = drawn();
  const seen = whole.depths
    .filter((depth) => depth > 0 && (!world.scenery.cover?.length || metresOf(depth) > COVER_REACH))
    .sort();
  if (seen.length < 4 * count) throw new InputError('This view shows too little distant land to cut into layers.');
  const cuts = Array.from(
    { length: count - 1 },
    (_, at) => (at && seen[Math.floor((at * seen.length) / (count - 1))]) || 0,
  );
  const pictures = cuts.map((cut) => {
    if (cut === 0)
      return drawn({ eye: { ...plan.eye, land: undefined, draws: [], cards: undefined }, mirror: undefined });
    const eye = new Planner().planEye(beyond(world, projection, metresOf(cut)), projection, 'depth');
    return drawn({ eye: { ...eye, ceiling: [cut, 0] } });
  });
  pictures.push(whole);

  const layers = pictures.map(({ frame, depths }, at) => {
    // The sky goes on under the horizon as the land does under a cut.
    const isCutAway =
      at === 0
        ? depths.map((depth) => Number(depth > 0))
        : underground(world, projection, metresOf(cuts[at] ?? 1), at === count - 1);
    const behind = pictures[at - 1];
    const indices = new Int16Array(depths.length).fill(-1);
    const own = new Float32Array(depths.length);
    let length = 0;
    for (let pixel = 0; pixel < depths.length; pixel++) {
      const index = frame.indices[pixel];
      const isBehind =
        behind &&
        depths[pixel] <= cuts[at - 1] &&
        depths[pixel] === behind.depths[pixel] &&
        index === behind.frame.indices[pixel];
      if (isCutAway[pixel] || isBehind || index === frame.transparentIndex) continue;
      indices[pixel] = index;
      if (depths[pixel] > 0) own[length++] = depths[pixel];
    }
    fillUnder(indices, isCutAway, projection.width);
    return {
      indices,
      distance: at > 0 ? metresOf(length > 0 ? own.subarray(0, length).sort()[length >> 1] : seen[0]) : Infinity,
    };
  });
  const { palette, clear, standIn } = withClearEntry(
    whole.frame,
    layers.map(({ indices }) => indices),
  );
  return layers.map(({ indices, distance }) => ({
    ...whole.frame,
    indices: new Uint8Array(indices.map((index) => (index < 0 ? clear : index === clear ? standIn : index))),
    palette: palette.slice(),
    transparentIndex: clear,
    distance,
  }));
}

/** Without the trees that stand nearer than so many metres. */
function beyond(world: World, { eye, forward }: Projection, metres: number): World {
  const { instances } = world.scenery;
  const placements = instances?.placements.slice() ?? new Float32Array(0);
  for (let at = 0; at < placements.length; at += 4) {
    if (vec3.dot(placements.subarray(at, at + 3), forward) - vec3.dot(eye, forward) < metres)
      placements[at + 1] = OUT_OF_SIGHT;
  }
  const kept = instances && { ...instances, placements };
  return { ...world, scenery: { ...world.scenery, cover: undefined, occluder: undefined, instances: kept } };
}

/** 1 for the pixels whose rays are under the ground at so many metres. The front layer has none. */
function underground(world: World, projection: Projection, metres: number, isFront: boolean): Uint8Array {
  const { width, height, eye, right, down, forward, focal } = projection;
  const mask = new Uint8Array(width * height);
  const ground = new Ground(world.framing.maps);
  const point = vector();
  for (let x = isFront ? width : 0; x < width; x++) {
    const isUnder = (y: number) => {
      vec3.scaleAndAdd(point, eye, forward, metres);
      vec3.scaleAndAdd(point, point, right, (metres * (x + 0.5 - width / 2)) / focal[0]);
      vec3.scaleAndAdd(point, point, down, (metres * (y + 0.5 - height / 2)) / focal[1]);
      return ground.clearanceOf(point) < 0;
    };
    let first = height;
    for (const step of [32, 4, 1]) while (first >= step && isUnder(first - step)) first -= step;
    for (let y = first; y < height; y++) mask[y * width + x] = 1;
  }
  return mask;
}

/** What was cut away becomes one flat colour: the commonest along its edge. */
function fillUnder(indices: Int16Array, isCutAway: ArrayLike<number>, width: number): void {
  const votes = new Uint32Array(256);
  for (let at = width; at < indices.length; at++)
    if (isCutAway[at] && indices[at - width] >= 0) votes[indices[at - width]]++;
  const most = Math.max(...votes);
  const ink = most > 0 ? votes.indexOf(most) : -1;
  for (let at = 0; at < indices.length; at++) if (isCutAway[at]) indices[at] = ink;
}

/** A full palette gives up its least used entry that does not cycle, whose pixels take the nearest colour. */
function withClearEntry({ palette, transparentIndex, cycles = [] }: Frame, layers: Int16Array[]) {
  const size = palette.length / 3;
  if (transparentIndex !== undefined) return { palette, clear: transparentIndex, standIn: transparentIndex };
  if (size < 256) return { palette: Uint8Array.of(...palette, 0, 0, 0), clear: size, standIn: size };
  const uses = new Float64Array(size);
  for (const indices of layers) for (const index of indices) if (index >= 0) uses[index]++;
  for (const { first, last } of cycles) uses.fill(Infinity, first, last + 1);
  const clear = uses.indexOf(Math.min(...uses));
  const labOf = (index: number) => labAt(palette, index);
  const others = [...uses.keys()].filter((at) => at !== clear && uses[at] < Infinity);
  return { palette, clear, standIn: others[nearest(labOf(clear), others.map(labOf))] };
}
