// Patches of rock as flat facets, each in the colour of its stratum.
import { vec3 } from 'gl-matrix';
import { boxAround, centreOf, radiusOf } from '../core/box.ts';
import { type Vec3, vector } from '../core/vector.ts';
import { PATCH_SIDE, type RockPatch } from '../models/relief/outcrops.ts';
import { GROUPS, sideBySide } from './branch-order.ts';
import { MeshBuilder } from './builder.ts';
import type { Geometry } from './geometry.ts';
import { pack } from './mesh.ts';
import { LAND_AMBIENT, LAND_DIRECT, paint } from './paint.ts';

/** How much lighter an edge is than a flat face, and a crevice darker. */
const WEATHERING = 0.3;

export function meshOutcrops(patches: RockPatch[], materialAt: (altitude: number, normal: Vec3) => number): Geometry {
  const builder = new MeshBuilder(sideBySide(patches.length));
  const [along, aside, normal] = [vector(), vector(), vector()];
  for (const [i, patch] of patches.entries()) {
    const { points, heights, prominences } = patch;
    const box = boxAround(points.flat());
    builder.openGroup(GROUPS * (i + 1), centreOf(box), radiusOf(box));
    const first = builder.vertexCount;
    for (const point of points) builder.vertex(point, 0, 0, 0);
    const addFacet = (a: number, b: number, c: number) => {
      if (Math.max(heights[a], heights[b], heights[c]) <= 0) return;
      vec3.cross(normal, vec3.subtract(along, points[b], points[a]), vec3.subtract(aside, points[c], points[a]));
      vec3.normalize(normal, normal);
      const tone = 1 + (WEATHERING * (prominences[a] + prominences[b] + prominences[c])) / 3;
      const material = materialAt((points[a][1] + points[b][1] + points[c][1]) / 3, patch.normal);
      // What faces up sees more of the sky.
      const word = paint(material, LAND_AMBIENT * tone * (1.05 + 0.35 * normal[1]), LAND_DIRECT * tone);
      builder.faces.triangle(
        first + a,
        first + b,
        builder.vertex(points[c], word, pack(normal[0], normal[1], normal[2]), 0),
      );
    };
    for (let row = 0, above = 0; row < PATCH_SIDE; row++) {
      for (let place = 0; place <= row; place++, above++) {
        const below = above + row + 1;
        addFacet(above, below, below + 1);
        if (place < row) addFacet(above, below + 1, above + 1);
      }
    }
  }
  return { mesh: builder.finish(), order: builder.finishOrder() };
}
