// A whole picture by depth (§7.5, §8.2): the eye's, the sun's, or a tree image's.
import { countTriangles, FACES, GROUPS, LINES, SHEETS, startOf } from '../mesh/mesh.ts';
import type { Draw } from '../world/draws.ts';
import type { Viewer } from '../world/forest.ts';
import { ForestPlan } from '../world/forest-plan.ts';
import { passOf } from '../world/pass.ts';
import type { Projection } from '../world/projection.ts';
import type { ShadowMap, Solids } from '../world/world.ts';
import { Assembler, type FacetCounts, noFacets } from './assembler.ts';
import { Canvas, type RowSink } from './canvas.ts';
import { addCards, castCardShadows } from './cards.ts';
import { fillShapes } from './fill.ts';
import { LandShader, landFacet } from './land.ts';
import { drawShapes, Scanline } from './scanline.ts';
import { Shapes } from './shapes.ts';

export class ZBuffer {
  private readonly shapes = new Shapes();
  private readonly scanline = new Scanline();
  private readonly plan = new ForestPlan();
  private readonly batches = new Canvas();
  private screen: Float32Array = new Float32Array(0);
  /** The land's projected vertices are kept apart, because Gouraud shading reads them during the scan. */
  private landScreen: Float32Array = new Float32Array(0);

  /**
   * Draws the first `share` of the rows, with the scanline Z-buffer. Listing more than a batch of shapes would take more
   * memory than an ordinary Z-buffer does, so full batches go into one of those, which the scan then starts from.
   */
  draw(solids: Solids, projection: Projection, sink: RowSink, share = 1, counts = noFacets()): void {
    const { shapes } = this;
    const { land, light, noise, treeImages } = solids;
    const { width, height } = projection;
    let earlier: Canvas | undefined;
    shapes.reset(width, height, () => {
      if (!earlier) this.batches.clearWithDepths(width * height);
      earlier = this.batches;
      drawShapes(shapes, earlier);
    });
    const { firstCard, landAssembler } = this.assemble(solids, projection, 'eye', counts);
    const shader = land && noise && landAssembler && new LandShader(land, landAssembler, light, noise);
    const shadeRow: RowSink = (y, row, offset) => {
      shader?.shadeRow(y, row);
      sink(y, row, offset);
    };
    const cards = { first: firstCard, atlas: treeImages?.atlas };
    this.scanline.scan(shapes, cards, Math.round(share * height), shadeRow, earlier);
  }

  /** The same picture, a whole shape at a time, which is faster for a tree image: it is small and has no land or cards. */
  drawWhole(solids: Solids, projection: Projection, canvas: Canvas): void {
    const { shapes } = this;
    const { width, height } = projection;
    canvas.clearWithDepths(width * height);
    shapes.reset(width, height, () => drawShapes(shapes, canvas));
    this.assemble(solids, projection, 'eye', noFacets());
    drawShapes(shapes, canvas);
  }

  /** The sun's Z-buffer (§7.3.7) is an ordinary one: all its rows are kept, and hold only depths. */
  drawShadowMap(solids: Solids): ShadowMap | undefined {
    if (!solids.sunFrame) return undefined;
    const { shapes } = this;
    const size = solids.sunFrame.projection.width;
    const depths = new Float32Array(size * size);
    shapes.reset(size, size, () => fillShapes(shapes, shapes.count, size, depths));
    const { firstCard } = this.assemble(solids, solids.sunFrame.projection, 'sun', noFacets());
    fillShapes(shapes, firstCard, size, depths);
    if (solids.treeImages) castCardShadows(shapes, firstCard, solids.treeImages.atlas, depths);
    return { size, depths };
  }

  /** Turns all that the picture shows into shapes, with the cards last. */
  private assemble(solids: Solids, projection: Projection, viewer: Viewer, counts: FacetCounts) {
    const { shapes } = this;
    const { land, draws, cards } = passOf(solids, projection, viewer, this.plan);
    const landAssembler = land && new Assembler(land, projection, solids.light, shapes, this.landScreen);
    if (landAssembler) {
      this.landScreen = landAssembler.screen;
      addLand(landAssembler, counts);
    }
    for (const draw of draws) {
      const assembler = new Assembler(draw.mesh, draw.projection, solids.light, shapes, this.screen);
      this.screen = assembler.screen;
      addDraw(assembler, draw, counts);
    }
    // A batch holds only facets and lines. There are no more cards than trees.
    shapes.drawBatch = undefined;
    const firstCard = shapes.count;
    if (solids.forest && solids.treeImages) addCards(shapes, cards, solids.forest, solids.treeImages, projection);
    counts.cards = shapes.count - firstCard;
    return { firstCard, landAssembler };
  }
}

function addLand(assembler: Assembler, counts: FacetCounts): void {
  const { faces } = assembler.mesh;
  assembler.project([0, GROUPS]);
  counts.built += countTriangles(assembler.mesh);
  for (let at = 0; at < faces.length; at += 3) {
    if (assembler.facesAway(at)) counts.backFacing++;
    else assembler.addTriangle(faces, at, landFacet(at));
  }
  assembler.tally(counts);
}

function addDraw(assembler: Assembler, { mesh, ranges }: Draw, counts: FacetCounts): void {
  counts.built += countTriangles(mesh) + mesh.included;
  counts.included += mesh.included;
  assembler.project(ranges);
  for (let range = 0; range < ranges.length; range += 2) {
    const first = ranges[range];
    const last = ranges[range + 1];
    for (let at = startOf(mesh, first, FACES), end = startOf(mesh, last, FACES); at < end; at += 3) {
      if (assembler.facesAway(at)) counts.backFacing++;
      else assembler.addFace(at);
    }
    for (let at = startOf(mesh, first, SHEETS), end = startOf(mesh, last, SHEETS); at < end; at += 3) {
      assembler.addSheet(at);
    }
    for (let at = startOf(mesh, first, LINES), end = startOf(mesh, last, LINES); at < end; at += 2) {
      assembler.addLine(at);
    }
  }
  assembler.tally(counts);
}
