import { createProgramInfoFromProgram, type ProgramInfo, setUniforms } from 'twgl.js';
import backdropFragment from '../../../shaders/backdrop.frag';
import cardFragment from '../../../shaders/card.frag';
import cardVertex from '../../../shaders/card.vert';
import casterFragment from '../../../shaders/caster.frag';
import casterVertex from '../../../shaders/caster.vert';
import depthsFragment from '../../../shaders/depths.frag';
import displayFragment from '../../../shaders/display.frag';
import facetFragment from '../../../shaders/facet.frag';
import facetVertex from '../../../shaders/facet.vert';
import landFragment from '../../../shaders/land.frag';
import landVertex from '../../../shaders/land.vert';
import lineFragment from '../../../shaders/line.frag';
import lineVertex from '../../../shaders/line.vert';
import mistFragment from '../../../shaders/mist.frag';
import restoreFragment from '../../../shaders/restore.frag';
import screenVertex from '../../../shaders/screen.vert';
import shadeFragment from '../../../shaders/shade.frag';
import splatFragment from '../../../shaders/splat.frag';
import splatVertex from '../../../shaders/splat.vert';
import * as branchOrder from '../../geometry/branch-order.ts';
import * as materials from '../../geometry/materials.ts';
import * as mesh from '../../geometry/mesh.ts';
import * as organs from '../../geometry/organs.ts';
import * as paint from '../../geometry/paint.ts';
import * as splats from '../../geometry/splats.ts';
import * as shading from '../../models/palette/shading.ts';
import * as rig from '../../models/tree/rig.ts';
import * as air from '../../world/air.ts';
import * as backdrop from '../../world/backdrop.ts';
import * as cascades from '../../world/cascades.ts';
import * as dither from '../../world/dither.ts';
import * as images from '../../world/images.ts';
import * as land from '../../world/land.ts';
import * as noise from '../../world/noise.ts';
import * as order from '../../world/order.ts';
import * as precipitation from '../../world/precipitation.ts';
import * as projection from '../../world/projection.ts';
import * as sky from '../../world/sky.ts';
import * as sun from '../../world/sun.ts';
import * as water from '../../world/water.ts';
import * as layouts from './layouts.ts';
import * as table from './table.ts';
import { finished, until } from './waiting.ts';

const SOURCES = {
  facet: [facetVertex, facetFragment],
  caster: [casterVertex, casterFragment],
  line: [lineVertex, lineFragment],
  splat: [splatVertex, splatFragment],
  land: [landVertex, landFragment],
  card: [cardVertex, cardFragment],
  restore: [screenVertex, restoreFragment],
  backdrop: [screenVertex, backdropFragment],
  mist: [screenVertex, mistFragment],
  shade: [screenVertex, shadeFragment],
  depths: [screenVertex, depthsFragment],
  display: [screenVertex, displayFragment],
};

/** Every number that these modules export is known to the shaders, under the same name. */
const CONSTANTS = [
  branchOrder,
  materials,
  mesh,
  organs,
  splats,
  rig,
  paint,
  shading,
  air,
  backdrop,
  precipitation,
  sky,
  water,
  cascades,
  dither,
  images,
  layouts,
  land,
  noise,
  order,
  projection,
  sun,
  table,
]
  .flatMap((module) => Object.entries(module))
  .filter(([, value]) => typeof value === 'number')
  .map(([name, value]) => `#define ${name} ${value}`);

const PRECISIONS = ['float', 'int', 'sampler2D', 'isampler2D', 'usampler2D'].map((type) => `precision highp ${type};`);

const HEADER = ['#version 300 es', ...PRECISIONS, ...CONSTANTS].join('\n');

/** A pair of sources, then the flags that are defined for them. So a frame pays only for what it has. */
export type ProgramName = `${keyof typeof SOURCES}${string}`;
export type Uniforms = Record<string, unknown>;

/** The same program with more flags: those whose value is true, or an object. */
export const withFlags = (name: ProgramName, flags: Record<string, unknown>): ProgramName =>
  [name, ...Object.keys(flags).filter((flag) => flags[flag])].join(' ') as ProgramName;

function sourcesOf(name: ProgramName): string[] {
  const [pair, ...flags] = name.split(' ');
  return SOURCES[pair as keyof typeof SOURCES].map((source) =>
    [...flags.map((flag) => `#define ${flag}`), source].join('\n'),
  );
}

interface Program {
  program: WebGLProgram;
  shaders: WebGLShader[];
  /** Present once the program is known to have linked. */
  info?: ProgramInfo;
}

/** Any question about a program blocks until it is linked, so none is asked before the program is first used. */
export class Programs {
  private readonly gl: WebGL2RenderingContext;
  private readonly flags: Record<string, boolean>;
  private readonly parallel: KHR_parallel_shader_compile | null;
  private readonly started = new Map<ProgramName, Program>();

  /** Every program has these `flags` besides its own. */
  constructor(gl: WebGL2RenderingContext, flags: Record<string, boolean>) {
    this.gl = gl;
    this.flags = flags;
    this.parallel = gl.getExtension('KHR_parallel_shader_compile');
  }

  /** Hands a program to the driver, which compiles several side by side if it can. */
  start(name: ProgramName): Program {
    const { gl } = this;
    const known = this.started.get(name);
    if (known) return known;
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].flatMap((type, stage) => {
      const shader = gl.createShader(type);
      if (!shader) return [];
      gl.shaderSource(shader, `${HEADER}\n${sourcesOf(withFlags(name, this.flags))[stage]}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    if (shaders.length > 0) gl.linkProgram(program);
    const started = { program, shaders };
    this.started.set(name, started);
    return started;
  }

  /** Resolves when `use` will not have to wait for these programs. A driver that cannot say so is given time to catch up. */
  async compile(names: ProgramName[]): Promise<void> {
    const { gl, parallel } = this;
    const pending = names.map((name) => this.start(name)).filter(({ info }) => !info);
    if (pending.length === 0) return;
    const isCompiling = ({ program }: Program) =>
      parallel && !gl.isContextLost() && gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) === false;
    await (parallel ? until(() => !pending.some(isCompiling)) : finished(gl));
  }

  /**
   * Makes a program the current one, with these uniforms. Those that it does not have are passed over. Throws if the
   * driver refuses it, unless the context is lost: then nothing compiles and nothing is drawn.
   */
  use(name: ProgramName, uniforms: Uniforms): void {
    const { gl } = this;
    const started = this.start(name);
    const { program, shaders } = started;
    if (!started.info && !gl.getProgramParameter(program, gl.LINK_STATUS)) {
      if (gl.isContextLost()) return;
      const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
      throw new Error(`This driver refuses the ${name} shaders.\n${logs.join('').trim()}`);
    }
    started.info ??= createProgramInfoFromProgram(gl, program);
    gl.useProgram(program);
    setUniforms(started.info, uniforms);
  }

  dispose(): void {
    for (const { program, shaders } of this.started.values()) {
      for (const shader of shaders) this.gl.deleteShader(shader);
      this.gl.deleteProgram(program);
    }
  }
}
