// The facets of one cone that the other cone of its branchement makes needless (§7.3.3.3, §7.3.5.2).
import { vec3 } from 'gl-matrix';
import { clamp } from '../core/elementary.ts';
import { read, type Vec3, vector } from '../core/vector.ts';
import { type Cone, endWeight } from './cone.ts';

export class Overlaps {
  private readonly point = vector();
  private readonly start = vector();
  private readonly stretch = vector();

  /** For SUPPRIMER_FACETTES_INCLUSES: marks the vertices of `thin` that lie inside `thick`. Both start at one point. */
  markIncluded(thin: Cone, thick: Cone, positions: Float32Array): void {
    // A polygon's sides pass nearer its centre than its corners do: cos(π/m) is a little over 1 − 5/m².
    const fewest = Math.min(thick.startSides, thick.endSides);
    const inscribed = 1 - 5 / (fewest * fewest);
    let row = 0;
    for (let ring = 0; ring <= thin.rows; ring++) {
      // Both cones run the same way, so the nearest row of the thick one only ever advances.
      thin.centreOf(this.point, ring);
      while (this.placeAlong(thick, row, this.point) > 1 && row + 1 < thick.rows) row++;
      const radius = inscribed * Math.min(thick.radiusOf(row), thick.radiusOf(row + 1));
      let any = 0;
      for (let vertex = ring * thin.sides; vertex < (ring + 1) * thin.sides; vertex++) {
        read(this.point, positions, thin.firstVertex + vertex);
        thin.inside[vertex] = Number(this.squaredDistanceToRow(this.point) < radius * radius);
        any |= thin.inside[vertex];
      }
      if (!any) return;
      thin.insideRings = ring + 1;
    }
  }

  /** Takes a row's stretch of the axis as the current one, and returns how far along it a point is. */
  private placeAlong(cone: Cone, row: number, point: Vec3): number {
    cone.centreOf(this.start, row);
    vec3.subtract(this.stretch, cone.centreOf(this.stretch, row + 1), this.start);
    return this.shareOfRow(point);
  }

  private shareOfRow(point: Vec3): number {
    const { start, stretch } = this;
    return (vec3.dot(point, stretch) - vec3.dot(start, stretch)) / (vec3.squaredLength(stretch) + 1e-30);
  }

  /** Overwrites the point. */
  private squaredDistanceToRow(point: Vec3): number {
    vec3.scaleAndAdd(point, point, this.stretch, -clamp(this.shareOfRow(point), 0, 1));
    return vec3.squaredDistance(point, this.start);
  }
}

/**
 * For SUPPRIMER_FACETTES_COMMUNES: how many rows the two cones of a fork have within `tolerance` of each other.
 * They differ only in their last sections, which are `spread` apart.
 */
export function countCommonRows(rows: number, centreWeight: number, spread: number, tolerance: number): number {
  let common = 0;
  while (common + 1 < rows && spread * endWeight((common + 1) / rows, centreWeight) < tolerance) common++;
  return common;
}
