// Finds what each pixel shows, for the eye or for the sun: the twin of the software's painter and Z-buffer.

import { withRoom } from '../math/buffers.ts';
import { clamp } from '../math/elementary.ts';
import { GROUPS } from '../mesh/branch-order.ts';
import { FACES, LINES, SHEETS } from '../mesh/lists.ts';
import { type Draw, fewRanges } from '../world/draws.ts';
import type { Cards } from '../world/images.ts';
import { CARD_WORDS } from '../world/images.ts';
import { groundFrame, type Land } from '../world/land.ts';
import type { LandDraw, Pass } from '../world/plan.ts';
import { type Projection, pullToward } from '../world/projection.ts';
import type { Scenery } from '../world/scenery.ts';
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
  depth: ['facet', 'line'],
  shadow: ['caster', 'line'],
  painter: ['painted facet', 'painted line'],
} as const;

type PassKind = keyof typeof MESH_PROGRAMS;

const landProgram = ({ strata }: Land): ProgramName => (strata.isOriented ? 'oriented land' : 'land');

const cardProgram = (kind: PassKind): ProgramName => (kind === 'shadow' ? 'card caster' : 'card');

/** The programs that a pass over a scenery can use, wherever the camera is. */
export function programsToDraw({ land, images }: Scenery, kind: PassKind): ProgramName[] {
  const names: ProgramName[] = [...MESH_PROGRAMS[kind]];
  if (land) names.push(landProgram(land));
  if (images) names.push(cardProgram(kind));
  return names;
}

export class VisibilityPass {
  private readonly gl: WebGL2RenderingContext;
  private readonly programs: Programs;
  private readonly uploads: Uploads;
  private readonly vertexNumbers: VertexNumbers;
  private readonly rankTable: Table;
  private readonly cardTable: Table;
  private ranks = new Int32Array(0);

  constructor(gl: WebGL2RenderingContext, programs: Programs, uploads: Uploads, vertexNumbers: VertexNumbers) {
    this.gl = gl;
    this.programs = programs;
    this.uploads = uploads;
    this.vertexNumbers = vertexNumbers;
    this.rankTable = new Table(gl, 'word');
    this.cardTable = new Table(gl, '4 words');
  }

  /** A target that holds only depths is a shadow map. */
  execute(target: Target, { projection, visibility, land, draws, cards, materials }: Pass): void {
    const { gl } = this;
    const kind = target.kind === 'depths' ? 'shadow' : visibility;
    const shared = { u_materials: this.uploads.table(materials, 'table', 'word') };
    // By depth the first facet wins a tie, and for the painter the last.
    this.begin(target, projection, kind === 'painter' ? gl.GEQUAL : gl.GREATER);
    // Between two tiles' ranges lie other levels, so they are never joined. A map has a few hundred tiles at most.
    if (land && kind === 'shadow') this.drawMesh(land, shared, kind, Infinity);
    else if (land) this.drawLand(land);
    const mostRanges = clamp(Math.floor(MOST_RANGES.pass / draws.length), 1, MOST_RANGES.mesh);
    for (const [i, draw] of draws.entries()) {
      if (draw.painting && i > 0) gl.clearBufferfv(gl.DEPTH, 0, [0]);
      this.drawMesh(draw, { ...shared, ...this.paintersUniforms(draw) }, kind, mostRanges);
    }
    if (cards) this.drawCards(cards, projection, shared, kind);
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

  /** Each group's rank in the painter's order. The depth test does the rest. */
  private paintersUniforms({ geometry: { order }, painting }: Draw): Uniforms {
    if (!order || !painting) return {};
    const { steps, length, towardEye, depthBits } = painting;
    this.ranks = withRoom(this.ranks, GROUPS * order.end.length);
    const ranks = this.ranks.subarray(0, GROUPS * order.end.length).fill(-1);
    for (let rank = 0; rank < length; rank++) ranks[steps[rank] >> 1] = 2 * rank + (steps[rank] & 1);
    return { u_ranks: this.rankTable.fill(ranks), u_towardEye: towardEye, u_depthBits: depthBits };
  }

  private drawMesh(
    { geometry, projection, light, ranges }: Draw,
    shared: Uniforms,
    kind: PassKind,
    mostRanges: number,
  ): void {
    const { gl, programs } = this;
    const { mesh } = geometry;
    const [facets, lines] = MESH_PROGRAMS[kind];
    const buffers = this.uploads.mesh(geometry);
    const uniforms = { ...shared, ...lightUniforms(light), ...projectionUniforms(projection) };
    const few = fewRanges(ranges, mostRanges);
    const eachRange = (list: number, draw: (first: number, count: number) => void) => {
      for (const { from, to } of few) if (to[list] > from[list]) draw(from[list], to[list] - from[list]);
    };

    gl.bindVertexArray(buffers.vertexArray);
    gl.enable(gl.CULL_FACE);
    programs.use(facets, uniforms);
    eachRange(FACES, (first, count) => gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * first));
    gl.disable(gl.CULL_FACE);
    eachRange(SHEETS, (first, count) =>
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * (mesh.faces.length + first)),
    );

    if (mesh.lines.length === 0) return;
    programs.use(lines, { ...uniforms, u_lines: buffers.lines.texture, u_pull: pullToward(projection, mesh.linePull) });
    this.vertexNumbers.bind((3 * mesh.lines.length) / 2);
    eachRange(LINES, (first, count) => gl.drawArrays(gl.TRIANGLES, (3 * first) / 2, (3 * count) / 2));
  }

  private drawLand({ land, geometry, projection, light, ranges, noise }: LandDraw): void {
    const { gl, uploads } = this;
    const { table, ...settings } = { ...land.strata, ...groundFrame(land.strata, projection) };
    gl.bindVertexArray(uploads.mesh(geometry).vertexArray);
    this.programs.use(landProgram(land), {
      ...projectionUniforms(projection),
      ...lightUniforms(light),
      u_noise: noise && uploads.table(noise, 'texels', 'word'),
      u_table: uploads.tableFrom(land, 'strata', table, 'byte'),
      ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [`u_${name}`, value])),
    });
    gl.enable(gl.CULL_FACE);
    for (const { from, to } of ranges) {
      gl.drawElements(gl.TRIANGLES, to[FACES] - from[FACES], gl.UNSIGNED_INT, 4 * from[FACES]);
    }
    gl.disable(gl.CULL_FACE);
  }

  private drawCards({ list, capacity, images }: Cards, projection: Projection, shared: Uniforms, kind: PassKind): void {
    const { gl } = this;
    this.programs.use(cardProgram(kind), {
      ...shared,
      ...projectionUniforms(projection),
      u_cards: this.cardTable.fill(list),
      u_atlas: this.uploads.table(images, 'atlas', '2 words'),
    });
    // There is room for every instance, so that orbiting uploads no buffer.
    this.vertexNumbers.bind(6 * capacity);
    gl.drawArrays(gl.TRIANGLES, 0, (6 * list.length) / CARD_WORDS);
  }
}
