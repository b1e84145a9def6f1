// Executes one draw of a pass: a geometry's facets, lines and organs.

import { withRoom } from '../../core/buffers.ts';
import { GROUPS } from '../../geometry/branch-order.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { FACES, LINES, type ListRange, ORGANS, SHEETS } from '../../geometry/lists.ts';
import { expandedLength } from '../../geometry/organs.ts';
import type { Pose } from '../../models/tree/rig.ts';
import { type Draw, fewRanges } from '../../world/draws.ts';
import { pullToward } from '../../world/projection.ts';
import { BONE_ATTRIBUTE } from './layouts.ts';
import type { OrganBuffers } from './organ-buffers.ts';
import type { ProgramName, Programs, Uniforms } from './programs.ts';
import { Table } from './table.ts';
import { lightUniforms, projectionUniforms } from './uniforms.ts';
import type { Uploads } from './uploads.ts';
import type { VertexNumbers } from './vertex-numbers.ts';

const PROGRAMS = {
  depth: { facets: 'facet', lines: 'line', organs: 'organ', veins: 'vein' },
  shadow: { facets: 'caster', lines: 'line', organs: 'organ caster', veins: 'vein' },
  painter: { facets: 'painted facet', lines: 'painted line', organs: 'painted organ', veins: 'painted vein' },
} as const;

export type PassKind = keyof typeof PROGRAMS;

/** The program for each kind of primitive. */
type ProgramSet = Record<keyof (typeof PROGRAMS)[PassKind], ProgramName>;

function programSet(kind: PassKind, pose?: Pose): ProgramSet {
  const { facets, lines, organs, veins } = PROGRAMS[kind];
  const form = pose ? 'posed ' : '';
  return { facets: `${form}${facets}`, lines: `${form}${lines}`, organs: `${form}${organs}`, veins: `${form}${veins}` };
}

export function programsForGeometry({ mesh, organs }: Geometry, kind: PassKind, pose?: Pose): ProgramName[] {
  const lengths = {
    facets: mesh.faces.length + mesh.sheets.length,
    lines: mesh.lines.length,
    organs: expandedLength(organs, 'triangles'),
    veins: expandedLength(organs, 'veins'),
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
    const ranges = fewRanges(draw.ranges, mostRanges);
    this.drawMesh(draw, ranges, uniforms, names);
    // Where the painter's order is level, the software paints in this order too.
    const organs = this.uploads.organs(geometry);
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

  /** A range is shared evenly among as few runs as hold it. The shader drops the few copies that overshoot. */
  private drawOrgans(buffers: OrganBuffers, ranges: ListRange[], uniforms: Uniforms, names: ProgramSet): void {
    const { gl, programs } = this;
    gl.bindVertexArray(buffers.vertexArray);
    programs.use(names.organs, { ...uniforms, u_organs: buffers.records.texture });
    for (const [first, end] of copiesIn(buffers, ranges)) {
      const runs = Math.ceil((end - first) / buffers.perRun);
      const perRun = Math.ceil((end - first) / runs);
      programs.use(names.organs, { u_firstCopy: first, u_lastCopy: end - 1, u_perRun: perRun });
      gl.drawElementsInstanced(gl.TRIANGLES, perRun * buffers.template.triangles.length, gl.UNSIGNED_INT, 0, runs);
    }
  }

  private drawVeins(buffers: OrganBuffers, ranges: ListRange[], uniforms: Uniforms, names: ProgramSet): void {
    const { gl } = this;
    const { template, records, veins, before } = buffers;
    const count = template.veins.length / 2;
    if (count === 0) return;
    this.programs.use(names.veins, {
      ...uniforms,
      u_organs: records.texture,
      u_lines: veins.texture,
      u_veinCount: count,
    });
    this.vertexNumbers.bind(3 * count * before[before.length - 1]);
    for (const [first, end] of copiesIn(buffers, ranges))
      gl.drawArrays(gl.TRIANGLES, 3 * count * first, 3 * count * (end - first));
  }
}

/** The ranges as stretches of one template's records. */
const copiesIn = ({ before }: OrganBuffers, ranges: ListRange[]): number[][] =>
  ranges.map(({ from, to }) => [before[from[ORGANS]], before[to[ORGANS]]]).filter(([first, end]) => end > first);
