// Ours: what makes thick wood more than a smooth cone. Each is a function of position, so neighbouring cones still meet.
import { atan2, clamp, hypot, mix, sin, smoothstep } from '../core/elementary.ts';
import { random } from '../core/random.ts';
import { vector } from '../core/vector.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';
import type { MeshBuilder } from './builder.ts';
import type { Cone } from './cone.ts';
import { PACKED_ONE, packedY, packedZ } from './mesh.ts';
import type { BarkParams } from './params.ts';

/** A ring with fewer corners is too coarse to sculpt. */
const FEWEST_CORNERS = 12;
/** In radii of the foot: how high the roots climb, and how far the longest spread. */
const ROOTS = { height: 1.7, spread: 1.5 };
/** The share of its radius by which a ring swells and sinks, at full relief. */
const SWELLING = 0.09;
/** The most that chance adds to how damp the bark is, or takes from it. */
const PATCHINESS = 0.45;

export class Sculptor {
  private readonly bark: BarkParams;
  private readonly foot: Float32Array;
  private readonly radius: number;
  private readonly phase: number;
  private readonly centre = vector();

  constructor({ position, thickness, key }: Skeleton, bark: BarkParams) {
    this.bark = bark;
    this.foot = position.subarray(0, 3);
    this.radius = thickness[0] / 2;
    this.phase = 100 * random(key[1], 0);
  }

  /** How far a vertex of the trunk may move, in metres. */
  get reach(): number {
    return this.bark.roots * ROOTS.spread * this.radius;
  }

  /** Moves the vertices of a cone that has just been added. */
  shape({ positions }: MeshBuilder, cone: Cone, isTrunk: boolean): void {
    const { bark, centre } = this;
    if (bark.relief === 0 && !(isTrunk && bark.roots > 0)) return;
    for (let ring = 0; ring <= cone.rows; ring++) {
      if (cone.cornersOf(ring) < FEWEST_CORNERS) continue;
      cone.centreOf(centre, ring);
      const radius = cone.radiusOf(ring);
      for (let at = 3 * (cone.firstVertex + ring * cone.sides), end = at + 3 * cone.sides; at < end; at += 3) {
        const [x, y, z] = [positions[at] - centre[0], positions[at + 1] - centre[1], positions[at + 2] - centre[2]];
        const swell = this.swellAt(x / radius, y / radius, z / radius, centre[1], isTrunk);
        positions[at] += swell * x;
        positions[at + 1] += swell * y;
        positions[at + 2] += swell * z;
      }
    }
  }

  /** The share of its radius by which a ring at an altitude moves out, along a unit vector. */
  swellAt(x: number, y: number, z: number, altitude: number, isTrunk: boolean): number {
    const { relief, roots } = this.bark;
    const swell = SWELLING * relief * this.lumps(x + y, z - y, altitude / this.radius);
    const low = isTrunk ? clamp(1 - (altitude - this.foot[1]) / (ROOTS.height * this.radius), 0, 1) : 0;
    if (roots * low === 0) return swell;
    return swell + roots * low * low * (ROOTS.spread * mix(0.35, 1, low * low) * this.root(x, z) - 0.3);
  }

  /** Moss grows in patches: low down, and on what faces north or up. */
  isMossy({ positions, normals }: MeshBuilder, vertex: number, damper = 0): boolean {
    const height = (positions[3 * vertex + 1] - this.foot[1]) / this.radius;
    const facing = (0.9 * packedY(normals[vertex]) - packedZ(normals[vertex])) / PACKED_ONE;
    const damp = this.dampAt(height, facing) + damper;
    if (Math.abs(damp) > PATCHINESS) return damp > 0;
    const across = 2 / this.radius;
    return (
      damp + PATCHINESS * this.lumps(across * positions[3 * vertex], across * positions[3 * vertex + 2], 7 * height) > 0
    );
  }

  mayBeMossy(cone: Cone): boolean {
    const lowest = Math.min(cone.centreOf(this.centre, 0)[1], cone.centreOf(this.centre, cone.rows)[1]);
    return this.dampAt((lowest - this.foot[1]) / this.radius - 2, Math.SQRT2) > -PATCHINESS;
  }

  /** `height` is in radii of the foot. */
  private dampAt(height: number, facing: number): number {
    return 0.5 * facing - smoothstep(0, 7, height) + 1.5 * this.bark.moss - 0.9;
  }

  /** From −1 to 1: flutes that wander up the wood. */
  private lumps(x: number, z: number, height: number): number {
    const { phase } = this;
    return (
      0.6 * sin(4.6 * x + 2 * sin(0.7 * height + phase)) * sin(4.1 * z + phase - 0.5 * height) +
      0.4 * sin(2.3 * (x - z) + 1.3 * height)
    );
  }

  /** From 0 between two roots to 1 on the longest. */
  private root(x: number, z: number): number {
    const { phase } = this;
    const [east, south] = [x / (hypot(x, z) || 1), z / (hypot(x, z) || 1)];
    // Five roots, unevenly spaced.
    const angle = 5 * atan2(east, south) + 1.1 * sin(2 * east + south + phase) + phase;
    const crest = 0.5 + 0.5 * sin(angle);
    return crest * crest * (0.75 + 0.25 * sin(2.5 * south - east + 2 * phase));
  }
}
