import { WebGL2Renderer } from '../../src/webgl2/renderer.ts';
import type { View, World } from '../../src/world/world.ts';
import { type Gesture, timeFrames } from './frames.ts';
import type { Effort, Measure } from './measure.ts';

/** As for the peers, each frame is shown on a canvas and read back. */
export function frames(scene: object, gesture: Gesture, effort?: Effort): Promise<Measure> {
  const renderer = new WebGL2Renderer(document.body.appendChild(document.createElement('canvas')));
  const draw = (world: World, view: View) => {
    renderer.draw(world, view);
    renderer.present();
    return renderer.read().indices;
  };
  return timeFrames(draw, scene, gesture, effort);
}
