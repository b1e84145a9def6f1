// A whole picture by depth (§7.5, §8.2): the eye's, the sun's, or a tree image's.

import { FACES, LINES, ORGANS, SHEETS } from '../../geometry/lists.ts';
import { countFacets } from '../../geometry/tiles.ts';
import { type Draw, primitivesIn } from '../../world/draws.ts';
import type { LandDraw, Pass } from '../../world/plan.ts';
import type { ShadowMap } from '../../world/sun.ts';
import { Assembler, countBuilt, type FacetCounts, noFacets } from './assembler.ts';
import { CardRasteriser } from './cards.ts';
import { fillShapes } from './fill.ts';
import { GBuffer, type RowSink, strideFor } from './g-buffer.ts';
import { LandShader, landFacet } from './land.ts';
import { LIGHTING } from './light.ts';
import { Scanline } from './scanline.ts';
import { Shapes } from './shapes.ts';

/** An ordinary Z-buffer gains nothing by waiting, and a short list stays in the processor's cache. */
const SMALL_BATCH = 1024;
/** The scan pays while each primitive has at least this many of the picture's pixels. */
const PIXELS_PER_PRIMITIVE = 32;

export class ZBuffer {
  private readonly shapes = new Shapes();
  private readonly scanline = new Scanline();
  private readonly batches = new GBuffer();
  private screen: Float32Array = new Float32Array(0);
  /** The land's projected vertices are kept apart, because Gouraud shading reads them during the scan. */
  private landScreen: Float32Array = new Float32Array(0);

  /**
   * Draws the first `share` of the rows, with the scanline Z-buffer. A long list of shapes would be slower and take
   * more memory than an ordinary Z-buffer, so those go into one in batches, as splats do, and the scan starts from it.
   */
  draw(pass: Pass, sink: RowSink, share = 1, counts = noFacets()): void {
    const { shapes } = this;
    const { width, height } = pass.projection;
    const primitives = pass.draws.concat(pass.land ?? []).reduce((sum, draw) => sum + primitivesIn(draw), 0);
    const isLong = primitives * PIXELS_PER_PRIMITIVE > width * height;
    const earlier = isLong || pass.draws.some(({ geometry }) => geometry.organs?.splats) ? this.batches : undefined;
    earlier?.clearWithDepths(strideFor(width) * height);
    if (earlier) this.beginWhole(pass, earlier, strideFor(width));
    else shapes.reset(pass.projection);
    if (pass.ceiling) shapes.ceiling.set(pass.ceiling);
    const landAssembler = this.assemble(pass, counts);
    // A batch holds only facets and lines. There are no more cards than trees.
    shapes.drawBatch = undefined;
    const cards = { first: shapes.count, rasteriser: rasteriserOf(pass) };
    cards.rasteriser?.addShapes(shapes);
    counts.cards = shapes.count - cards.first;
    const { land, noise } = pass.land ?? {};
    const shader =
      land && noise && landAssembler && new LandShader(land, landAssembler, landAssembler.light, noise.texels);
    const shadeRow: RowSink = (y, row, offset) => {
      shader?.shadeRow(y, row);
      sink(y, row, offset);
    };
    this.scanline.scan(shapes, cards, Math.round(share * height), shadeRow, earlier);
  }

  /**
   * The same picture with no gap between its rows, a whole shape at a time, which is faster for a tree image: it is small and has no land or cards.
   */
  drawWhole(pass: Pass, gBuffer: GBuffer, lighting = LIGHTING): void {
    const { width, height } = pass.projection;
    gBuffer.clearWithDepths(strideFor(width) * height);
    this.drawOver(pass, gBuffer, strideFor(width), noFacets(), lighting);
    for (let y = 1; y < height; y++)
      for (const all of [gBuffer.surfaces, gBuffer.depths])
        all.copyWithin(y * width, y * strideFor(width), y * strideFor(width) + width);
  }

  /** The same, over what a G-buffer already holds. */
  drawOver(pass: Pass, gBuffer: GBuffer, stride: number, counts: FacetCounts, lighting = LIGHTING): void {
    this.beginWhole(pass, gBuffer, stride);
    this.assemble(pass, counts, lighting);
    this.shapes.flush();
  }

  private beginWhole({ projection }: Pass, gBuffer: GBuffer, stride: number): void {
    const { shapes } = this;
    const { width, height } = projection;
    shapes.reset(projection, () => fillShapes(shapes, stride, gBuffer), SMALL_BATCH);
    shapes.target = { gBuffer, width, height, stride, isPainted: false };
  }

  /** The sun's Z-buffer (§7.3.7) is an ordinary one: all its rows are kept, and hold only depths. `spare` may be overwritten. */
  drawShadowMap(pass: Pass, spare?: Float32Array): ShadowMap {
    const { shapes } = this;
    const size = pass.projection.width;
    const depths = spare?.length === size * size ? spare.fill(0) : new Float32Array(size * size);
    shapes.reset(pass.projection, () => fillShapes(shapes, size, { depths }), SMALL_BATCH);
    this.assemble(pass, noFacets());
    fillShapes(shapes, size, { depths });
    rasteriserOf(pass)?.castShadows(depths, size);
    return { size, depths };
  }

  /** Turns the picture's land and draws into shapes. */
  private assemble({ land, draws, materials }: Pass, counts: FacetCounts, lighting = LIGHTING) {
    const { shapes } = this;
    const landAssembler = land && new Assembler(land, materials.table, shapes, this.landScreen);
    if (land && landAssembler) {
      this.landScreen = landAssembler.screen;
      addLand(landAssembler, land, counts);
    }
    for (const draw of draws) {
      const assembler = new Assembler(draw, materials.table, shapes, this.screen, lighting);
      this.screen = assembler.screen;
      addDraw(assembler, draw, counts);
    }
    return landAssembler;
  }
}

const rasteriserOf = ({ cards, materials }: Pass) => cards && new CardRasteriser(cards, materials.table);

function addLand(assembler: Assembler, { land, ranges }: LandDraw, counts: FacetCounts): void {
  const { faces } = assembler.mesh;
  for (const { from, to } of ranges) {
    for (let at = from[FACES], end = to[FACES]; at < end; at += 3) {
      if (assembler.facesAway(at)) counts.backFacing++;
      else assembler.addTriangle(faces, at, landFacet(at));
    }
  }
  counts.built += countFacets(land.terrain);
  assembler.tally(counts);
}

function addDraw(assembler: Assembler, { geometry, ranges }: Draw, counts: FacetCounts): void {
  const { faces, sheets } = geometry.mesh;
  for (const { from, to, level = 0 } of ranges) {
    for (let at = from[FACES], end = to[FACES]; at < end; at += 3) {
      if (assembler.facesAway(at)) counts.backFacing++;
      else assembler.addFacet(faces, at);
    }
    for (let at = from[SHEETS], end = to[SHEETS]; at < end; at += 3) assembler.addFacet(sheets, at);
    for (let at = from[LINES], end = to[LINES]; at < end; at += 2) assembler.addLine(at);
    for (let copy = from[ORGANS], end = to[ORGANS]; copy < end; copy++) {
      assembler.addOrgan(copy, level);
      if (assembler.hasVeins(copy, level)) assembler.addVeins(copy, level);
    }
  }
  countBuilt(geometry, counts);
  assembler.tally(counts);
}
