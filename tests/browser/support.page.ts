// What the scripts that run in the browser share.
import { WorldBuilder } from '../../src/build/build.ts';
import { resolveScene } from '../../src/scene/resolve.ts';
import { viewOf } from '../../src/scene/view.ts';

const builder = new WorldBuilder();

/** A scene's world and view. */
export function prepare(input) {
  const scene = resolveScene(input);
  return [builder.build(scene), viewOf(scene)];
}

/** Replaces a method of the context. `replacement` gets the original, then the arguments. */
export function intercept(gl, name, replacement) {
  const original = gl[name].bind(gl);
  gl[name] = (...args) => replacement(original, ...args);
}

/** What a canvas shows, a word a pixel. */
export function pixelsOf(canvas, width, height) {
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
}

export function loseAndRestore(renderer, canvas) {
  const switchOff = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  return new Promise((resolve) => {
    renderer.onRestored = resolve;
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => switchOff.restoreContext()));
    switchOff.loseContext();
  });
}
