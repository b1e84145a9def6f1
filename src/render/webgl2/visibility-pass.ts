// Finds what each pixel shows, for the eye or for the sun: the twin of the software's painter and Z-buffer.

import { clamp } from '../../core/elementary.ts';
import { FACES } from '../../geometry/lists.ts';
import type { Cards } from '../../world/images.ts';
import { CARD_WORDS } from '../../world/images.ts';
import { groundFrame, type Land } from '../../world/land.ts';
import type { LandDraw, Pass } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import type { Scenery } from '../../world/scenery.ts';
import type { Moment } from '../../world/world.ts';
import { GeometryDrawer, type PassKind, programsForGeometry } from './geometry-drawer.ts';
import { type ProgramName, type Programs, type Uniforms, withFlags } from './programs.ts';
import { Table } from './table.ts';
import type { Target } from './target.ts';
import { lightUniforms, marginAround, projectionUniforms } from './uniforms.ts';
import type { Uploads } from './uploads.ts';
import type { VertexNumbers } from './vertex-numbers.ts';

/** A range is a draw call for each kind of primitive in it. Every mesh of a pass gets one range at least. */
export const MOST_RANGES = { mesh: 32, pass: 1024 };

export const landProgram = ({ strata }: Land, isMirrored = false): ProgramName =>
  withFlags('land', { ORIENTED: strata.isOriented, MIRRORED: isMirrored });

const cardProgram = (kind: PassKind): ProgramName => withFlags('card', { CASTER: kind === 'shadow' });

/**
 * An orthographic eye has no near plane, so the grass before a tree may have a depth over 1, where a depth buffer ends.
 * A power of two makes room for it and loses no bit.
 */
const depthShareOf = ({ perspective }: Projection, kind: PassKind): number =>
  perspective || kind === 'shadow' ? 1 : 1 / 16;

/** The programs that a pass over a scenery can use, wherever the camera is. */
export function programsToDraw(scenery: Scenery, kind: PassKind, { poses, grassPose }: Moment): ProgramName[] {
  const { land, water, cover = [], prototypes, images } = scenery;
  const names = prototypes.flatMap(({ levels }, i) =>
    levels.flatMap(({ geometry }) => programsForGeometry(geometry, kind, poses?.[i])),
  );
  if (water) names.push(...programsForGeometry(water, kind));
  names.push(...cover.flatMap((geometry) => programsForGeometry(geometry, 'depth', grassPose)));
  if (cover.length > 0 && kind === 'painter') names.push('restore');
  if (land) names.push(kind === 'shadow' ? 'caster' : landProgram(land));
  if (images) names.push(cardProgram(kind));
  return names;
}

export class VisibilityPass {
  private readonly gl: WebGL2RenderingContext;
  private readonly programs: Programs;
  private readonly uploads: Uploads;
  private readonly vertexNumbers: VertexNumbers;
  private readonly geometries: GeometryDrawer;
  private readonly cardTable: Table;

  constructor(gl: WebGL2RenderingContext, programs: Programs, uploads: Uploads, vertexNumbers: VertexNumbers) {
    this.gl = gl;
    this.programs = programs;
    this.uploads = uploads;
    this.vertexNumbers = vertexNumbers;
    this.geometries = new GeometryDrawer(gl, programs, uploads, vertexNumbers);
    this.cardTable = new Table(gl, '4 words');
  }

  /** A target that holds only depths is a shadow map. */
  execute(target: Target, { projection, visibility, land, draws, cards, materials, ceiling }: Pass): void {
    const { gl } = this;
    const kind = target.kind === 'depths' ? 'shadow' : visibility;
    const shared = {
      u_materials: this.uploads.table(materials, 'table', 'word'),
      u_depthShare: depthShareOf(projection, kind),
    };
    // By depth the first facet wins a tie, and for the painter the last.
    this.begin(target, projection, kind === 'painter' ? gl.GEQUAL : gl.GREATER);
    // Between two tiles' ranges lie other levels, so they are never joined. A map has a few hundred tiles at most.
    if (land && kind === 'shadow') this.geometries.draw(land, shared, kind, Infinity);
    else if (land) this.drawLand(land, shared, ceiling);
    const mostRanges = clamp(Math.floor(MOST_RANGES.pass / draws.length), 1, MOST_RANGES.mesh);
    for (const [i, draw] of draws.entries()) {
      if (draw.painting && i > 0) gl.clearBufferfv(gl.DEPTH, 0, [0]);
      const isAfterPainter = kind === 'painter' && !draw.painting;
      if (isAfterPainter && (draws[i - 1]?.painting || i === 0)) this.restoreDepths(target, projection, shared);
      this.geometries.draw(draw, shared, isAfterPainter ? 'depth' : kind, mostRanges);
    }
    if (cards) this.drawCards(cards, projection, shared, kind);
  }

  dispose(): void {
    this.geometries.dispose();
    this.cardTable.dispose();
  }

  private begin(target: Target, projection: Projection, depthTest: GLenum): void {
    const { gl } = this;
    target.bind(projection.width, projection.height, marginAround(projection));
    if (target.kind === 'gBuffer') gl.clearBufferiv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.clearBufferfv(gl.DEPTH, 0, [0]);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(depthTest);
    // The picture is upside down, so faces wind the other way.
    gl.frontFace(gl.CW);
  }

  private restoreDepths(target: Target, projection: Projection, shared: Uniforms): void {
    const { gl } = this;
    target.bindDepths();
    gl.depthFunc(gl.ALWAYS);
    this.programs.use('restore', { ...shared, u_gBuffer: target.texture });
    this.vertexNumbers.bind(3);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    target.bind(projection.width, projection.height, marginAround(projection));
    gl.depthFunc(gl.GREATER);
  }

  private drawLand(
    { land, geometry, projection, light, ranges, noise }: LandDraw,
    shared: Uniforms,
    ceiling: Pass['ceiling'],
  ): void {
    const { gl, uploads } = this;
    const { table, ...settings } = { ...land.strata, ...groundFrame(land.strata, projection) };
    gl.bindVertexArray(uploads.mesh(geometry).vertexArray);
    this.programs.use(landProgram(land, ceiling !== undefined), {
      ...shared,
      u_ceiling: ceiling ?? [0, 0],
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
