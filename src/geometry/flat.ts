// The flat drawing of §7.2: a rectangle for each edge, and two triangles at each node. Turned to face the sun, it is
// also the stand-in for the wood in the shadow map (§7.3.7).
//
//       first ╲  ╲  ╱  ╱ second     Each daughter's outer corner sits on her mother's corner, which leaves two
//              ╲  ╲╱  ╱             triangles to fill between the three rectangles. A flat drawing may so shift
//               ├────┤              a node a little; the stand-in does too.
//               │    │ mother
import { vec3 } from 'gl-matrix';
import { random } from '../core/random.ts';
import { perpendicular, read, type Vec3, vector } from '../core/vector.ts';
import { boneAt } from '../models/tree/rig.ts';
import type { Skeleton } from '../models/tree/skeleton.ts';
import type { MeshBuilder } from './builder.ts';
import { brightened, unlit } from './paint.ts';
import type { BarkParams, DrawingParams } from './params.ts';

export interface FlatOptions {
  style: DrawingParams['style'];
  /** The unit vector that the rectangles face. */
  facing: Vec3;
  /** Pixels per metre. */
  scale: number;
  /** Whether an edge this many pixels across is drawn at all. */
  shows: (edge: number, pixels: number) => boolean;
  materialOf: (edge: number) => number;
  bark: BarkParams;
}

/** The most dashed lines across a rectangle, and the most dashes along one. */
const MOST = 64;

export class FlatWood {
  private readonly builder: MeshBuilder;
  private readonly skeleton: Skeleton;
  private readonly options: FlatOptions;
  /** A rectangle: its left and right corners at the mother's end, then its right and left ones at the far end. */
  private readonly corners = [vector(), vector(), vector(), vector()];
  private readonly from = vector();
  private readonly to = vector();
  private readonly side = vector();
  private readonly motherSide = vector();

  constructor(builder: MeshBuilder, skeleton: Skeleton, options: FlatOptions) {
    this.builder = builder;
    this.skeleton = skeleton;
    this.options = options;
  }

  addBranchement(group: number, node: number, first: number, second: number): void {
    const showsFirst = this.shows(first);
    const showsSecond = second >= 0 && this.shows(second);
    if (!showsFirst && !showsSecond) return;
    // The daughter that leans farther to the mother's left takes her left corner.
    const { position } = this.skeleton;
    vec3.subtract(this.to, read(this.to, position, first), read(this.from, position, second < 0 ? node : second));
    const firstSide = node === 0 || vec3.dot(this.to, this.halfWidth(this.side, node)) >= 0 ? 1 : -1;
    if (showsFirst) this.addEdge(group, node, first, firstSide);
    if (showsSecond) this.addEdge(group + 1, node, second, -firstSide);
  }

  private shows(edge: number): boolean {
    const thickness = this.skeleton.thickness[edge];
    return thickness > 0 && this.options.shows(edge, thickness * this.options.scale);
  }

  /** From an edge's axis to its left side. */
  private halfWidth(out: Vec3, edge: number): Vec3 {
    const { position, parent, thickness } = this.skeleton;
    const { facing } = this.options;
    for (let axis = 0; axis < 3; axis++) out[axis] = position[3 * edge + axis] - position[3 * parent[edge] + axis];
    vec3.cross(out, facing, out);
    if (vec3.squaredLength(out) === 0) perpendicular(out, facing);
    return vec3.scale(out, out, thickness[edge] / 2 / vec3.length(out)) as Vec3;
  }

  /** `outer` is 1 for the daughter on the left, and −1 for the one on the right. */
  private addEdge(group: number, node: number, edge: number, outer: number): void {
    const { builder, from, to, side, motherSide, corners } = this;
    const { position, thickness } = this.skeleton;
    const { style, scale, materialOf } = this.options;
    read(from, position, node);
    read(to, position, edge);
    builder.openGroup(group, from, vec3.distance(from, to) + thickness[edge] + thickness[node]);
    const paint = unlit(materialOf(edge), style === 'filled' || style === 'dashed' ? 0.55 : 0.4);
    const [near, far] = [boneAt(edge, 0), boneAt(edge, 1)];
    // A line has at least one pixel, which is all that an edge smaller than a pixel gets.
    if (style === 'wireframe' || thickness[edge] * scale < 1.5) {
      builder.bone = near;
      builder.segment(from, to, paint, 0, 0, far);
      return;
    }

    this.halfWidth(side, edge);
    this.halfWidth(motherSide, node === 0 ? edge : node);
    const [outerCorner, innerCorner] = outer > 0 ? corners : [corners[1], corners[0]];
    vec3.scaleAndAdd(outerCorner, from, motherSide, outer);
    vec3.scaleAndAdd(innerCorner, outerCorner, side, -2 * outer);
    vec3.subtract(corners[2], to, side);
    vec3.add(corners[3], to, side);
    this.addPolygon(corners, paint, near, far);
    if (node > 0)
      this.addPolygon(
        [outerCorner, innerCorner, vec3.scaleAndAdd(from, from, motherSide, -outer) as Vec3],
        paint,
        near,
        near,
      );
    if (style === 'dashed') this.addDashes(edge, paint);
  }

  /** Its first two points hang on the `near` bone, and the others on the `far` one. */
  private addPolygon(points: Vec3[], paint: number, near: number, far: number): void {
    const { builder } = this;
    const first = builder.vertexCount;
    for (let i = 0; i < points.length; i++) {
      builder.bone = i < 2 ? near : far;
      builder.vertex(points[i], paint, 0, 0);
    }
    if (this.options.style === 'unfilled') {
      for (let i = 0; i < points.length; i++) builder.lines.line(first + i, first + ((i + 1) % points.length));
    } else {
      for (let i = 2; i < points.length; i++) builder.sheets.triangle(first, first + i - 1, first + i);
    }
  }

  /** §7.2.1: randomly dashed lines along the rectangle, by which crossing branches are told apart. */
  private addDashes(edge: number, paint: number): void {
    const { corners, from, to, side: start, motherSide: end } = this;
    const { scale, bark } = this.options;
    const key = this.skeleton.key[edge];
    const lanes = Math.min(Math.floor(this.skeleton.thickness[edge] / Math.max(bark.thickness, 2 / scale)), MOST);
    const slots = Math.min(Math.ceil(vec3.distance(corners[0], corners[3]) / bark.length), MOST);
    for (let lane = 0; lane < lanes; lane++) {
      vec3.lerp(start, corners[0], corners[1], (lane + 0.5) / lanes);
      vec3.lerp(end, corners[3], corners[2], (lane + 0.5) / lanes);
      for (let slot = 0; slot < slots; slot++) {
        const salt = 3 * (lane * MOST + slot);
        if (random(key, salt) >= 1.5 * bark.density) continue;
        const near = (slot + 0.5 * random(key, salt + 1)) / slots;
        const far = (slot + 1 - 0.3 * random(key, salt + 2)) / slots;
        vec3.lerp(from, start, end, near);
        vec3.lerp(to, start, end, far);
        this.builder.bone = boneAt(edge, near);
        this.builder.segment(from, to, brightened(paint, 1 + 1.5 * bark.contrast), 0, 0, boneAt(edge, far));
      }
    }
  }
}
