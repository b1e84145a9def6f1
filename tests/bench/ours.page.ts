import { WebGL2Renderer } from '../../src/render/webgl2/renderer.ts';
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

/** The most that one frame sends to the GPU's buffers and textures, once the first few have been drawn. */
export async function uploaded(scene: object, gesture: Gesture): Promise<Measure> {
  const canvas = document.createElement('canvas');
  const renderer = new WebGL2Renderer(canvas);
  const gl = canvas.getContext('webgl2');
  let bytes = 0;
  const count = (name: string, sizeOf: (args) => number) => {
    const original = gl[name].bind(gl);
    gl[name] = (...args) => {
      bytes += sizeOf(args);
      return original(...args);
    };
  };
  const channels = { [gl.RED_INTEGER]: 1, [gl.RG_INTEGER]: 2, [gl.RGBA_INTEGER]: 4, [gl.RGBA]: 4 };
  count('bufferData', ([, data]) => data.byteLength ?? 0);
  count('bufferSubData', ([, , data]) => data.byteLength);
  count(
    'texSubImage2D',
    ([, , , , width, height, layout, , data]) => width * height * channels[layout] * data.BYTES_PER_ELEMENT,
  );
  const sizes: number[] = [];
  const draw = (world: World, view: View) => {
    bytes = 0;
    renderer.draw(world, view);
    sizes.push(bytes);
    return renderer.read().indices;
  };
  await timeFrames(draw, scene, gesture, { warmUps: 2, runs: 5 });
  return { value: Math.max(...sizes.slice(2)) / 1000 };
}
