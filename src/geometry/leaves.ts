// Copies of the reference leaf, each as detailed as its size in the picture asks (§7.4).
import { vec3 } from 'gl-matrix';
import { read, vector } from '../core/vector.ts';
import { type Blade, type BladeDetail, buildBlade } from '../models/leaf/blade.ts';
import { type Foliage, leafLength } from '../models/leaf/foliage.ts';
import type { LeafParams } from '../models/leaf/params.ts';
import { edgeOf } from '../models/tree/rig.ts';
import { type MeshBuilder, requireFewVertices } from './builder.ts';
import { type Detail, loomingAt, scaleAt } from './detail.ts';
import { DISC } from './disc.ts';
import { leafPaint, VEIN_SHADE, zoneShade } from './look.ts';
import { allocateOrgans, expandedLength, type Organs, type Template } from './organs.ts';

/** The length in pixels from which each blade after the plainest is used. */
const DETAIL_FROM = [24, 40, 70, 130];
/** The most triangles spent on blades finer than the plainest in use. Past it, they are all a little coarser. */
const BUDGET = 900_000;
/** The blade that has the whole margin, and nothing inside it. */
const POLYGONAL: BladeDetail = 2;
/** The template after the blades. */
const FRUIT = DETAIL_FROM.length + 1;

/**
 * How many times its own size a leaf is drawn, or 0 if it is left out. Under one grain long, fewer and larger leaves
 * cover the same area, so a far crown keeps its density.
 */
export const enlargementOf = (grains: number, rank: number): number =>
  grains >= 1 ? 1 : rank < grains * grains ? 1 / grains : 0;

const NO_BLADE: Template = { vertices: new Float32Array(0), triangles: new Uint32Array(0), veins: new Uint32Array(0) };

export class Leaves {
  /** Filled in as the branchements are added. */
  readonly organs: Organs;
  private readonly builder: MeshBuilder;
  private readonly foliage: Foliage;
  private readonly materials: number[];
  private readonly leaf: LeafParams;
  private readonly seed: number;
  /** By BladeDetail, each built when it is first needed. */
  private readonly blades: Template[] = [];
  /** Where each edge's leaves begin. */
  private readonly firstOn: Uint32Array;
  /** Per leaf: a BladeDetail or FRUIT, and its `enlargementOf`. */
  private readonly details: Uint8Array;
  private readonly enlargements: Float32Array;
  private readonly centre = vector();
  private readonly point = vector();

  constructor(
    builder: MeshBuilder,
    { foliage, leaf, seed }: { foliage: Foliage; leaf: LeafParams; seed: number },
    materials: number[],
    detail: Detail,
  ) {
    this.builder = builder;
    this.foliage = foliage;
    this.materials = materials;
    this.leaf = leaf;
    this.seed = seed;
    this.details = new Uint8Array(foliage.count);
    this.enlargements = new Float32Array(foliage.count);
    this.firstOn = new Uint32Array(foliage.woodExposure.length + 1);
    for (let i = 0; i < foliage.count; i++) this.firstOn[edgeOf(foliage.bone[i]) + 1]++;
    for (let edge = 1; edge < this.firstOn.length; edge++) this.firstOn[edge] += this.firstOn[edge - 1];
    const plainest = detail.thesis ? this.finestMargin(detail.vertices - builder.expected) : 0;
    let uses = this.chooseDetails(detail, plainest, 1);
    for (let fineness = 0.75; this.trianglesAbove(plainest, uses) > BUDGET; fineness *= 0.75) {
      uses = this.chooseDetails(detail, plainest, fineness);
    }
    const templates = uses.map((count, level) => (count > 0 ? this.templateOf(level) : NO_BLADE));
    requireFewVertices(builder.expected + expandedLength({ templates, uses }, 'vertices') / 3);
    this.organs = allocateOrgans(foliage, templates, uses);
  }

  /** The leaves of a branchement are those on its daughters. */
  addBranchement(group: number, node: number, first: number, second: number, positions: Float32Array): void {
    const { firstOn } = this;
    read(this.centre, positions, node);
    const radius = Math.max(this.reachOf(first), second < 0 ? 0 : this.reachOf(second));
    if (radius === 0) return;
    this.builder.openGroup(group, this.centre, radius);
    for (let leaf = firstOn[first]; leaf < firstOn[first + 1]; leaf++) this.addLeaf(leaf);
    if (second >= 0) for (let leaf = firstOn[second]; leaf < firstOn[second + 1]; leaf++) this.addLeaf(leaf);
  }

  /** In the thesis every leaf has its polygonal margin, however small. Only a lack of room gives it fewer corners. */
  private finestMargin(vertices: number): number {
    let level: number = POLYGONAL;
    while (level > 0 && (this.foliage.count * this.templateOf(level).vertices.length) / 3 > vertices) level--;
    return level;
  }

  /** Gives each leaf a blade, from `plainest` up, as if it were `fineness` times its size. Returns how many take each. */
  private chooseDetails(detail: Detail, plainest: number, fineness: number): number[] {
    const { foliage, details, enlargements } = this;
    const uses = new Array<number>(FRUIT + 1).fill(0);
    for (let leaf = 0; leaf < foliage.count; leaf++) {
      const pixels = leafLength(foliage, leaf) * scaleAt(detail, foliage.origin, leaf);
      enlargements[leaf] = detail.thesis ? 1 : enlargementOf(pixels / detail.grain, foliage.rank[leaf]);
      if (enlargements[leaf] === 0) continue;
      const largest = pixels * loomingAt(detail, foliage.origin, leaf) * fineness;
      let level = plainest;
      while (level < DETAIL_FROM.length && largest >= DETAIL_FROM[level]) level++;
      if (foliage.tint[leaf] === foliage.fruitTint) level = FRUIT;
      details[leaf] = level;
      uses[level]++;
    }
    return uses;
  }

  private trianglesAbove(plainest: number, uses: number[]): number {
    const trianglesOf = (count: number, level: number) =>
      count > 0 && level > plainest && level < FRUIT ? (count * this.templateOf(level).triangles.length) / 3 : 0;
    return uses.reduce((sum, count, level) => sum + trianglesOf(count, level), 0);
  }

  /** How far from the group's centre an edge's leaves reach. */
  private reachOf(edge: number): number {
    let reach = 0;
    for (let leaf = this.firstOn[edge]; leaf < this.firstOn[edge + 1]; leaf++) {
      if (this.enlargements[leaf] === 0) continue;
      const toFoot = vec3.distance(this.centre, read(this.point, this.foliage.origin, leaf));
      reach = Math.max(reach, toFoot + 1.5 * leafLength(this.foliage, leaf) * this.enlargements[leaf]);
    }
    return reach;
  }

  private addLeaf(leaf: number): void {
    if (this.enlargements[leaf] === 0) return;
    const { builder, foliage, organs } = this;
    const { origin, along } = foliage;
    const at = 3 * leaf;
    const copy = builder.organ(
      builder.anchor(
        origin[at] + along[at] / 2,
        origin[at + 1] + along[at + 1] / 2,
        origin[at + 2] + along[at + 2] / 2,
      ),
    );
    const size = leafLength(foliage, leaf) * this.enlargements[leaf];
    organs.frameOf[copy] = leaf;
    organs.templateOf[copy] = this.details[leaf];
    organs.enlargements[copy] = this.enlargements[leaf];
    organs.paints[copy] = leafPaint(this.materials[foliage.tint[leaf]], foliage.exposure[leaf], size);
  }

  private templateOf(detail: number): Template {
    if (detail === FRUIT) return DISC;
    this.blades[detail] ??= splitByZone(buildBlade(this.leaf, this.seed, detail as BladeDetail));
    return this.blades[detail];
  }
}

/** Each vertex is given to one zone, so that a triangle can take its shade from any of its corners. */
function splitByZone({ points, triangles, zone, veins }: Blade): Template {
  const numbers = new Map<string, number>();
  const vertices: number[] = [];
  const numberOf = (x: number, y: number, own: number) => {
    const name = `${x} ${y} ${own}`;
    const number = numbers.get(name) ?? vertices.push(x, y, own) / 3 - 1;
    numbers.set(name, number);
    return number;
  };
  return {
    triangles: triangles.map((point, corner) =>
      numberOf(points[2 * point], points[2 * point + 1], zoneShade(zone[Math.floor(corner / 3)])),
    ),
    veins: Uint32Array.from({ length: veins.length / 2 }, (_, end) =>
      numberOf(veins[2 * end], veins[2 * end + 1], VEIN_SHADE),
    ),
    vertices: Float32Array.from(vertices),
  };
}
