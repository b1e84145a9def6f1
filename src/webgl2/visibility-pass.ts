// Finds what each pixel shows, for the eye or for the sun: the twin of the software's painter and Z-buffer.
import { withRoom } from '../math/buffers.ts';
import { clamp } from '../math/elementary.ts';
import { FACES, GROUPS, LINES, type Mesh, SHEETS, startOf } from '../mesh/mesh.ts';
import { type Draw, drawOf, withFewRanges } from '../world/draws.ts';
import { CARD_WORDS, type Viewer } from '../world/forest.ts';
import { ForestPlan } from '../world/forest-plan.ts';
import { groundFrame, type Land } from '../world/land.ts';
import { PaintersOrder } from '../world/order.ts';
import { passOf } from '../world/pass.ts';
import { type Projection, pullToward } from '../world/projection.ts';
import type { World } from '../world/world.ts';
import type { ProgramName, Programs, Uniforms } from './programs.ts';
import { Table } from './table.ts';
import type { Target } from './target.ts';
import { lightUniforms, projectionUniforms } from './uniforms.ts';
import type { Uploads } from './uploads.ts';
import type { VertexNumbers } from './vertex-numbers.ts';

/** A range is up to three draws: its faces, its sheets and its lines. Every mesh of a pass gets one range at least. */
export const MOST_RANGES = { mesh: 32, pass: 1024 };

/** The programs for a mesh's facets and for its lines. */
const MESH_PROGRAMS = {
  eye: ['facet', 'line'],
  sun: ['caster', 'line'],
  painter: ['painted facet', 'painted line'],
} as const;

type PassKind = keyof typeof MESH_PROGRAMS;

const landProgram = ({ strata }: Land): ProgramName => (strata.isOriented ? 'oriented land' : 'land');

/** The programs that a pass over a world can use, wherever the camera is. */
export function programsToDraw({ land, forest }: World, kind: PassKind): ProgramName[] {
  const names: ProgramName[] = [...MESH_PROGRAMS[kind]];
  if (land) names.push(landProgram(land));
  if (forest) names.push('card');
  return names;
}

export class VisibilityPass {
  private readonly gl: WebGL2RenderingContext;
  private readonly programs: Programs;
  private readonly uploads: Uploads;
  private readonly vertexNumbers: VertexNumbers;
  private readonly order = new PaintersOrder();
  private readonly plan = new ForestPlan();
  private readonly rankTable: Table;
  private readonly cardTable: Table;
  private ranks = new Int32Array(0);

  constructor(gl: WebGL2RenderingContext, programs: Programs, uploads: Uploads, vertexNumbers: VertexNumbers) {
    this.gl = gl;
    this.programs = programs;
    this.uploads = uploads;
    this.vertexNumbers = vertexNumbers;
    this.rankTable = new Table(gl, 'word');
    this.cardTable = new Table(gl, '3 words');
  }

  /** The CPU only walks the branchements. The depth test does the rest, and later facets win ties. */
  paint(target: Target, world: World, mesh: Mesh, projection: Projection): void {
    const { order } = this;
    order.walk(mesh, projection);
    this.ranks = withRoom(this.ranks, GROUPS * mesh.end.length).fill(-1);
    for (let rank = 0; rank < order.length; rank++)
      this.ranks[order.steps[rank] >> 1] = 2 * rank + (order.steps[rank] & 1);
    const u_ranks = this.rankTable.fill(this.ranks);
    const uniforms = {
      ...lightUniforms(world.light),
      u_ranks,
      u_towardEye: order.towardEye,
      u_depthBits: order.depthBits,
    };
    this.begin(target, projection, this.gl.GEQUAL);
    this.drawMeshes([drawOf(mesh, projection)], uniforms, 'painter');
  }

  /** The first facet wins ties. */
  drawByDepth(target: Target, world: World, projection: Projection, viewer: Viewer): void {
    const { land, draws, cards } = passOf(world, projection, viewer, this.plan);
    const light = lightUniforms(world.light);
    this.begin(target, projection, this.gl.GREATER);
    if (viewer === 'eye') this.drawLand(world, projection);
    else if (land) this.drawMesh(drawOf(land, projection), light, viewer);
    this.drawMeshes(draws, light, viewer);
    this.drawCards(world, cards, projection);
  }

  dispose(): void {
    this.rankTable.dispose();
    this.cardTable.dispose();
  }

  private begin(target: Target, { width, height }: Projection, depthTest: GLenum): void {
    const { gl } = this;
    target.bind(width, height);
    if (target.kind === 'canvas') gl.clearBufferiv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.clearBufferfv(gl.DEPTH, 0, [0]);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(depthTest);
    // The picture is upside down, so faces wind the other way.
    gl.frontFace(gl.CW);
  }

  private drawMeshes(draws: Draw[], shared: Uniforms, kind: PassKind): void {
    const ranges = clamp(Math.floor(MOST_RANGES.pass / draws.length), 1, MOST_RANGES.mesh);
    for (const draw of draws) this.drawMesh(withFewRanges(draw, ranges), shared, kind);
  }

  private drawMesh({ mesh, projection, ranges }: Draw, shared: Uniforms, kind: PassKind): void {
    const { gl, programs } = this;
    const [facets, lines] = MESH_PROGRAMS[kind];
    const buffers = this.uploads.mesh(mesh);
    const uniforms = { ...shared, ...projectionUniforms(projection) };
    const eachRange = (list: number, draw: (first: number, count: number) => void) => {
      for (let range = 0; range < ranges.length; range += 2) {
        const first = startOf(mesh, ranges[range], list);
        const count = startOf(mesh, ranges[range + 1], list) - first;
        if (count > 0) draw(first, count);
      }
    };

    gl.bindVertexArray(buffers.vertexArray);
    gl.enable(gl.CULL_FACE);
    programs.use(facets, { ...uniforms, u_isSheet: false });
    eachRange(FACES, (first, count) => gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * first));
    gl.disable(gl.CULL_FACE);
    programs.use(facets, { u_isSheet: true });
    eachRange(SHEETS, (first, count) =>
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * (mesh.faces.length + first)),
    );

    if (mesh.lines.length === 0) return;
    programs.use(lines, { ...uniforms, u_lines: buffers.lines.texture, u_pull: pullToward(projection, mesh.linePull) });
    this.vertexNumbers.bind((3 * mesh.lines.length) / 2);
    eachRange(LINES, (first, count) => gl.drawArrays(gl.TRIANGLES, (3 * first) / 2, (3 * count) / 2));
  }

  private drawLand({ land, light, noise }: World, projection: Projection): void {
    if (!land) return;
    const { gl, uploads } = this;
    const { table, ...settings } = { ...land.strata, ...groundFrame(land.strata, projection) };
    gl.bindVertexArray(uploads.mesh(land.mesh).vertexArray);
    this.programs.use(landProgram(land), {
      ...projectionUniforms(projection),
      ...lightUniforms(light),
      u_noise: uploads.table(noise, 'word'),
      u_table: uploads.table(table, 'byte'),
      ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [`u_${name}`, value])),
    });
    gl.enable(gl.CULL_FACE);
    gl.drawElements(gl.TRIANGLES, land.mesh.faces.length, gl.UNSIGNED_INT, 0);
    gl.disable(gl.CULL_FACE);
  }

  private drawCards({ forest, treeImages }: World, cards: Int32Array, projection: Projection): void {
    if (!forest || !treeImages || cards.length === 0) return;
    const { gl, uploads } = this;
    this.programs.use('card', {
      ...projectionUniforms(projection),
      u_cards: this.cardTable.fill(cards),
      u_trees: uploads.table(forest.trees, '4 words'),
      u_images: uploads.table(treeImages.images, '4 words'),
      u_atlas: uploads.table(treeImages.atlas, 'word'),
    });
    // There is room for every tree, so that orbiting uploads no buffer.
    this.vertexNumbers.bind(6 * forest.modelOf.length);
    gl.drawArrays(gl.TRIANGLES, 0, (6 * cards.length) / CARD_WORDS);
  }
}
