import { hypot } from '../core/elementary.ts';
import type { Projection } from './projection.ts';

/** The space that a picture shows, with a margin of two pixels. */
export class Frustum {
  private readonly projection: Projection;
  private readonly slack: number;
  private readonly halfWidth: number;
  private readonly halfHeight: number;
  /** How much farther a sphere reaches across a side that slants. */
  private readonly slantX: number;
  private readonly slantY: number;

  /** `slack` is added to the radius of every sphere, for things that may have moved that far. */
  constructor(projection: Projection, slack = 0) {
    this.projection = projection;
    this.slack = slack;
    this.halfWidth = (projection.width / 2 + 2) / projection.focal[0];
    this.halfHeight = (projection.height / 2 + 2) / projection.focal[1];
    this.slantX = projection.perspective ? hypot(1, this.halfWidth) : 1;
    this.slantY = projection.perspective ? hypot(1, this.halfHeight) : 1;
  }

  /** Never rejects a sphere of which any part shows. `spheres` holds a centre and a radius for each. */
  meets(spheres: Float32Array, which: number): boolean {
    const { perspective, eye, right, down, forward } = this.projection;
    const x = spheres[4 * which] - eye[0];
    const y = spheres[4 * which + 1] - eye[1];
    const z = spheres[4 * which + 2] - eye[2];
    const radius = spheres[4 * which + 3] + this.slack;
    const w = perspective ? x * forward[0] + y * forward[1] + z * forward[2] : 1;
    return (
      Math.abs(x * right[0] + y * right[1] + z * right[2]) <= this.halfWidth * w + radius * this.slantX &&
      Math.abs(x * down[0] + y * down[1] + z * down[2]) <= this.halfHeight * w + radius * this.slantY
    );
  }
}
