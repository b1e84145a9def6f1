// Copies of the reference leaf, each as detailed as its size in the picture asks (§7.4).
import { vec3 } from 'gl-matrix';
import { type Blade, type BladeDetail, buildBlade } from '../leaf/blade.ts';
import { type Foliage, leafLength } from '../leaf/foliage.ts';
import type { LeafParams } from '../leaf/params.ts';
import { hypot } from '../math/elementary.ts';
import { read, vector } from '../math/vector.ts';
import type { MeshBuilder } from './builder.ts';
import { type Detail, loomingAt, scaleAt } from './detail.ts';
import { leafPaint, veinPaint, zonePaint } from './look.ts';
import { pack } from './mesh.ts';

/** The length in pixels from which each blade after the plainest is used. */
const DETAIL_FROM = [24, 40, 70, 130];
/** The most triangles spent on blades finer than the plainest in use. Past it, they are all a little coarser. */
const BUDGET = 900_000;
/** The blade that has the whole margin, and nothing inside it. */
const POLYGONAL: BladeDetail = 2;
/** In place of a zone. */
const VEIN = -1;

/** A blade whose vertices each belong to one zone, so that a triangle can take its paint from any of them. */
interface Template {
  /** x, y and zone per vertex. */
  vertices: Float32Array;
  triangles: Uint32Array;
  veins: Uint32Array;
}

/**
 * How many times its own size a leaf is drawn, or 0 if it is left out. Under one grain long, fewer and larger leaves
 * cover the same area, so a far crown keeps its density.
 */
export const enlargementOf = (grains: number, rank: number): number =>
  grains >= 1 ? 1 : rank < grains * grains ? 1 / grains : 0;

export class Leaves {
  private readonly builder: MeshBuilder;
  private readonly foliage: Foliage;
  private readonly materials: number[];
  private readonly leaf: LeafParams;
  private readonly seed: number;
  private readonly templates: Template[] = [];
  /** Where each edge's leaves begin. */
  private readonly firstOn: Uint32Array;
  /** Per leaf: a BladeDetail, and its `enlargementOf`. */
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
    for (let i = 0; i < foliage.count; i++) this.firstOn[foliage.node[i] + 1]++;
    for (let edge = 1; edge < this.firstOn.length; edge++) this.firstOn[edge] += this.firstOn[edge - 1];
    const plainest = detail.thesis ? this.finestMargin(detail.vertices - builder.expected) : 0;
    let cost = this.chooseDetails(detail, plainest, 1);
    for (let fineness = 0.75; cost.finerTriangles > BUDGET; fineness *= 0.75) {
      cost = this.chooseDetails(detail, plainest, fineness);
    }
    builder.expect(cost.vertices, builder.sheets, 3 * cost.triangles);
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

  /** Gives each leaf a blade, from `plainest` up, as if it were `fineness` times its size. Returns what they all take. */
  private chooseDetails(detail: Detail, plainest: number, fineness: number) {
    const { foliage, details, enlargements } = this;
    let finerTriangles = 0;
    let triangles = 0;
    let vertices = 0;
    for (let leaf = 0; leaf < foliage.count; leaf++) {
      const pixels = leafLength(foliage, leaf) * scaleAt(detail, foliage.origin, leaf);
      enlargements[leaf] = detail.thesis ? 1 : enlargementOf(pixels / detail.grain, foliage.rank[leaf]);
      if (enlargements[leaf] === 0) continue;
      const largest = pixels * loomingAt(detail, foliage.origin, leaf) * fineness;
      let level = plainest;
      while (level < DETAIL_FROM.length && largest >= DETAIL_FROM[level]) level++;
      details[leaf] = level;
      const template = this.templateOf(level);
      vertices += template.vertices.length / 3;
      triangles += template.triangles.length / 3;
      if (level > plainest) finerTriangles += template.triangles.length / 3;
    }
    return { finerTriangles, triangles, vertices };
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
    const { builder, foliage } = this;
    const { origin, across, along } = foliage;
    const { vertices, triangles, veins } = this.templates[this.details[leaf]];
    const enlargement = this.enlargements[leaf];
    const at = 3 * leaf;
    const acrossX = across[at] * enlargement;
    const acrossY = across[at + 1] * enlargement;
    const acrossZ = across[at + 2] * enlargement;
    const alongX = along[at] * enlargement;
    const alongY = along[at + 1] * enlargement;
    const alongZ = along[at + 2] * enlargement;
    // A leaf is enlarged about its middle, so that the crown does not swell.
    const middleX = origin[at] + along[at] / 2;
    const middleY = origin[at + 1] + along[at + 1] / 2;
    const middleZ = origin[at + 2] + along[at + 2] / 2;
    const paint = leafPaint(this.materials[foliage.tint[leaf]], foliage.exposure[leaf], hypot(alongX, alongY, alongZ));
    const normal = pack(foliage.normal[at], foliage.normal[at + 1], foliage.normal[at + 2]);
    const anchor = builder.anchor(middleX, middleY, middleZ);

    const first = builder.allocate(vertices.length / 3);
    const { positions } = builder;
    for (let from = 0, vertex = first; from < vertices.length; from += 3, vertex++) {
      const x = vertices[from];
      const y = vertices[from + 1] - 0.5;
      const zone = vertices[from + 2];
      positions[3 * vertex] = middleX + x * acrossX + y * alongX;
      positions[3 * vertex + 1] = middleY + x * acrossY + y * alongY;
      positions[3 * vertex + 2] = middleZ + x * acrossZ + y * alongZ;
      builder.dress(
        vertex,
        zone === 0.5 ? paint : zone === VEIN ? veinPaint(paint) : zonePaint(paint, zone),
        normal,
        anchor,
      );
    }
    builder.sheets.append(triangles, first);
    builder.lines.append(veins, first);
  }

  private templateOf(detail: number): Template {
    this.templates[detail] ??= splitByZone(buildBlade(this.leaf, this.seed, detail as BladeDetail));
    return this.templates[detail];
  }
}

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
      numberOf(points[2 * point], points[2 * point + 1], zone[Math.floor(corner / 3)]),
    ),
    veins: Uint32Array.from({ length: veins.length / 2 }, (_, end) =>
      numberOf(veins[2 * end], veins[2 * end + 1], VEIN),
    ),
    vertices: Float32Array.from(vertices),
  };
}
