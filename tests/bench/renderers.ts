import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import type { View, World } from '../../src/world/world.ts';
import { type Gesture, timeFrames } from './frames.ts';
import type { Effort, Measure } from './measure.ts';
import { inPage } from './places.ts';

type Timing = (scene: object, gesture: Gesture, effort: Effort) => Promise<Measure>;

/** Software frames are timed here, on one thread, and WebGL2 frames in the browser. */
export const RENDERERS: Record<'software' | 'WebGL2', Timing> = {
  software(scene, gesture, effort) {
    const renderer = new SoftwareRenderer();
    // Like the peers, it draws every frame into the same array.
    let indices: Uint8Array | undefined;
    const draw = (world: World, view: View) => {
      indices = renderer.draw(world, view, { indices }).indices;
      return indices;
    };
    return timeFrames(draw, scene, gesture, effort);
  },
  WebGL2: (scene, gesture, effort) => inPage('ours', 'frames', scene, gesture, effort),
};
