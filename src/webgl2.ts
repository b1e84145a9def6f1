// `ramure/webgl2`: the GPU renderer on a canvas of one's own.

import { WorldBuilder } from './build/build.ts';
import { resolveInput, type SceneInput } from './jobs/open/input.ts';
import { WebGL2Renderer } from './render/webgl2/renderer.ts';
import type { Assets } from './scene/assets.ts';
import { viewOf } from './scene/view.ts';
import type { Camera } from './world/camera.ts';
import type { Frame } from './world/frame.ts';

export type { Camera };

export interface Mounted {
  /**
   * Draws from a camera that differs from the scene's by these values. Orbiting rebuilds and uploads no mesh, except a
   * forest tree's when one first comes near.
   */
  draw(camera?: Partial<Camera>): void;
  /** Draws another scene, keeping what the two have in common. */
  load(scene: SceneInput, options?: { assets?: Assets }): void;
  /** The palette indices of what was last drawn. */
  read(): Frame;
  /** Frees what the GPU holds. */
  dispose(): void;
}

/** Draws a scene on the canvas, which takes the size of the scene's display. Throws if there is no WebGL2. */
export function mount(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  input: SceneInput,
  options: { assets?: Assets } = {},
): Mounted {
  let shown = { scene: resolveInput(input), ...options };
  const builder = new WorldBuilder();
  const renderer = new WebGL2Renderer(canvas);
  const draw = (camera?: Partial<Camera>) => {
    const scene = { ...shown.scene, camera: { ...shown.scene.camera, ...camera } };
    renderer.draw(builder.build(scene, { assets: shown.assets }), viewOf(scene));
    renderer.present();
    renderer.onRestored = () => draw(camera);
  };
  draw();
  return {
    draw,
    load(next, { assets } = {}) {
      shown = { scene: resolveInput(next), assets };
      draw();
    },
    read: () => renderer.read(),
    dispose: () => renderer.dispose(),
  };
}
