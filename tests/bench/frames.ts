// Frames as the viewer makes them, for either renderer: change the scene, rebuild what that touches, draw.

import { WorldBuilder } from '../../src/build/build.ts';
import { countTriangles } from '../../src/geometry/geometry.ts';
import { expandedLength } from '../../src/geometry/organs.ts';
import { countFacets } from '../../src/geometry/tiles.ts';
import { merge } from '../../src/scene/merge.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import type { Scene } from '../../src/scene/schema.ts';
import { viewOf } from '../../src/scene/view.ts';
import type { View } from '../../src/world/camera.ts';
import { cameraAlong } from '../../src/world/path.ts';
import type { World } from '../../src/world/world.ts';
import { counted, type Effort, type Measure, time } from './measure.ts';

/** What differs from one frame to the next. */
const GESTURES = {
  orbit: ({ camera }: Scene, run: number) => ({ camera: { azimuth: camera.azimuth + 3 * run } }),
  zoom: ({ camera }: Scene, run: number) => ({ camera: { zoom: camera.zoom * Math.SQRT2 ** run } }),
  // The steps on either side of the scene's own. The first three runs see them all.
  'zoom again': ({ camera }: Scene, run: number) => ({
    camera: { zoom: camera.zoom * Math.SQRT2 ** ((run % 3) - 1), azimuth: camera.azimuth + 3 * run },
  }),
  wind: (_: Scene, run: number) => ({ tree: { foliage: { wind: { strength: 0.5, phase: (run / 24) % 1 } } } }),
  sun: ({ sun }: Scene, run: number) => ({ sun: { azimuth: sun.azimuth + 5 * run } }),
  hour: (_: Scene, run: number) => ({ sun: { elevation: 6 - 0.3 * run } }),
  seed: ({ seed }: Scene, run: number) => ({ seed: seed + run }),
  growth: (_: Scene, run: number) => ({ tree: { age: 0.6 + run / 40 } }),
  seasons: (_: Scene, run: number) => ({ tree: { foliage: { season: 0.5 + run / 50 } } }),
  stand: ({ camera: { target } }: Scene, run: number) => ({
    camera: { target: [target[0], target[1], target[2] + run] },
  }),
  // Half a metre a frame, which makes the ground cover again each time.
  walk: ({ camera: { eye } }: Scene, run: number) => ({ camera: { eye: [eye[0] + 0.5 * run, eye[1], eye[2]] } }),
  flyover: () => ({}),
};

export type Gesture = keyof typeof GESTURES;

const countLines = ({ mesh, organs }) => (mesh.lines.length + expandedLength(organs, 'veins')) / 2;

/** `draw` returns the finished frame's indices. */
export async function timeFrames(
  draw: (world: World, view: View) => Uint8Array,
  input: object,
  gesture: Gesture,
  effort?: Effort,
): Promise<Measure> {
  const first = resolveScene(input);
  const builder = new WorldBuilder();
  let world = builder.build(first);
  const measure = await time((run) => {
    const scene = merge(first, GESTURES[gesture](first, run));
    const { framing } = world;
    const flight = gesture === 'flyover' ? framing.flyover : undefined;
    const shown = flight ? { ...scene, camera: cameraAlong(flight, run / 8, framing, viewOf(scene)) } : scene;
    world = builder.build(shown);
    const view = viewOf(shown);
    return draw(world, view);
  }, effort);
  const { land, instances, prototypes } = world.scenery;
  const lone = prototypes[0]?.levels[0]?.geometry;
  const note = land
    ? `${counted(countFacets(land.terrain), 'facets')}, ${counted(instances?.prototypeOf.length ?? 0, 'trees')}`
    : `${counted(countTriangles(lone), 'triangles')}, ${counted(countLines(lone), 'lines')}`;
  return { ...measure, note };
}
