// Polyhedra at the three stages of hidden-face removal: every edge, the edges of front faces, and filled faces.

import earcut from 'earcut';
import { vec3 } from 'gl-matrix';
import { boxAround, centreOf, radiusOf } from '../core/box.ts';
import { type Vec3, vector } from '../core/vector.ts';
import { MeshBuilder } from './builder.ts';
import type { Geometry } from './geometry.ts';
import { pack } from './mesh.ts';
import { paint, shadowBias, unlit } from './paint.ts';
import type { PolyhedraParams } from './params.ts';

/**
 * All faces are in one group, so the painter sorts them all together by the mean depth of their corners. A solid whose
 * material is two-sided shows the edges of its back faces too.
 */
export function meshPolyhedra({ stage, solids }: PolyhedraParams, materials: number[]): Geometry {
  const builder = new MeshBuilder();
  const box = boxAround(solids.flatMap(({ vertices }) => vertices.flat()));
  builder.openGroup(0, centreOf(box), radiusOf(box));
  for (const [index, { vertices, faces }] of solids.entries()) {
    const fill = paint(materials[index], 0.36, 0.5) | shadowBias(radiusOf(box) / 100);
    const ink = unlit(materials[index], 0.08);
    for (const face of faces) {
      const corners = face.map((corner) => vertices[corner]);
      const mean = corners.reduce(
        (sum, corner) => vec3.scaleAndAdd(sum, sum, corner, 1 / corners.length) as Vec3,
        vector(),
      );
      const anchor = builder.anchor(...mean);
      const normal = normalOf(corners);
      if (stage === 'filled') {
        const added = corners.map((corner) => builder.vertex(corner, fill, pack(...normal), anchor));
        for (const [a, b, c] of triangulate(corners, normal)) builder.faces.triangle(added[a], added[b], added[c]);
      }
      for (const [i, corner] of corners.entries()) {
        builder.segment(corner, corners[(i + 1) % corners.length], ink, pack(...normal), anchor);
      }
    }
  }
  return { mesh: builder.finish(3), order: builder.finishOrder() };
}

/** The sum of the cross products along the outline, which also holds for a concave face. */
function normalOf(corners: Vec3[]): Vec3 {
  const normal = vector();
  for (const [i, corner] of corners.entries()) {
    vec3.add(normal, normal, vec3.cross(vector(), corner, corners[(i + 1) % corners.length]));
  }
  vec3.normalize(normal, normal);
  return normal;
}

/** Triangles that wind as the face does. */
function triangulate(corners: Vec3[], normal: Vec3): number[][] {
  const dropped = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
  const indices = earcut(corners.flatMap((corner) => corner.filter((_, axis) => axis !== dropped)));
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const triangle = indices.slice(3 * i, 3 * i + 3);
    return vec3.dot(normalOf(triangle.map((corner) => corners[corner])), normal) < 0 ? triangle.reverse() : triangle;
  });
}
