// The wood of a tree in 3D: branchements (§7.3.3), or straight cones (§7.3.2).
import { vec3 } from 'gl-matrix';
import { clamp } from '../core/elementary.ts';
import { read, type Vec3, vector } from '../core/vector.ts';
import { boneAt } from '../models/tree/rig.ts';
import { edgeLength, firstDaughter, type Skeleton } from '../models/tree/skeleton.ts';
import { Bark } from './bark.ts';
import type { MeshBuilder } from './builder.ts';
import { Cone, MAX_ROWS, MAX_SIDES } from './cone.ts';
import { type Detail, scaleAt } from './detail.ts';
import { type EdgeFrames, edgeFrames, turnHalfway } from './edge-frames.ts';
import { countCommonRows, Overlaps } from './included.ts';
import type { WoodLook } from './look.ts';
import { pack } from './mesh.ts';
import { Sculptor } from './sculpt.ts';

/** An edge thinner than this many pixels is a line (§7.2). */
const THINNEST_CONE = 1.5;
/** The size of a facet, in pixels, around a cone and along it. */
const FACET_WIDTH = 6;
const FACET_LENGTH = 14;
/** §7.3.3.3's least m and n for a close-up. */
const CLOSE_UP = { sides: 6, rows: 5 };
/** A cone with this many sides is seen close up. */
const CLOSE_UP_FROM = 10;
/** Under the thesis's rule, facets are as if the trunk were this many pixels thick. */
const THESIS_TRUNK = 20;
/** A fork's facets are common to both cones while they are within this many pixels. */
const COMMON_WITHIN = 0.5;
/** A terminal edge narrows to this share of its thickness. */
const TIP = 0.5;
/** How deep a footing goes, in diameters of the foot. */
const FOOTING = 1.2;

export class Wood {
  private readonly builder: MeshBuilder;
  private readonly skeleton: Skeleton;
  private readonly look: WoodLook;
  private readonly detail: Detail;
  private readonly frames: EdgeFrames;
  private readonly bark: Bark;
  private readonly sculptor: Sculptor;
  /** Per edge: see `sidesFor`. */
  private readonly sides: Uint8Array;
  private readonly trunkTop: number;
  private readonly overlaps = new Overlaps();
  private readonly cones = [new Cone(), new Cone()];
  private readonly centre = vector();
  private readonly other = vector();
  private readonly axis = vector();
  private readonly halfway = vector();
  private readonly spoke = vector();
  /** Where the open branchement's side line starts. */
  private readonly junction = vector();

  constructor(builder: MeshBuilder, skeleton: Skeleton, look: WoodLook, detail: Detail) {
    this.builder = builder;
    this.skeleton = skeleton;
    this.look = look;
    this.detail = detail;
    this.frames = edgeFrames(skeleton);
    this.sculptor = new Sculptor(skeleton, look.bark);
    this.bark = new Bark(builder, look, this.sculptor);
    this.sides = new Uint8Array(skeleton.end.length);
    this.trunkTop = skeleton.end.findIndex((end, node) => end === node + 1);
    let facets = 0;
    for (let edge = 1; edge < this.sides.length; edge++) {
      this.sides[edge] = this.sidesFor(edge);
      facets += CLOSE_UP.rows * this.sides[edge];
    }
    builder.expect(Math.ceil(1.25 * facets) + 2 * this.sides.length, builder.faces, 6 * facets);
  }

  addBranchement(group: number, node: number, first: number, second: number): void {
    read(this.junction, this.skeleton.position, node);
    const straight = this.look.drawing.style === 'cones';
    if (straight || node === 0) {
      // The root edge belongs to the branchement above it, unless there is none.
      if (straight || this.isTerminal(first) || this.sides[first] === 0) this.addStraightEdge(group, first);
      if (second >= 0) this.addStraightEdge(group + 1, second);
      return;
    }

    const isFork = second >= 0 && this.skeleton.order[first] === this.skeleton.order[second];
    const hasMainCone = this.sides[node] > 0 || this.sides[first] > 0;
    if (hasMainCone) this.addMainCone(group, node, first, isFork ? second : -1);
    else this.addTwig(group, first);

    if (second < 0) return;
    if (this.sides[second] === 0) this.addTwig(group + 1, second, hasMainCone ? this.radiusOf(node) : 0);
    else if (isFork) this.addMainCone(group + 1, node, second, first);
    else this.addSideCone(group + 1, node, second, hasMainCone);
  }

  /** The cone that carries on the mother's thickness: toward the main daughter, or toward either one of a fork. */
  private addMainCone(group: number, node: number, daughter: number, sister: number): void {
    const cone = this.cones[0];
    const radius = this.radiusOf(node);
    const startRadius = node === 1 ? this.radiusOf(0) : radius;
    const middleRadius = sister >= 0 || node === 1 ? radius : (radius + this.radiusOf(daughter)) / 2;
    this.shapeCone(cone, node, daughter, startRadius, middleRadius, this.sides[node]);
    const scale = this.scaleOf(node);
    if (sister >= 0 && this.sides[sister] > 0 && this.sides[daughter] > 0) {
      const spread = vec3.distance(this.endOf(this.centre, daughter), this.endOf(this.other, sister)) + radius;
      cone.commonRows = countCommonRows(cone.rows, this.look.drawing.centreWeight, spread, COMMON_WITHIN / scale);
    }

    // A daughter too thin for a cone goes on as a line, in the same group.
    const goesOn = this.sides[daughter] === 0 && !this.isTerminal(daughter);
    this.addVertices(cone, group, goesOn ? edgeLength(this.skeleton, daughter) / 2 : 0, this.isTrunk(node));
    this.finishCone(cone, node, daughter);
    if (node === 1) this.capRoot(cone);
    if (goesOn) this.addLine(cone.centreOf(this.centre, cone.rows), daughter, 0.5);
    const middle = cone.centreOf(this.junction, cone.rows >> 1);
    vec3.lerp(middle, middle, cone.centreOf(this.other, (cone.rows + 1) >> 1), 0.5);
  }

  /** A side branch keeps its own thickness all the way from inside the main cone. */
  private addSideCone(group: number, node: number, daughter: number, hasMainCone: boolean): void {
    const [main, cone] = this.cones;
    this.shapeCone(cone, node, daughter, this.radiusOf(daughter), this.radiusOf(daughter), 0);
    this.addVertices(cone, group, 0, false);
    if (hasMainCone) this.overlaps.markIncluded(cone, main, this.builder.positions);
    this.finishCone(cone, daughter, daughter);
  }

  /** Sets the three sections: across the mother, in the bisecting plane at the node, and across the daughter. */
  private shapeCone(
    cone: Cone,
    node: number,
    daughter: number,
    start: number,
    middle: number,
    startSides: number,
  ): void {
    const { centre, other, axis, halfway, spoke, frames } = this;
    const { position } = this.skeleton;
    read(axis, frames.axes, node);
    cone.setSection(
      0,
      node === 1 ? read(centre, position, 0) : this.middleOf(centre, node),
      axis,
      read(spoke, frames.spokes, node),
      start,
    );
    turnHalfway(halfway, spoke, axis, read(other, frames.axes, daughter));
    cone.setSection(1, read(centre, position, node), halfway, spoke, middle);
    const terminal = this.isTerminal(daughter);
    const end = this.radiusOf(daughter) * (terminal ? TIP : 1);
    cone.setSection(
      2,
      this.endOf(centre, daughter),
      read(axis, frames.axes, daughter),
      read(spoke, frames.spokes, daughter),
      end,
    );

    cone.hang(0, node, node === 1 ? 0 : 0.5, 1);
    cone.hang(1, daughter, 0, terminal ? 1 : 0.5);

    cone.endSides = Math.max(this.sides[daughter], 3);
    cone.startSides = startSides || cone.endSides;
    cone.sides = Math.max(cone.startSides, cone.endSides);
    const length =
      edgeLength(this.skeleton, node) * (node === 1 ? 1 : 0.5) +
      edgeLength(this.skeleton, daughter) * (terminal ? 1 : 0.5);
    const fewest = this.detail.thesis || cone.sides >= CLOSE_UP_FROM ? CLOSE_UP.rows : cone.sides > 3 ? 2 : 1;
    cone.rows = clamp(
      Math.round((length * this.scaleOf(node)) / FACET_LENGTH),
      fewest,
      Math.min(MAX_ROWS, 2 * cone.sides),
    );
    cone.bend(this.look.drawing.centreWeight);
  }

  /** §7.3.2: a whole edge as one truncated cone, from its own thickness to its main daughter's. */
  private addStraightEdge(group: number, edge: number): void {
    if (this.sides[edge] === 0) {
      this.addTwig(group, edge);
      return;
    }
    const { centre, axis, spoke, frames } = this;
    const { position, parent } = this.skeleton;
    const cone = this.cones[0];
    const start = this.radiusOf(edge === 1 ? 0 : edge);
    const end = this.isTerminal(edge) ? TIP * start : this.radiusOf(edge + 1);
    read(axis, frames.axes, edge);
    read(spoke, frames.spokes, edge);
    cone.setSection(0, read(centre, position, parent[edge]), axis, spoke, start);
    cone.setSection(1, this.middleOf(centre, edge), axis, spoke, (start + end) / 2);
    cone.setSection(2, read(centre, position, edge), axis, spoke, end);
    cone.hang(0, edge, 0, 0.5);
    cone.hang(1, edge, 0.5, 1);
    cone.sides = cone.startSides = cone.endSides = this.sides[edge];
    cone.rows = 2;
    cone.bend(1);
    this.addVertices(cone, group, 0, this.isTrunk(edge));
    this.finishCone(cone, edge, edge);
    if (edge === 1) this.capRoot(cone);
  }

  /** `margin` is room in the group's sphere for what else goes in. */
  private addVertices(cone: Cone, group: number, margin: number, isTrunk: boolean): void {
    const footing = this.detail.footing ? FOOTING * this.skeleton.thickness[0] : 0;
    cone.addVertices(this.builder, group, margin + (isTrunk ? this.sculptor.reach + footing : 0));
    this.sculptor.shape(this.builder, cone, isTrunk);
  }

  /** In pre-order the trunk's edges come first, each followed by the next. */
  private isTrunk(edge: number): boolean {
    return edge <= this.trunkTop;
  }

  /** `edge` gives the cone its colour, and `daughter` is the edge that it ends on. */
  private finishCone(cone: Cone, edge: number, daughter: number): void {
    const paint = this.look.conePaint(edge);
    cone.addFacets(this.builder, paint);
    this.bark.addMoss(cone);
    if (this.isTerminal(daughter) && cone.sides > 3) {
      cone.addCap(this.builder, cone.rows, read(this.axis, this.frames.axes, daughter), paint);
    }
    const scale = scaleAt(this.detail, this.skeleton.position, edge);
    this.bark.addDashes(cone, this.skeleton.key[daughter], 2 * this.radiusOf(edge), scale);
    if (this.look.drawing.outlines) this.bark.addOutlines(cone);
  }

  private capRoot(cone: Cone): void {
    if (this.detail.footing) {
      cone.addFooting(this.builder, FOOTING * this.skeleton.thickness[0]);
      return;
    }
    vec3.negate(this.axis, read(this.axis, this.frames.axes, 1));
    cone.addCap(this.builder, 0, this.axis, this.look.conePaint(1));
  }

  /** A whole edge as one line, from `clearance` beyond the junction, which is where it leaves the main cone. */
  private addTwig(group: number, edge: number, clearance = 0): void {
    if (!this.look.showsLine(edge, this.pixelsAcross(edge))) return;
    const { centre, other, junction } = this;
    const length = vec3.distance(junction, read(other, this.skeleton.position, edge));
    if (length < clearance) return;
    this.builder.openGroup(group, vec3.lerp(centre, junction, other, 0.5) as Vec3, length / 2);
    const share = clearance && clearance / length;
    this.addLine(vec3.lerp(centre, junction, other, share) as Vec3, edge, share);
  }

  /**
   * From a point `share` of the way along an edge to its end. A line has no side to face the sun, so it is lit as the
   * side of its twig that looks up and out of the tree.
   */
  private addLine(from: Vec3, edge: number, share: number): void {
    const { builder, axis, spoke: normal } = this;
    const to = read(this.other, this.skeleton.position, edge);
    vec3.normalize(normal, vec3.set(normal, to[0], 0.3 * Math.abs(to[1]), to[2]));
    vec3.scaleAndAdd(normal, normal, read(axis, this.frames.axes, edge), -0.7 * vec3.dot(normal, axis));
    vec3.normalize(normal, normal);
    const paint = this.look.linePaint(edge, this.pixelsAcross(edge));
    const anchor = builder.anchor(to[0], to[1], to[2]);
    builder.bone = boneAt(edge, share);
    builder.segment(from, to, paint, pack(normal[0], normal[1], normal[2]), anchor, boneAt(edge, 1));
  }

  /** m, in proportion to the edge's thickness; 0 for a line. */
  private sidesFor(edge: number): number {
    const pixels = this.pixelsAcross(edge);
    if (pixels < THINNEST_CONE && !this.detail.thesis) return 0;
    return clamp(Math.round((Math.PI * pixels) / FACET_WIDTH), this.detail.thesis ? CLOSE_UP.sides : 3, MAX_SIDES);
  }

  private scaleOf(node: number): number {
    const { position, thickness } = this.skeleton;
    return this.detail.thesis ? THESIS_TRUNK / (thickness[1] || 1) : scaleAt(this.detail, position, node);
  }

  private pixelsAcross(edge: number): number {
    return this.skeleton.thickness[edge] * this.scaleOf(edge);
  }

  private radiusOf(edge: number): number {
    return this.skeleton.thickness[edge] / 2;
  }

  private isTerminal(edge: number): boolean {
    return firstDaughter(this.skeleton.end, edge) < 0;
  }

  private middleOf(out: Vec3, edge: number): Vec3 {
    const { position, parent } = this.skeleton;
    for (let axis = 0; axis < 3; axis++)
      out[axis] = (position[3 * edge + axis] + position[3 * parent[edge] + axis]) / 2;
    return out;
  }

  /** Where a cone ends on a daughter: at her middle, or at her tip if she is terminal. */
  private endOf(out: Vec3, daughter: number): Vec3 {
    return this.isTerminal(daughter) ? read(out, this.skeleton.position, daughter) : this.middleOf(out, daughter);
  }
}
