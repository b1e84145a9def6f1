// Executes one draw of a pass: a geometry's facets, lines and organs.

import { withRoom } from '../../core/buffers.ts';
import { GROUPS } from '../../geometry/branch-order.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { FACES, LINES, type ListRange, ORGANS, SHEETS } from '../../geometry/lists.ts';
import { isSplat } from '../../geometry/organs.ts';
import type { Splats } from '../../geometry/splats.ts';
import type { Pose } from '../../models/tree/rig.ts';
import { type Draw, fewRanges } from '../../world/draws.ts';
import { pullToward } from '../../world/projection.ts';
import { BONE_ATTRIBUTE } from './layouts.ts';
import type { OrganBuffers } from './organ-buffers.ts';
import { type ProgramName, type Programs, type Uniforms, withFlags } from './programs.ts';
import { outlinesOf } from './splat-outlines.ts';
import { Table } from './table.ts';
import { lightUniforms, projectionUniforms } from './uniforms.ts';
import type { Uploads } from './uploads.ts';
import type { VertexNumbers } from './vertex-numbers.ts';

/** More than any one spray has. It is fixed, so that orbiting uploads no buffer. */
const VEINS_PER_DRAW = 1 << 15;

export type PassKind = 'depth' | 'shadow' | 'painter';

/** The program for each kind of primitive. */
type ProgramSet = Record<'facets' | 'lines' | 'organs' | 'splats' | 'veins', ProgramName>;

function programSet(kind: PassKind, pose?: Pose): ProgramSet {
  const flags = { PAINTER: kind === 'painter', POSED: pose };
  const facets = withFlags(kind === 'shadow' ? 'caster' : 'facet', flags);
  const lines = withFlags('line', flags);
  return { facets, lines, organs: `${facets} ORGAN`, splats: withFlags('splat', flags), veins: `${lines} ORGAN` };
}

export function programsForGeometry({ mesh, organs }: Geometry, kind: PassKind, pose?: Pose): ProgramName[] {
  const templates =
    organs?.templates.flatMap((levels, which) =>
      levels.filter((_, level) => organs.uses[which] > 0 && !isSplat(organs, which, level)),
    ) ?? [];
  const lengths = {
    facets: mesh.faces.length + mesh.sheets.length,
    lines: mesh.lines.length,
    organs: templates.length,
    splats: organs?.splats?.levels ?? 0,
    veins: templates.filter(({ veins }) => veins.length > 0).length,
  };
  return (Object.keys(lengths) as (keyof typeof lengths)[]).flatMap((list) =>
    lengths[list] > 0 ? programSet(kind, pose)[list] : [],
  );
}

export class GeometryDrawer {
  private readonly gl: WebGL2RenderingContext;
  private readonly programs: Programs;
  private readonly uploads: Uploads;
  private readonly vertexNumbers: VertexNumbers;
  private readonly rankTable: Table;
  private readonly outlines = new WeakMap<Splats, Float32Array>();
  private ranks = new Int32Array(0);

  constructor(gl: WebGL2RenderingContext, programs: Programs, uploads: Uploads, vertexNumbers: VertexNumbers) {
    this.gl = gl;
    this.programs = programs;
    this.uploads = uploads;
    this.vertexNumbers = vertexNumbers;
    this.rankTable = new Table(gl, 'word');
    // What a mesh without bones gives the shader.
    gl.vertexAttribI4i(BONE_ATTRIBUTE, 0, 0, 0, 0);
  }

  draw(draw: Draw, shared: Uniforms, kind: PassKind, mostRanges: number): void {
    const { geometry, projection, light, pose } = draw;
    const uniforms = {
      ...shared,
      ...lightUniforms(light),
      ...projectionUniforms(projection),
      ...this.paintersUniforms(draw),
      u_pose: pose && this.uploads.table(pose, 'rows', '4 words'),
      u_pull: pullToward(projection, geometry.mesh.linePull),
    };
    const names = programSet(kind, pose);
    this.drawMesh(draw, fewRanges(draw.ranges, mostRanges), uniforms, names);
    const ranges = fewRanges(draw.ranges, mostRanges, true);
    // Where the painter's order is level, the software paints in this order too.
    const organs = this.uploads.organs(geometry);
    this.drawSplats(draw, organs[0], ranges, uniforms, names);
    for (const buffers of organs) this.drawOrgans(buffers, ranges, uniforms, names);
    for (const buffers of organs) this.drawVeins(buffers, ranges, uniforms, names);
  }

  dispose(): void {
    this.rankTable.dispose();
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

  private drawMesh({ geometry }: Draw, ranges: ListRange[], uniforms: Uniforms, names: ProgramSet): void {
    const { gl, programs } = this;
    const { faces, sheets, lines } = geometry.mesh;
    const buffers = this.uploads.mesh(geometry);
    const eachRange = (list: number, draw: (first: number, count: number) => void) => {
      for (const { from, to } of ranges) if (to[list] > from[list]) draw(from[list], to[list] - from[list]);
    };

    if (faces.length + sheets.length > 0) {
      gl.bindVertexArray(buffers.vertexArray);
      programs.use(names.facets, uniforms);
      gl.enable(gl.CULL_FACE);
      eachRange(FACES, (first, count) => gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * first));
      gl.disable(gl.CULL_FACE);
      eachRange(SHEETS, (first, count) =>
        gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * (faces.length + first)),
      );
    }
    if (lines.length > 0) {
      programs.use(names.lines, { ...uniforms, u_lines: buffers.lines.texture });
      this.vertexNumbers.bind((3 * lines.length) / 2);
      eachRange(LINES, (first, count) => gl.drawArrays(gl.TRIANGLES, (3 * first) / 2, (3 * count) / 2));
    }
  }

  private drawSplats(
    { geometry }: Draw,
    buffers: OrganBuffers,
    ranges: ListRange[],
    uniforms: Uniforms,
    names: ProgramSet,
  ) {
    const { gl } = this;
    const splats = geometry.organs?.splats;
    const copies = splats ? copiesIn(buffers, ranges).filter(({ run }) => !run) : [];
    if (!splats || copies.length === 0) return;
    if (!this.outlines.has(splats)) this.outlines.set(splats, outlinesOf(splats));
    this.programs.use(names.splats, {
      ...uniforms,
      u_organs: buffers.records.texture,
      u_masks: this.uploads.tableFrom(geometry, 'masks', splats.masks, 'byte'),
      u_outlines: this.outlines.get(splats),
      u_reach: splats.reach,
      u_plumpness: splats.plumpness,
    });
    this.vertexNumbers.bind(buffers.before[buffers.before.length - 1]);
    for (const { first, end } of copies) gl.drawArrays(gl.POINTS, first, end - first);
  }

  /** A range is shared evenly among as few runs as hold it. The shader drops the few copies that overshoot. */
  private drawOrgans(buffers: OrganBuffers, ranges: ListRange[], uniforms: Uniforms, names: ProgramSet): void {
    const { gl, programs } = this;
    const copies = runsIn(buffers, ranges);
    if (copies.length === 0) return;
    gl.bindVertexArray(buffers.vertexArray);
    programs.use(names.organs, { ...uniforms, u_organs: buffers.records.texture });
    for (const { first, end, run } of copies) {
      const runs = Math.ceil((end - first) / run.copies);
      const perRun = Math.ceil((end - first) / runs);
      const indices = perRun * run.template.triangles.length;
      programs.use(names.organs, { u_firstCopy: first, u_lastCopy: end - 1, u_perRun: perRun });
      gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_INT, 4 * run.firstIndex, runs);
    }
  }

  private drawVeins(buffers: OrganBuffers, ranges: ListRange[], uniforms: Uniforms, names: ProgramSet): void {
    const { gl, programs } = this;
    const veined = runsIn(buffers, ranges).filter(({ run }) => run.template.veins.length > 0);
    if (veined.length === 0) return;
    programs.use(names.veins, { ...uniforms, u_organs: buffers.records.texture, u_lines: buffers.veins.texture });
    this.vertexNumbers.bind(VEINS_PER_DRAW * 3);
    for (const { first, end, run } of veined) {
      const count = run.template.veins.length / 2;
      const perDraw = Math.floor(VEINS_PER_DRAW / count);
      for (let copy = first; copy < end; copy += perDraw) {
        programs.use(names.veins, { u_firstCopy: copy, u_firstEnd: run.firstEnd, u_veinCount: count });
        gl.drawArrays(gl.TRIANGLES, 0, 3 * count * Math.min(perDraw, end - copy));
      }
    }
  }
}

/** The ranges as stretches of one kind's records. */
const copiesIn = (buffers: OrganBuffers, ranges: ListRange[]) =>
  ranges
    .map(({ from, to, level }) => ({
      first: buffers.before[from[ORGANS]],
      end: buffers.before[to[ORGANS]],
      run: buffers.runAt(level),
    }))
    .filter(({ first, end }) => end > first);

/** Those that are no splats. */
const runsIn = (buffers: OrganBuffers, ranges: ListRange[]) =>
  copiesIn(buffers, ranges).flatMap(({ first, end, run }) => (run ? { first, end, run } : []));
