// Runs in the browser. Each function makes the context behave as some real GPU's does, and reports what the renderer did.

import { WebGL2Renderer } from '../../src/render/webgl2/renderer.ts';
import { WebGL2Side } from '../../src/viewer/drawing/webgl2.ts';
import { paletteAsRgba } from '../../src/world/frame.ts';
import { intercept, loseAndRestore, pixelsOf, prepare } from './support.page.ts';

const FIRST_VERTEX_CONVENTION = 0x8e4d;

/** `arrange` gets the context before the renderer does. */
function rendererWith(arrange) {
  const canvas = document.createElement('canvas');
  const getContext = canvas.getContext.bind(canvas);
  canvas.getContext = (...args) => {
    canvas.getContext = getContext;
    arrange(getContext(...args));
    return getContext(...args);
  };
  const renderer = new WebGL2Renderer(canvas);
  return { renderer, canvas };
}

function offer(gl, name, extensionOf) {
  intercept(gl, 'getExtension', (original, asked) => (asked === name ? extensionOf(original(asked)) : original(asked)));
}

/**
 * Offers WEBGL_provoking_vertex: the driver's own if it has it. If not, a stand-in moves each triangle's first index
 * to the end, where the driver's provoking vertex is.
 */
function offerFirstVertex(gl, chosen) {
  let isStandIn = false;
  offer(gl, 'WEBGL_provoking_vertex', (own) => ({
    FIRST_VERTEX_CONVENTION_WEBGL: FIRST_VERTEX_CONVENTION,
    provokingVertexWEBGL(convention) {
      chosen.push(convention);
      own?.provokingVertexWEBGL(convention);
      isStandIn = !own && convention === FIRST_VERTEX_CONVENTION;
    },
  }));
  intercept(gl, 'bufferSubData', (original, target, offset, data) =>
    original(target, offset, isStandIn ? data.map((_, at) => data[at % 3 === 2 ? at - 2 : at + 1]) : data),
  );
}

/** The share of each scene's pixels that differ between the conventions; the last is drawn after a lost context. */
export async function conventions(inputs) {
  const chosen = [];
  const first = rendererWith((gl) => offerFirstVertex(gl, chosen));
  const last = rendererWith((gl) => offer(gl, 'WEBGL_provoking_vertex', () => null));
  const differing = [];
  for (const input of inputs) {
    if (input === inputs.at(-1)) await loseAndRestore(first.renderer, first.canvas);
    const [ours, theirs] = [first, last].map(({ renderer }) => {
      renderer.draw(...prepare(input));
      return renderer.read().indices;
    });
    differing.push(ours.filter((index, pixel) => index !== theirs[pixel]).length / ours.length);
  }
  return { differing, timesChosen: chosen.filter((convention) => convention === FIRST_VERTEX_CONVENTION).length };
}

/** The share of each scene's pixels that differ with EXT_clip_control and without, and how many shaders count on it. */
export function depthRanges(inputs) {
  const sides = [(own) => own, () => null].map((extensionOf) => {
    const side = { isOffered: false, flagged: 0 };
    const { renderer } = rendererWith((gl) => {
      offer(gl, 'EXT_clip_control', extensionOf);
      side.isOffered = gl.getExtension('EXT_clip_control') !== null;
      intercept(gl, 'shaderSource', (original, shader, source) => {
        side.flagged += Number(source.includes('#define ZERO_TO_ONE'));
        original(shader, source);
      });
    });
    return { renderer, side };
  });
  const differing = inputs.map((input) => {
    const [ours, theirs] = sides.map(({ renderer }) => {
      renderer.draw(...prepare(input));
      return renderer.read().indices;
    });
    return ours.filter((index, pixel) => index !== theirs[pixel]).length / ours.length;
  });
  return { differing, sides: sides.map(({ side }) => side) };
}

/** Each scene's draws, and how many of them Firefox would emulate on macOS for not reading an array at attribute 0. */
export function draws(inputs) {
  let tally = { draws: 0, emulated: 0 };
  const readsAttribute0 = new Map();
  const { renderer } = rendererWith((gl) => {
    let program = null;
    intercept(gl, 'useProgram', (original, used) => {
      program = used;
      if (!readsAttribute0.has(program)) readsAttribute0.set(program, attributeLocations(gl, program).includes(0));
      original(program);
    });
    for (const name of ['drawArrays', 'drawElements']) {
      intercept(gl, name, (original, ...args) => {
        tally.draws++;
        if (!readsAttribute0.get(program) || !gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED)) tally.emulated++;
        original(...args);
      });
    }
  });
  const tallies = inputs.map((input) => {
    tally = { draws: 0, emulated: 0 };
    renderer.draw(...prepare(input));
    renderer.present();
    renderer.shadowMap();
    return tally;
  });
  return { tallies, programs: readsAttribute0.size };
}

const attributeLocations = (gl, program) =>
  Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES) }, (_, i) =>
    gl.getAttribLocation(program, gl.getActiveAttrib(program, i).name),
  );

/** With a compiler that takes three polls a program: the questions that would have blocked, and the programs made late. */
export async function slowCompiler(input) {
  const COMPLETION_STATUS_KHR = 0x91b1;
  const polls = new Map();
  const isDone = (program) => polls.get(program) >= 3;
  let blocked = 0;
  const { renderer } = rendererWith((gl) => {
    offer(gl, 'KHR_parallel_shader_compile', () => ({ COMPLETION_STATUS_KHR }));
    intercept(gl, 'linkProgram', (original, program) => polls.set(program, 0) && original(program));
    intercept(gl, 'getProgramParameter', (original, program, name) => {
      if (name === COMPLETION_STATUS_KHR) return polls.set(program, polls.get(program) + 1) && isDone(program);
      if (!isDone(program)) blocked++;
      return original(program, name);
    });
  });
  await renderer.prepare(...prepare(input));
  const prepared = polls.size;
  renderer.draw(...prepare(input));
  renderer.present();
  return { blocked, prepared, late: polls.size - prepared };
}

const FAULTS = {
  shader: (gl) =>
    intercept(gl, 'shaderSource', (original, shader, source) =>
      original(shader, source.replace('emit(v_surface, facetDepth', 'emit(v_other, facetDepth')),
    ),
  // The driver has no room for the depth buffer, and leaves it empty.
  framebuffer: (gl) => intercept(gl, 'renderbufferStorage', () => {}),
};

/** What two frames in a row throw. */
export async function errorsWith(fault, input) {
  const { renderer } = rendererWith(FAULTS[fault]);
  const draw = async () => {
    await renderer.prepare(...prepare(input));
    renderer.draw(...prepare(input));
  };
  return [await draw().catch(String), await draw().catch(String)];
}

/** A canvas whose drawing buffer is a third as wide and as high as it asks. */
function shrink(canvas) {
  for (const side of ['width', 'height']) {
    let asked = 0;
    const set = (pixels) => {
      asked = pixels;
      canvas.setAttribute(side, pixels / 3);
    };
    Object.defineProperty(canvas, side, { get: () => asked, set });
  }
  return canvas;
}

/** How many of such a canvas's pixels are not the middle of their nine, and how many of the viewer's are not the frame's. */
export async function smallDrawingBuffer(input) {
  const canvas = shrink(document.createElement('canvas'));
  const { frame, bitmap } = await new WebGL2Side(canvas).shoot(...prepare(input), { needsFrame: true });
  const { width, height, indices } = frame;
  const colours = new Int32Array(paletteAsRgba(frame).buffer);
  const wrongIn = (pixels, placeOf) => pixels.filter((colour, at) => colour !== colours[indices[placeOf(at)]]).length;
  const middleOf = (at) => (3 * Math.floor((3 * at) / width) + 1) * width + ((3 * at) % width) + 1;
  return {
    bufferWidth: canvas.getContext('webgl2').drawingBufferWidth,
    onCanvas: wrongIn(pixelsOf(canvas, width / 3, height / 3), middleOf),
    inViewer: wrongIn(pixelsOf(bitmap, width, height), (at) => at),
  };
}
