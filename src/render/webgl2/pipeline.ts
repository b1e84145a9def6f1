// The passes, and every GL object that they use:
//
//   visibility, from the sun ─▶ shadow map ─┐
//   visibility, from the eye ─▶ G-buffer ─────┴─ shade ─▶ frame ─ display ─▶ screen

import type { Part } from '../../core/parts.ts';
import type { Shading } from '../../models/palette/shading.ts';
import type { View } from '../../world/camera.ts';
import { MOST_MAPS } from '../../world/cascades.ts';
import { paletteAsRgba } from '../../world/frame.ts';
import type { Picture, Plan } from '../../world/plan.ts';
import type { ShadowMap } from '../../world/sun.ts';
import type { World } from '../../world/world.ts';
import { idsToKeep, visibilityOf } from '../../world/world.ts';
import { clipFromZeroToOne } from './clip-control.ts';
import { type ProgramName, Programs, type Uniforms } from './programs.ts';
import { chooseProvokingVertex } from './provoking-vertex.ts';
import { programsToShade, ShadingPass } from './shading-pass.ts';
import { Target } from './target.ts';
import { scissor } from './uniforms.ts';
import { Uploads } from './uploads.ts';
import { VertexNumbers } from './vertex-numbers.ts';
import { landProgram, programsToDraw, VisibilityPass } from './visibility-pass.ts';

export class Pipeline {
  /** Each pixel's palette index, then the two bytes of its tone. */
  readonly frame: Target;
  /** Of the last frame, and the id of the pass that drew each shadow map, from the whole subject's to the finest. */
  shading?: Part<Shading>;
  readonly shadowIds: (string | undefined)[] = [];
  private readonly gl: WebGL2RenderingContext;
  private readonly programs: Programs;
  private readonly uploads: Uploads;
  private readonly vertexNumbers: VertexNumbers;
  private readonly visibility: VisibilityPass;
  private readonly shadowMaps: Target[];
  private readonly gBuffer: Target;
  private readonly shader: ShadingPass;
  /** The G-buffer and the frame of what the water reflects. */
  private readonly mirror: [Target, Target];

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.programs = new Programs(gl, { ZERO_TO_ONE: clipFromZeroToOne(gl) });
    this.uploads = new Uploads(gl, chooseProvokingVertex(gl));
    this.vertexNumbers = new VertexNumbers(gl);
    this.visibility = new VisibilityPass(gl, this.programs, this.uploads, this.vertexNumbers);
    this.shadowMaps = Array.from({ length: MOST_MAPS }, () => new Target(gl, 'depths'));
    this.gBuffer = new Target(gl, 'gBuffer');
    this.frame = new Target(gl, 'bytes');
    this.mirror = [new Target(gl, 'gBuffer'), new Target(gl, 'bytes')];
    this.shader = new ShadingPass(gl, this.uploads, (program, uniforms) => this.coverWith(program, uniforms));
    gl.disable(gl.DITHER);
  }

  prepare(world: World, view: View): Promise<void> {
    return this.programs.compile(programsFor(world, view));
  }

  /** Readies the GPU for a world: it starts the programs, and frees what earlier worlds left. */
  adopt(world: World, view: View): void {
    for (const name of programsFor(world, view)) this.programs.start(name);
    this.uploads.keepOnly(idsToKeep(world));
  }

  execute(plan: Plan): void {
    const { shadows, mirror, shade } = plan;
    this.shading = undefined;
    for (const [place, map] of this.shadowMaps.entries()) {
      const pass = shadows.at(place);
      if (pass?.id === this.shadowIds[place] && map.width > 0) continue;
      this.shadowIds[place] = undefined;
      if (pass) this.visibility.execute(map, pass);
      else map.bind(1, 1);
      this.shadowIds[place] = pass?.id;
    }
    if (mirror) this.shoot(mirror, ...this.mirror);
    else if (shade.water) this.mirror[1].bind(1, 1);
    this.shoot(plan, this.gBuffer, this.frame, this.mirror[1]);
    this.shading = shade.shading;
  }

  display(shading: Part<Shading>, unquantised: boolean): void {
    const { gl, frame } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.coverWith('display', {
      u_frame: frame.texture,
      u_colours: unquantised
        ? this.uploads.table(shading, 'ideal', 'colour')
        : this.uploads.tableFrom(shading, 'palette', paletteAsRgba(shading), 'colour'),
      u_unquantised: unquantised,
      u_lastRow: frame.height - 1,
      u_scale: [frame.width / gl.drawingBufferWidth, frame.height / gl.drawingBufferHeight],
    });
  }

  readShadowMap(): ShadowMap {
    const { gl } = this;
    const [shadowMap] = this.shadowMaps;
    const copy = new Target(gl, 'bytes');
    copy.bind(shadowMap.width, shadowMap.height);
    this.coverWith('depths', { u_depths: shadowMap.texture });
    const depths = new Float32Array(copy.readBytes().buffer);
    copy.dispose();
    return { size: shadowMap.width, depths };
  }

  dispose(): void {
    this.uploads.keepOnly(new Set());
    const { programs, vertexNumbers, visibility, shadowMaps, gBuffer, frame, mirror, shader } = this;
    const parts = [programs, vertexNumbers, visibility, ...shadowMaps, gBuffer, frame, ...mirror, shader];
    for (const part of parts) part.dispose();
  }

  /** Runs a program on every pixel of the target. */
  private coverWith(program: ProgramName, uniforms: Uniforms): void {
    this.programs.use(program, uniforms);
    this.vertexNumbers.bind(3);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  private shoot({ eye, shade }: Picture, gBuffer: Target, frame: Target, mirror?: Target): void {
    const { gl } = this;
    gl.enable(gl.SCISSOR_TEST);
    scissor(gl, eye.projection);
    this.visibility.execute(gBuffer, eye);
    gl.disable(gl.DEPTH_TEST);
    this.shader.execute(frame, shade, eye.projection, gBuffer, this.shadowMaps, mirror);
    gl.disable(gl.SCISSOR_TEST);
  }
}

/** All that drawing and displaying a frame can call for. */
const programsFor = (world: World, view: View): ProgramName[] => [
  ...(world.casters ? programsToDraw(world.casters, 'shadow', world.moment) : []),
  ...programsToDraw(world.scenery, visibilityOf(world, view), world.moment),
  ...(world.water?.mirrors && world.scenery.land ? [landProgram(world.scenery.land, true)] : []),
  ...programsToShade(world),
  'display',
];
