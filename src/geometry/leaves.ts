// A tree's leaves as organs: which are drawn, how large, and in which of the painter's groups (§7.4).
import { vec3 } from 'gl-matrix';
import { read, vector } from '../core/vector.ts';
import type { BladeDetail } from '../models/leaf/blade.ts';
import { type Foliage, leafLength } from '../models/leaf/foliage.ts';
import { edgeOf } from '../models/tree/rig.ts';
import { type MeshBuilder, requireFewVertices } from './builder.ts';
import { type Detail, scaleAt } from './detail.ts';
import { discTemplate } from './disc.ts';
import { leafPaint } from './look.ts';
import {
  allocateOrgans,
  expandedLength,
  levelAt,
  MOST_ORGAN_TRIANGLES,
  type OrganShapes,
  type Organs,
} from './organs.ts';
import { splatsOf } from './splats.ts';
import { SPLAT_UP_TO, type SprayShape, splatTemplates, sprayLevels } from './sprays.ts';

/** The blade that has the whole margin, and nothing inside it. */
const POLYGONAL: BladeDetail = 3;
/** The kinds of organ. */
const LEAF = 0;
const FRUIT = 1;

/**
 * How many times its own size a leaf is drawn, or 0 if it is left out. Under one grain long, fewer and larger leaves
 * cover the same area, so a far crown keeps its density.
 */
export const enlargementOf = (grains: number, rank: number): number =>
  grains >= 1 ? 1 : rank < grains * grains ? 1 / grains : 0;

export class Leaves {
  /** Filled in as the branchements are added. */
  readonly organs: Organs;
  private readonly builder: MeshBuilder;
  private readonly foliage: Foliage;
  private readonly materials: number[];
  /** Where each edge's leaves begin. */
  private readonly firstOn: Uint32Array;
  /** Per leaf: its `enlargementOf`. */
  private readonly enlargements: Float32Array;
  private readonly centre = vector();
  private readonly point = vector();

  constructor(
    builder: MeshBuilder,
    { foliage, spray }: { foliage: Foliage; spray: SprayShape },
    materials: number[],
    detail: Detail,
  ) {
    this.builder = builder;
    this.foliage = foliage;
    this.materials = materials;
    this.enlargements = new Float32Array(foliage.count);
    this.firstOn = new Uint32Array(foliage.woodExposure.length + 1);
    for (let i = 0; i < foliage.count; i++) this.firstOn[edgeOf(foliage.bone[i]) + 1]++;
    for (let edge = 1; edge < this.firstOn.length; edge++) this.firstOn[edge] += this.firstOn[edge - 1];
    const { uses, length } = this.thin(detail);
    const room = detail.vertices - builder.expected;
    this.organs = allocateOrgans(foliage, shapesOf(spray, length, uses[LEAF], detail, room), uses);
    requireFewVertices(builder.expected + expandedLength(this.organs, 'shades'));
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

  /** Fills in the enlargements. Returns how many copies of each kind are drawn, and the mean length of the leaves. */
  private thin(detail: Detail): { uses: number[]; length: number } {
    const { foliage, enlargements } = this;
    const uses = [0, 0];
    let [sum, leaves] = [0, 0];
    for (let leaf = 0; leaf < foliage.count; leaf++) {
      const length = leafLength(foliage, leaf);
      const grains = (length * scaleAt(detail, foliage.origin, leaf)) / detail.grain;
      enlargements[leaf] = detail.thesis ? 1 : enlargementOf(grains, foliage.rank[leaf]);
      if (enlargements[leaf] > 0) uses[this.kindOf(leaf)]++;
      if (this.kindOf(leaf) === FRUIT) continue;
      sum += length;
      leaves++;
    }
    return { uses, length: sum / leaves || 1 };
  }

  private kindOf(leaf: number): number {
    return this.foliage.tint[leaf] === this.foliage.fruitTint ? FRUIT : LEAF;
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
    organs.kindOf[copy] = this.kindOf(leaf);
    organs.enlargements[copy] = this.enlargements[leaf];
    organs.paints[copy] = leafPaint(this.materials[foliage.tint[leaf]], foliage.exposure[leaf], size);
  }
}

/** For `count` sprays of a mean `length`, in a mesh that has room for so many vertices. */
function shapesOf(spray: SprayShape, length: number, count: number, detail: Detail, room: number): OrganShapes {
  const finest = count > 0 ? length * detail.scale * detail.headroom : 0;
  const all = sprayLevels(spray);
  // In the thesis every leaf has its polygonal margin, however small. Only a lack of room gives it fewer corners.
  let plainest = detail.thesis ? all.findIndex(({ blade }) => blade === POLYGONAL) : 0;
  while (plainest > 0 && count * all[plainest].make().shades.length > room) plainest--;
  const levels = all.filter(({ from }, level) => level === plainest || (level > plainest && from <= finest));
  const templates = levels.map(({ make }) => make());
  const levelsFrom = levels.map(({ from }, level) => level && from / length);
  let usualLevel = levelAt({ levelsFrom }, detail.scale);
  while (usualLevel > 0 && (count * templates[usualLevel].triangles.length) / 3 > MOST_ORGAN_TRIANGLES) usualLevel--;
  const merged = levels.filter(({ from, blade }) => blade === undefined && from < SPLAT_UP_TO).length;
  const splats = merged > 0 && count > 0 ? splatsOf(splatTemplates(spray), merged, spray.depth) : undefined;
  return { templates: [templates, [discTemplate()]], levelsFrom, usualLevel, splats };
}
