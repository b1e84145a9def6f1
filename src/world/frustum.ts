import { hypot } from '../core/elementary.ts';
import { type Projection, windowOf } from './projection.ts';

/** The space that a picture's window shows, with a margin of two pixels. */
export class Frustum {
  private readonly projection: Projection;
  private readonly slack: number;
  /** The window's middle and half its size, for each metre ahead. */
  private readonly middleX: number;
  private readonly middleY: number;
  private readonly halfWidth: number;
  private readonly halfHeight: number;
  /** How much farther a sphere reaches across a side that slants. */
  private readonly slantX: number;
  private readonly slantY: number;

  /** `slack` is added to the radius of every sphere, for things that may have moved that far. */
  constructor(projection: Projection, slack = 0) {
    const { width, height, focal, perspective } = projection;
    const [left, top, right, bottom] = windowOf(projection);
    this.projection = projection;
    this.slack = slack;
    this.middleX = (left + right - width) / 2 / focal[0];
    this.middleY = (top + bottom - height) / 2 / focal[1];
    this.halfWidth = ((right - left) / 2 + 2) / focal[0];
    this.halfHeight = ((bottom - top) / 2 + 2) / focal[1];
    this.slantX = perspective ? hypot(1, Math.abs(this.middleX) + this.halfWidth) : 1;
    this.slantY = perspective ? hypot(1, Math.abs(this.middleY) + this.halfHeight) : 1;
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
      Math.abs(x * right[0] + y * right[1] + z * right[2] - this.middleX * w) <=
        this.halfWidth * w + radius * this.slantX &&
      Math.abs(x * down[0] + y * down[1] + z * down[2] - this.middleY * w) <= this.halfHeight * w + radius * this.slantY
    );
  }
}
