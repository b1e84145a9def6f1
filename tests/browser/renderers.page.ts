// Runs in the browser, for the tests beside it.
import { measureAgreement } from '../../src/render/compare/agreement.ts';
import { SoftwareRenderer } from '../../src/render/software/renderer.ts';
import { WebGL2Renderer } from '../../src/render/webgl2/renderer.ts';
import { paletteAsRgba } from '../../src/world/frame.ts';
import { emptied } from '../../src/world/world.ts';
import { intercept, loseAndRestore, pixelsOf, prepare } from './support.page.ts';

const software = new SoftwareRenderer();
const webgl2 = new WebGL2Renderer(document.createElement('canvas'));

export function agreement(input) {
  const [world, view] = prepare(input);
  webgl2.draw(world, view);
  return measureAgreement(software.draw(world, view), webgl2.read(), software.draw(emptied(world), view));
}

export async function softwareHash(input) {
  const { indices, palette } = software.draw(...prepare(input));
  const digest = await crypto.subtle.digest('SHA-256', new Uint8Array([...palette, ...indices]));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The share of texels that one shadow map covers, and the share where the two differ. */
export function shadowMaps(input) {
  const [world, view] = prepare(input);
  webgl2.draw(world, view);
  software.draw(world, view);
  const [ours, theirs] = [software.shadowMap().depths, webgl2.shadowMap().depths];
  const covered = ours.filter((depth) => depth > 0).length;
  return { covered, differing: ours.filter((depth, texel) => Math.abs(depth - theirs[texel]) > 1e-4).length };
}

/** How many pixels of the canvas differ from the frame's palette colours, and from them when unquantised. */
export function presented(input) {
  const canvas = document.createElement('canvas');
  const renderer = new WebGL2Renderer(canvas);
  renderer.draw(...prepare(input));
  const frame = renderer.read();
  const colours = new Int32Array(paletteAsRgba(frame).buffer);
  return [false, true].map((unquantised) => {
    renderer.present({ unquantised });
    const shown = pixelsOf(canvas, frame.width, frame.height);
    return frame.indices.filter((index, pixel) => shown[pixel] !== colours[index]).length;
  });
}

/** Draws each scene on a new renderer, and reports the GL work that it took and the objects then alive. */
export function glWork(inputs) {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2');
  const tally = { alive: 0, bufferUploads: 0, passes: 0 };
  const watch = (name, count) =>
    intercept(gl, name, (original, ...args) => {
      count(...args);
      return original(...args);
    });
  for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader']) {
    watch(`create${kind}`, () => tally.alive++);
    watch(`delete${kind}`, (object) => object && tally.alive--);
  }
  watch('bufferData', () => tally.bufferUploads++);
  watch('clearBufferfv', () => tally.passes++);
  const renderer = new WebGL2Renderer(canvas);
  const reports = inputs.map((input) => {
    Object.assign(tally, { bufferUploads: 0, passes: 0 });
    renderer.draw(...prepare(input));
    return { ...tally, error: gl.getError() };
  });
  renderer.dispose();
  return { reports, aliveAtEnd: tally.alive };
}

export async function survivesContextLoss(input) {
  const canvas = document.createElement('canvas');
  const renderer = new WebGL2Renderer(canvas);
  const drawn = () => {
    renderer.draw(...prepare(input));
    return renderer.read().indices.join();
  };
  const before = drawn();
  await loseAndRestore(renderer, canvas);
  return drawn() === before;
}
