// A curved cone and its facets (§7.3.3.2).
//
//    section 0      section 1         Each of the m lines that run along the cone is a Bézier curve through three
//      (Pm)  ┌──────┐ (Pc)            facing points, one on each section. The curves all have the same weights, so
//            │      │╲                ring i is itself a blend of the three sections: a centre and two spokes.
//            └──────┘ ╲ section 2
//                    ╲╱ (Pg or Pd)

import { vec3 } from 'gl-matrix';
import { cos, hypot, mix, sin, TURN } from '../core/elementary.ts';
import { read, type Vec3, vector, write } from '../core/vector.ts';
import { boneAt } from '../models/tree/rig.ts';
import { COMMON } from './branch-order.ts';
import type { MeshBuilder } from './builder.ts';
import { pack } from './mesh.ts';

export const MAX_SIDES = 32;
export const MAX_ROWS = 24;

/** The cosine and sine of each corner of a regular polygon, for each number of sides. */
const POLYGONS = Array.from({ length: MAX_SIDES + 1 }, (_, sides) =>
  Float64Array.from({ length: 2 * sides }, (_, i) => (i & 1 ? sin : cos)((TURN * (i >> 1)) / sides)),
);

/** `endWeight` at each ring, for each centre weight and each number of rows. */
const END_WEIGHTS = Array.from({ length: 5 }, (_, centreWeight) =>
  Array.from({ length: MAX_ROWS + 1 }, (_, rows) =>
    Float64Array.from({ length: rows + 1 }, (_, ring) => endWeight(ring / rows, centreWeight)),
  ),
);

/** A section or a ring is nine numbers: its centre, then two spokes a quarter turn apart. */
const RING = 9;
const FOOTING_SPREAD = 1.15;

/** One cone at a time: describe it, `bend` it, then add its facets. */
export class Cone {
  /** m and n. */
  sides = 6;
  rows = 5;
  /** The end rings have the corners of the neighbours that they meet, which may be fewer. */
  startSides = 6;
  endSides = 6;
  /** The first vertex, once it is added. Corner j of ring i is `firstVertex + i * sides + j`. */
  firstVertex = 0;
  /** 1 for each vertex that is inside a thicker cone. */
  readonly inside = new Uint8Array((MAX_ROWS + 1) * MAX_SIDES);
  /** The first rings that may have a vertex inside. */
  insideRings = 0;
  /** The first rows, which the sister cone of a fork has too. */
  commonRows = 0;
  readonly rings = new Float64Array(RING * (MAX_ROWS + 1));
  /** The edges that its two halves hang on, each followed by the shares of it where that half starts and ends. */
  private readonly span = new Float64Array(6);
  private readonly sections = new Float64Array(3 * RING);
  private readonly scratch = vector();

  /** `axis` and `spoke` are unit vectors at right angles. */
  setSection(section: number, centre: Vec3, axis: Vec3, spoke: Vec3, radius: number): void {
    const { sections } = this;
    const at = RING * section;
    write(sections, 3 * section, centre);
    sections[at + 3] = radius * spoke[0];
    sections[at + 4] = radius * spoke[1];
    sections[at + 5] = radius * spoke[2];
    sections[at + 6] = radius * (axis[1] * spoke[2] - axis[2] * spoke[1]);
    sections[at + 7] = radius * (axis[2] * spoke[0] - axis[0] * spoke[2]);
    sections[at + 8] = radius * (axis[0] * spoke[1] - axis[1] * spoke[0]);
  }

  /** Hangs one half of the cone, 0 or 1, on a stretch of an edge. */
  hang(half: number, edge: number, from: number, to: number): void {
    this.span[3 * half] = edge;
    this.span[3 * half + 1] = from;
    this.span[3 * half + 2] = to;
  }

  /** The bone of a ring, or of a place between two. */
  boneOf(ring: number): number {
    const { span } = this;
    const halves = (2 * ring) / this.rows;
    const half = halves > 1 ? 1 : 0;
    return boneAt(span[3 * half], mix(span[3 * half + 1], span[3 * half + 2], halves - half));
  }

  /** Computes the rings. The end rings come out as the end sections to the bit, so neighbours meet without a crack. */
  bend(centreWeight: number): void {
    const { sections, rings, rows } = this;
    const weights = END_WEIGHTS[centreWeight][rows];
    for (let i = 0; i < RING; i++) {
      const start = sections[i];
      const middle = sections[RING + i];
      const end = sections[2 * RING + i];
      rings[i] = start;
      for (let ring = 1; ring < rows; ring++) {
        rings[RING * ring + i] = middle + (start - middle) * weights[rows - ring] + (end - middle) * weights[ring];
      }
      rings[RING * rows + i] = end;
    }
    this.insideRings = 0;
    this.commonRows = 0;
  }

  cornersOf(ring: number): number {
    return ring === 0 ? this.startSides : ring === this.rows ? this.endSides : this.sides;
  }

  centreOf(out: Vec3, ring: number): Vec3 {
    return read(out, this.rings, 3 * ring);
  }

  /** The ring's shorter spoke: bending squashes a ring a little. */
  radiusOf(ring: number): number {
    const { rings } = this;
    const at = RING * ring;
    return Math.min(
      hypot(rings[at + 3], rings[at + 4], rings[at + 5]),
      hypot(rings[at + 6], rings[at + 7], rings[at + 8]),
    );
  }

  /** Opens the cone's group, and adds its vertices. `margin` is room in the group's sphere for what else goes in. */
  addVertices(builder: MeshBuilder, group: number, margin: number): void {
    const { sections, rows, sides } = this;
    const centre = this.centreOf(this.scratch, rows >> 1);
    let radius = 0;
    for (let at = 0; at < 3 * RING; at += RING) {
      const toSection = hypot(sections[at] - centre[0], sections[at + 1] - centre[1], sections[at + 2] - centre[2]);
      radius = Math.max(radius, toSection + 1.5 * hypot(sections[at + 3], sections[at + 4], sections[at + 5]));
    }
    builder.openGroup(group, centre, radius + margin);

    this.firstVertex = builder.allocate((rows + 1) * sides);
    for (let ring = 0; ring <= rows; ring++) {
      this.placeRing(builder.positions, ring, this.cornersOf(ring));
      const bone = this.boneOf(ring);
      for (let side = 0; side < sides; side++) builder.bones[this.firstVertex + ring * sides + side] = bone;
    }
  }

  private placeRing(positions: Float32Array, ring: number, corners: number): void {
    const { rings, sides } = this;
    const polygon = POLYGONS[corners];
    const at = RING * ring;
    const centreX = rings[at];
    const centreY = rings[at + 1];
    const centreZ = rings[at + 2];
    const acrossX = rings[at + 3];
    const acrossY = rings[at + 4];
    const acrossZ = rings[at + 5];
    const overX = rings[at + 6];
    const overY = rings[at + 7];
    const overZ = rings[at + 8];
    for (let side = 0, to = 3 * (this.firstVertex + ring * sides); side < sides; side++, to += 3) {
      // On a ring with fewer corners, neighbouring sides share one, and their facets become triangles.
      const corner = corners === sides ? side : Math.round((side * corners) / sides) % corners;
      const cosine = polygon[2 * corner];
      const sine = polygon[2 * corner + 1];
      positions[to] = centreX + cosine * acrossX + sine * overX;
      positions[to + 1] = centreY + cosine * acrossY + sine * overY;
      positions[to + 2] = centreZ + cosine * acrossZ + sine * overZ;
    }
  }

  /** The vertex that carries the paint, normal and anchor of a facet. */
  ownerOf(row: number, side: number): number {
    return this.firstVertex + (row + 1) * this.sides + side;
  }

  /** Whether all four corners of a facet are inside a thicker cone. */
  isIncluded(row: number, side: number): boolean {
    if (row + 1 >= this.insideRings) return false;
    const { inside, sides } = this;
    const at = row * sides;
    const next = side + 1 === sides ? 0 : side + 1;
    return (inside[at + side] & inside[at + next] & inside[at + sides + side] & inside[at + sides + next]) === 1;
  }

  /** CALCULER_FACETTES, less the included ones. */
  addFacets(builder: MeshBuilder, paint: number): void {
    for (let row = 0; row < this.rows; row++) this.addRow(builder, row, paint);
  }

  /** Each facet lies between two lines along the cone, each known by its middle and by the way that it runs. */
  private addRow(builder: MeshBuilder, row: number, paint: number): void {
    const { sides } = this;
    const { positions } = builder;
    const first = this.firstVertex + row * sides;
    const common = row < this.commonRows ? COMMON : 0;
    let lastX = 0;
    let lastY = 0;
    let lastZ = 0;
    let lastRunX = 0;
    let lastRunY = 0;
    let lastRunZ = 0;
    for (let side = -1; side < sides; side++) {
      const next = side + 1 === sides ? first : first + side + 1;
      const near = 3 * next;
      const far = near + 3 * sides;
      const runX = positions[far] - positions[near];
      const runY = positions[far + 1] - positions[near + 1];
      const runZ = positions[far + 2] - positions[near + 2];
      const x = positions[near] + runX / 2;
      const y = positions[near + 1] + runY / 2;
      const z = positions[near + 2] + runZ / 2;
      if (side >= 0 && this.isIncluded(row, side)) builder.included += 2;
      else if (side >= 0) {
        // Across times along gives the normal, even where the facet is a triangle or not quite flat.
        const normalX = (y - lastY) * (runZ + lastRunZ) - (z - lastZ) * (runY + lastRunY);
        const normalY = (z - lastZ) * (runX + lastRunX) - (x - lastX) * (runZ + lastRunZ);
        const normalZ = (x - lastX) * (runY + lastRunY) - (y - lastY) * (runX + lastRunX);
        const shrink = 1 / (hypot(normalX, normalY, normalZ) + 1e-30);
        const anchor = builder.anchor((x + lastX) / 2, (y + lastY) / 2, (z + lastZ) / 2) | common;
        builder.dress(first + side + sides, paint, pack(normalX * shrink, normalY * shrink, normalZ * shrink), anchor);
        builder.faces.quad(first + side, next, next + sides, first + side + sides);
      }
      lastX = x;
      lastY = y;
      lastZ = z;
      lastRunX = runX;
      lastRunY = runY;
      lastRunZ = runZ;
    }
  }

  /** Carries ring 0 on into the ground, widening as it goes, so that a slope shows no gap under it. */
  addFooting(builder: MeshBuilder, depth: number): void {
    const { sides, firstVertex, scratch: corner } = this;
    const [x, y, z] = this.centreOf(corner, 0);
    const first = builder.vertexCount;
    builder.bone = this.boneOf(0);
    for (let side = 0; side < sides; side++) {
      const above = this.ownerOf(0, side);
      read(corner, builder.positions, firstVertex + side);
      vec3.set(corner, mix(x, corner[0], FOOTING_SPREAD), y - depth, mix(z, corner[2], FOOTING_SPREAD));
      builder.vertex(corner, builder.paints[above], builder.normals[above], builder.anchors[above]);
    }
    for (let side = 0; side < sides; side++) {
      const next = (side + 1) % sides;
      builder.faces.quad(first + next, firstVertex + next, firstVertex + side, first + side);
    }
  }

  /** Closes ring 0 or the last ring, whose open end would show nothing, as the faces inside are back faces. */
  addCap(builder: MeshBuilder, ring: number, outward: Vec3, paint: number): void {
    const centre = this.centreOf(this.scratch, ring);
    if (ring > 0) vec3.scaleAndAdd(centre, centre, outward, this.radiusOf(ring));
    const anchor = builder.anchor(centre[0], centre[1], centre[2]);
    builder.bone = this.boneOf(ring);
    const tip = builder.vertex(centre, paint, pack(outward[0], outward[1], outward[2]), anchor);
    const first = this.firstVertex + ring * this.sides;
    for (let side = 0; side < this.sides; side++) {
      const next = first + ((side + 1) % this.sides);
      if (ring > 0) builder.faces.triangle(first + side, next, tip);
      else builder.faces.triangle(next, first + side, tip);
    }
  }
}

/** The Bernstein weight of an end point, t of the way toward it, when the middle point is repeated `centreWeight` times. */
export function endWeight(t: number, centreWeight: number): number {
  let weight = t;
  for (let i = 0; i < centreWeight; i++) weight *= t;
  return weight;
}
