// The rare primitives that cross the near plane, and lines that run far outside the picture.
import { mix } from '../../core/elementary.ts';
import { GUARD_BAND, type Projection } from '../../world/projection.ts';
import { homogeneous } from './project.ts';

/** Cuts primitives, and leaves what remains in `corners`, as projected vertices. */
export class Clipper {
  readonly corners = new Float32Array(3 * 4);
  /** Two vertices as x × w, y × w, w. */
  private readonly ends = new Float64Array(6);

  /** Keeps the part of a triangle beyond the near plane, and returns its number of corners: 0, 3 or 4. */
  triangle(screen: Float32Array, indices: Uint32Array, at: number, projection: Projection): number {
    let count = 0;
    for (let side = 0; side < 3; side++) {
      const from = indices[at + side];
      const to = indices[at + ((side + 1) % 3)];
      const fromShows = screen[3 * from + 2] >= 0;
      if (fromShows) this.keep(count++, screen, from);
      if (fromShows === screen[3 * to + 2] >= 0) continue;
      // Always cut from the visible end, so that two triangles agree on the edge that they share.
      homogeneous(this.ends, 0, screen, fromShows ? from : to, projection);
      homogeneous(this.ends, 3, screen, fromShows ? to : from, projection);
      this.cut(count++, (this.ends[2] - projection.depthScale) / (this.ends[2] - this.ends[5]), projection);
    }
    return count;
  }

  /** Keeps the part of a line beyond the near plane and within the guard band, and returns whether there is any. */
  line(screen: Float32Array, from: number, to: number, projection: Projection): boolean {
    const { ends } = this;
    homogeneous(ends, 0, screen, from, projection);
    homogeneous(ends, 3, screen, to, projection);
    let enter = 0;
    let leave = 1;
    for (let plane = projection.perspective ? 0 : 1; plane < 5; plane++) {
      const start = this.clearance(0, plane, projection);
      const finish = this.clearance(3, plane, projection);
      if (start < 0 && finish < 0) return false;
      if (start < 0) enter = Math.max(enter, start / (start - finish));
      if (finish < 0) leave = Math.min(leave, start / (start - finish));
    }
    if (enter > 0) this.cut(0, enter, projection);
    else this.keep(0, screen, from);
    if (leave < 1) this.cut(1, leave, projection);
    else this.keep(1, screen, to);
    if (!projection.perspective) {
      this.corners[2] = mix(screen[3 * from + 2], screen[3 * to + 2], enter);
      this.corners[5] = mix(screen[3 * from + 2], screen[3 * to + 2], leave);
    }
    return enter < leave;
  }

  /** How far inside a plane an end is. Plane 0 is the near plane, and the other four bound the guard band. */
  private clearance(end: number, plane: number, { width, height, depthScale }: Projection): number {
    const w = this.ends[end + 2];
    if (plane === 0) return w - depthScale;
    const offCentre = plane < 3 ? this.ends[end] - (w * width) / 2 : this.ends[end + 1] - (w * height) / 2;
    return GUARD_BAND * w + (plane & 1 ? offCentre : -offCentre);
  }

  private keep(corner: number, screen: Float32Array, vertex: number): void {
    for (let i = 0; i < 3; i++) this.corners[3 * corner + i] = screen[3 * vertex + i];
  }

  private cut(corner: number, share: number, projection: Projection): void {
    const { ends, corners } = this;
    const w = mix(ends[2], ends[5], share);
    corners[3 * corner] = mix(ends[0], ends[3], share) / w;
    corners[3 * corner + 1] = mix(ends[1], ends[4], share) / w;
    corners[3 * corner + 2] = projection.depthScale / w;
  }
}
