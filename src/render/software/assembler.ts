import { withRoom } from '../../core/buffers.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { countTriangles } from '../../geometry/geometry.ts';
import { VERTICES } from '../../geometry/lists.ts';
import { TWO_SIDED } from '../../geometry/materials.ts';
import { type Mesh, packedX, packedY, packedZ } from '../../geometry/mesh.ts';
import { frameOfOrgan, isSplat, normalOfOrgan, type Organs, placeOrgan, templateAt } from '../../geometry/organs.ts';
import { MATERIAL_MASK, shaded } from '../../geometry/paint.ts';
import { DARKEST_TONE, TONE_STEP, TONES } from '../../geometry/splats.ts';
import type { Template } from '../../geometry/template.ts';
import { type Pose, poseVertices } from '../../models/tree/rig.ts';
import type { Draw } from '../../world/draws.ts';
import { GUARD_BAND, type Projection, pullToward } from '../../world/projection.ts';
import type { Light } from '../../world/sun.ts';
import { Clipper } from './clip.ts';
import type { Target } from './g-buffer.ts';
import { LIGHTING, type Lighting } from './light.ts';
import { project, projectorOf } from './project.ts';
import type { Shapes } from './shapes.ts';
import { SplatRasteriser } from './splats.ts';

/** What became of a frame's triangles. Those that were built and are in no other count gave no pixel. */
export interface FacetCounts {
  built: number;
  /** Inside a thicker cone; never in the mesh. */
  included: number;
  /** Of a fork's back cone, and shared with its front cone. */
  common: number;
  backFacing: number;
  /** Cut into rows: neither outside the picture nor between the centres of its pixels. */
  drawn: number;
  /** What is drawn besides triangles. */
  lines: number;
  splats: number;
  cards: number;
}

export const noFacets = (): FacetCounts => ({
  built: 0,
  included: 0,
  common: 0,
  backFacing: 0,
  drawn: 0,
  lines: 0,
  splats: 0,
  cards: 0,
});

export function countBuilt(geometry: Geometry, counts: FacetCounts): void {
  const { included = 0 } = geometry.order ?? {};
  counts.built += countTriangles(geometry) + included;
  counts.included += included;
}

/** Turns the primitives of one draw into lit and clipped shapes. */
export class Assembler {
  readonly mesh: Mesh;
  readonly projection: Projection;
  /** The projected vertices. */
  readonly screen: Float32Array;
  /** How many primitives have given shapes. A triangle that the near plane cuts in two counts once. */
  triangles = 0;
  lines = 0;
  private splats = 0;
  /** How many more triangles its organs have had than at their usual level. */
  private finer = 0;
  readonly light: Light;
  private readonly organs?: Organs;
  private readonly pose?: Pose;
  /** The projected vertices of one copy of an organ. */
  private readonly organScreen: Float32Array;
  private readonly materials: Int32Array;
  private readonly shapes: Shapes;
  private readonly projector: Float64Array;
  /** Organs are placed from the eye, which is what a projector begins with. */
  private readonly organProjector: Float64Array;
  private readonly pull: Float64Array;
  private readonly lighting: Lighting;
  private readonly splatter?: SplatRasteriser;
  private readonly tones = new Int32Array(TONES);
  private readonly clipper = new Clipper();

  /** `screen` is working memory; a larger one is made if it is too small. */
  constructor(
    { geometry, projection, light, pose, ranges }: Draw,
    materials: Int32Array,
    shapes: Shapes,
    screen: Float32Array,
    lighting = LIGHTING,
  ) {
    const { mesh, organs, bones } = geometry;
    this.organs = organs;
    this.pose = pose;
    this.splatter = organs?.splats && shapes.target && SplatRasteriser.of(organs.splats, shapes.target.stride);
    this.organScreen = new Float32Array(
      Math.max(0, ...(organs?.templates ?? []).flat().map(({ vertices }) => vertices.length)),
    );
    this.mesh = mesh;
    this.projection = projection;
    this.light = light;
    this.materials = materials;
    this.shapes = shapes;
    this.lighting = lighting;
    this.screen = withRoom(screen, mesh.positions.length);
    this.projector = projectorOf(projection);
    this.organProjector = projectorOf({ ...projection, eye: [0, 0, 0] });
    this.pull = pullToward(projection, mesh.linePull);
    for (const { from, to } of ranges) {
      if (pose && bones) poseVertices(this.screen, mesh.positions, bones, from[VERTICES], to[VERTICES], pose);
      project(this.screen, pose && bones ? this.screen : mesh.positions, from[VERTICES], to[VERTICES], this.projector);
    }
  }

  /** Whether the face at `at` turns its back on the eye. One that crosses the near plane is judged once it is cut. */
  facesAway(at: number): boolean {
    const { screen } = this;
    const { faces } = this.mesh;
    const a = faces[at];
    const b = faces[at + 1];
    const c = faces[at + 2];
    return windsAway(screen, a, b, c) && allInFront(screen, a, b, c);
  }

  /** `indices` is the mesh's faces or its sheets. */
  addFacet(indices: Uint32Array, at: number): void {
    this.addTriangle(indices, at, this.surfaceAt(indices[at + 2]));
  }

  addTriangle(indices: Uint32Array, at: number, surface: number, screen = this.screen): void {
    const { shapes } = this;
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    const before = shapes.added;
    if (allInFront(screen, a, b, c)) shapes.addTriangle(screen, a, b, c, surface);
    else this.addCutTriangle(screen, indices, at, surface);
    this.triangles += +(shapes.added > before);
  }

  addLine(at: number): void {
    const { lines, paints } = this.mesh;
    const from = lines[at];
    const to = lines[at + 1];
    if (!(this.materials[paints[to] & MATERIAL_MASK] & TWO_SIDED) && this.isSeenFromBehind(to)) return;
    this.addSegment(this.screen, from, to, this.surfaceAt(to));
  }

  /** One copy of an organ, without its veins. */
  addOrgan(copy: number, level: number): void {
    const organs = this.organs as Organs;
    if (this.splatter && isSplat(organs, organs.kindOf[copy], level)) this.addSplat(organs, copy);
    else this.addTemplate(organs, copy, level);
  }

  private addSplat(organs: Organs, copy: number): void {
    const { shapes, tones } = this;
    const splatter = this.splatter as SplatRasteriser;
    const target = shapes.target as Target;
    if (!splatter.place(frameOfOrgan(organs, copy, this.pose), organs.enlargements[copy], this.projector)) return;
    const surface = this.lit(organs.paints[copy], normalOfOrgan(organs, copy));
    for (let tone = 0; tone < TONES; tone++)
      tones[tone] = this.lighting.shade(surface, DARKEST_TONE + tone * TONE_STEP);
    if (target.isPainted && shapes.count > 0) shapes.flush();
    splatter.draw(target, tones);
    this.splats++;
  }

  /** The triangles are lit again only where the shade changes. */
  private addTemplate(organs: Organs, copy: number, level: number): void {
    const { shades, triangles } = this.projectOrgan(organs, copy, level);
    const normal = normalOfOrgan(organs, copy);
    if (level !== organs.usualLevel)
      this.finer +=
        (triangles.length - templateAt(organs, organs.kindOf[copy], organs.usualLevel).triangles.length) / 3;
    let shade = -1;
    let surface = 0;
    for (let at = 0; at < triangles.length; at += 3) {
      const own = shades[triangles[at]];
      if (own !== shade) surface = this.lit(shaded(organs.paints[copy], own), normal);
      shade = own;
      this.addTriangle(triangles, at, surface, this.organScreen);
    }
  }

  hasVeins(copy: number, level: number): boolean {
    const organs = this.organs as Organs;
    return templateAt(organs, organs.kindOf[copy], level).veins.length > 0;
  }

  addVeins(copy: number, level: number): void {
    const organs = this.organs as Organs;
    const { shades, veins } = this.projectOrgan(organs, copy, level);
    const normal = normalOfOrgan(organs, copy);
    for (let at = 0; at < veins.length; at += 2) {
      const surface = this.lit(shaded(organs.paints[copy], shades[veins[at]]), normal);
      this.addSegment(this.organScreen, veins[at], veins[at + 1], surface);
    }
  }

  /** Adds what has been drawn to a frame's counts. */
  tally(counts: FacetCounts): void {
    counts.built += this.finer;
    counts.drawn += this.triangles;
    counts.lines += this.lines;
    counts.splats += this.splats;
  }

  private projectOrgan(organs: Organs, copy: number, level: number): Template {
    const template = templateAt(organs, organs.kindOf[copy], level);
    placeOrgan(this.organScreen, 0, template, organs, copy, this.pose, this.projector);
    project(this.organScreen, this.organScreen, 0, template.shades.length, this.organProjector);
    return template;
  }

  private surfaceAt(vertex: number): number {
    return this.lit(this.mesh.paints[vertex], this.mesh.normals[vertex]);
  }

  private lit(paint: number, normal: number): number {
    return this.lighting.light(this.light, this.materials[paint & MATERIAL_MASK], paint, normal);
  }

  private addSegment(screen: Float32Array, from: number, to: number, surface: number): void {
    const before = this.shapes.added;
    if (isWellInside(screen, from) && isWellInside(screen, to)) {
      this.shapes.addLine(screen, from, to, surface, this.pull);
    } else if (this.clipper.line(screen, from, to, this.projection)) {
      this.shapes.addLine(this.clipper.corners, 0, 1, surface, this.pull);
    }
    this.lines += this.shapes.added - before;
  }

  private addCutTriangle(screen: Float32Array, indices: Uint32Array, at: number, surface: number): void {
    const { corners } = this.clipper;
    const count = this.clipper.triangle(screen, indices, at, this.projection);
    for (let corner = 2; corner < count; corner++) {
      if (indices === this.mesh.faces && windsAway(corners, 0, corner - 1, corner)) continue;
      this.shapes.addTriangle(corners, 0, corner - 1, corner, surface);
    }
  }

  /** The sign of the normal's dot product with the line of sight. */
  private isSeenFromBehind(vertex: number): boolean {
    const { positions, normals } = this.mesh;
    const { perspective, eye, forward } = this.projection;
    const x = perspective ? positions[3 * vertex] - eye[0] : forward[0];
    const y = perspective ? positions[3 * vertex + 1] - eye[1] : forward[1];
    const z = perspective ? positions[3 * vertex + 2] - eye[2] : forward[2];
    const normal = normals[vertex];
    return packedX(normal) * x + packedY(normal) * y + packedZ(normal) * z >= 0;
  }
}

const isWellInside = (screen: Float32Array, vertex: number): boolean =>
  screen[3 * vertex + 2] >= 0 && Math.abs(screen[3 * vertex]) + Math.abs(screen[3 * vertex + 1]) < GUARD_BAND / 2;

const allInFront = (screen: Float32Array, a: number, b: number, c: number): boolean =>
  Math.min(screen[3 * a + 2], screen[3 * b + 2], screen[3 * c + 2]) >= 0;

/** Rows run downward, so a face that shows has a negative area. */
const windsAway = (screen: Float32Array, a: number, b: number, c: number): boolean =>
  (screen[3 * b] - screen[3 * a]) * (screen[3 * c + 1] - screen[3 * a + 1]) >=
  (screen[3 * c] - screen[3 * a]) * (screen[3 * b + 1] - screen[3 * a + 1]);
