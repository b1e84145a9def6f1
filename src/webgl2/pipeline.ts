// The passes, and every GL object that they use:
//
//   visibility, from the sun ─▶ shadow map ─┐
//   visibility, from the eye ─▶ canvas ─────┴─ shade ─▶ frame ─ display ─▶ screen
import { withRoom } from '../math/buffers.ts';
import { LEEWAY_UNIT } from '../mesh/paint.ts';
import { describeRows, groundSunlight, hazeFactor, ROW_WORDS } from '../world/backdrop.ts';
import { cameraProjection } from '../world/camera.ts';
import { paletteAsRgba } from '../world/frame.ts';
import { type Projection, unprojection } from '../world/projection.ts';
import { paintedMesh, type ShadowMap, sameShadows, type View, type World } from '../world/world.ts';
import { type ProgramName, Programs, type Uniforms } from './programs.ts';
import { chooseProvokingVertex } from './provoking-vertex.ts';
import { Table } from './table.ts';
import { Target } from './target.ts';
import { projectionUniforms } from './uniforms.ts';
import { Uploads } from './uploads.ts';
import { VertexNumbers } from './vertex-numbers.ts';
import { programsToDraw, VisibilityPass } from './visibility-pass.ts';

export class Pipeline {
  /** Each pixel's palette index, then the two bytes of its tone. */
  readonly frame: Target;
  /** The world last drawn. */
  world?: World;
  private readonly gl: WebGL2RenderingContext;
  private readonly programs: Programs;
  private readonly uploads: Uploads;
  private readonly vertexNumbers: VertexNumbers;
  private readonly visibility: VisibilityPass;
  private readonly shadowMap: Target;
  private readonly canvas: Target;
  private readonly rowTable: Table;
  private readonly paletteTable: Table;
  private rows = new Int32Array(0);

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.programs = new Programs(gl);
    this.uploads = new Uploads(gl, chooseProvokingVertex(gl));
    this.vertexNumbers = new VertexNumbers(gl);
    this.visibility = new VisibilityPass(gl, this.programs, this.uploads, this.vertexNumbers);
    this.shadowMap = new Target(gl, 'depths');
    this.canvas = new Target(gl, 'canvas');
    this.frame = new Target(gl, 'bytes');
    this.rowTable = new Table(gl, '4 words');
    this.paletteTable = new Table(gl, 'colour');
    gl.disable(gl.DITHER);
  }

  prepare(world: World, view: View): Promise<void> {
    return this.programs.compile(programsFor(world, view));
  }

  draw(world: World, view: View): void {
    for (const name of programsFor(world, view)) this.programs.start(name);
    if (world !== this.world) this.adopt(world);
    const projection = cameraProjection(world.framing, view);
    const mesh = paintedMesh(world, view);
    if (mesh) this.visibility.paint(this.canvas, world, mesh, projection);
    else this.visibility.drawByDepth(this.canvas, world, projection, 'eye');
    this.shade(world, projection);
  }

  display({ shading }: World, unquantised: boolean): void {
    const { gl, frame } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.coverWith('display', {
      u_frame: frame.texture,
      u_colours: unquantised ? this.uploads.table(shading.ideal, 'colour') : this.paletteTable.texture,
      u_unquantised: unquantised,
      u_lastRow: frame.height - 1,
      u_scale: [frame.width / gl.drawingBufferWidth, frame.height / gl.drawingBufferHeight],
    });
  }

  readShadowMap(): ShadowMap {
    const { gl, shadowMap } = this;
    const copy = new Target(gl, 'bytes');
    copy.bind(shadowMap.width, shadowMap.height);
    this.coverWith('depths', { u_depths: shadowMap.texture });
    const depths = new Float32Array(copy.readBytes().buffer);
    copy.dispose();
    return { size: shadowMap.width, depths };
  }

  dispose(): void {
    this.uploads.keepOnly();
    const { programs, vertexNumbers, visibility, shadowMap, canvas, frame, rowTable, paletteTable } = this;
    const parts = [programs, vertexNumbers, visibility, shadowMap, canvas, frame, rowTable, paletteTable];
    for (const part of parts) part.dispose();
  }

  /** Runs a program on every pixel of the target. */
  private coverWith(program: ProgramName, uniforms: Uniforms): void {
    this.programs.use(program, uniforms);
    this.vertexNumbers.bind(3);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  /** The shadow map is redrawn only when the sun or what casts shadows has changed. */
  private adopt(world: World): void {
    const shadowsHold = this.world && sameShadows(this.world, world);
    this.world = undefined;
    this.uploads.keepOnly(world);
    this.paletteTable.fill(paletteAsRgba(world.shading));
    if (!world.sunFrame) this.shadowMap.bind(1, 1);
    else if (!shadowsHold) this.visibility.drawByDepth(this.shadowMap, world, world.sunFrame.projection, 'sun');
    this.world = world;
  }

  private shade({ backdrop, land, light, noise, shading, sunFrame }: World, projection: Projection): void {
    const { gl, uploads } = this;
    this.rows = withRoom(this.rows, ROW_WORDS * projection.height);
    describeRows(this.rows, backdrop, light, projection);
    this.frame.bind(projection.width, projection.height);
    gl.disable(gl.DEPTH_TEST);
    this.coverWith('shade', {
      ...projectionUniforms(projection),
      u_canvas: this.canvas.texture,
      u_rows: this.rowTable.fill(this.rows),
      u_noise: uploads.table(noise, 'word'),
      u_shadeTable: uploads.table(shading.table, 'byte'),
      u_haze: hazeFactor(backdrop, projection),
      u_hazy: land !== undefined,
      u_groundSunlight: groundSunlight(backdrop, light),
      u_dither: backdrop.dither,
      u_shadowMap: this.shadowMap.texture,
      u_shadowSize: sunFrame?.projection.width ?? 0,
      u_toSun: unprojection(projection, sunFrame?.projection),
      u_bias: sunFrame?.bias ?? 0,
      u_leewayDepth: LEEWAY_UNIT * (sunFrame?.projection.depthScale ?? 0),
      u_softness: sunFrame?.softness ?? 0,
    });
  }
}

/** All that drawing and displaying a frame can call for. */
const programsFor = (world: World, view: View): ProgramName[] => [
  ...(world.sunFrame ? programsToDraw(world, 'sun') : []),
  ...programsToDraw(world, paintedMesh(world, view) ? 'painter' : 'eye'),
  'shade',
  'display',
];
