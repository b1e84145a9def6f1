import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import cardFragment from '../../shaders/card.frag';
import cardVertex from '../../shaders/card.vert';
import casterFragment from '../../shaders/caster.frag';
import casterVertex from '../../shaders/caster.vert';
import depthsFragment from '../../shaders/depths.frag';
import displayFragment from '../../shaders/display.frag';
import facetFragment from '../../shaders/facet.frag';
import facetVertex from '../../shaders/facet.vert';
import landFragment from '../../shaders/land.frag';
import landVertex from '../../shaders/land.vert';
import lineFragment from '../../shaders/line.frag';
import lineVertex from '../../shaders/line.vert';
import screenVertex from '../../shaders/screen.vert';
import shadeFragment from '../../shaders/shade.frag';
import * as mesh from '../mesh/mesh.ts';
import * as paint from '../mesh/paint.ts';
import * as shading from '../palette/shading.ts';
import * as backdrop from '../world/backdrop.ts';
import * as forest from '../world/forest.ts';
import * as land from '../world/land.ts';
import * as noise from '../world/noise.ts';
import * as order from '../world/order.ts';
import * as projection from '../world/projection.ts';
import * as sun from '../world/sun.ts';
import * as table from './table.ts';

const SOURCES = {
  facet: [facetVertex, facetFragment],
  caster: [casterVertex, casterFragment],
  line: [lineVertex, lineFragment],
  land: [landVertex, landFragment],
  card: [cardVertex, cardFragment],
  shade: [screenVertex, shadeFragment],
  depths: [screenVertex, depthsFragment],
  display: [screenVertex, displayFragment],
};

/** Every number that these modules export is known to the shaders, under the same name. */
const CONSTANTS = [mesh, paint, shading, backdrop, forest, land, noise, order, projection, sun, table]
  .flatMap((module) => Object.entries(module))
  .filter(([, value]) => typeof value === 'number')
  .map(([name, value]) => `#define ${name} (${value})`);

const PRECISIONS = ['float', 'int', 'sampler2D', 'isampler2D', 'usampler2D'].map((type) => `precision highp ${type};`);

export type Uniforms = Record<string, unknown>;

/** Compiles each program when it is first needed. */
export class Programs {
  private readonly gl: WebGL2RenderingContext;
  private readonly compiled = new Map<string, ProgramInfo>();

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  /** Makes a program the current one, with these uniforms. Those that it does not have are passed over. */
  use(name: keyof typeof SOURCES, uniforms: Uniforms, isPainter = false): void {
    const key = `${name} ${isPainter}`;
    const program = this.compiled.get(key) ?? this.compile(name, isPainter);
    if (!program) return;
    this.compiled.set(key, program);
    this.gl.useProgram(program.program);
    setUniforms(program, uniforms);
  }

  dispose(): void {
    for (const { program } of this.compiled.values()) {
      for (const shader of this.gl.getAttachedShaders(program) ?? []) this.gl.deleteShader(shader);
      this.gl.deleteProgram(program);
    }
  }

  /** Fails quietly only on a lost context, where nothing compiles and nothing is drawn. */
  private compile(name: keyof typeof SOURCES, isPainter: boolean): ProgramInfo | undefined {
    const header = ['#version 300 es', ...PRECISIONS, ...CONSTANTS, isPainter ? '#define PAINTER' : ''].join('\n');
    let log = '';
    const sources = SOURCES[name].map((source) => `${header}\n${source}`);
    const program = createProgramInfo(this.gl, sources, (message: string) => {
      log += message;
    });
    if (!program && !this.gl.isContextLost()) throw new Error(`This driver refuses the ${name} shaders.\n${log}`);
    return program ?? undefined;
  }
}
