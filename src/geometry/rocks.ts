// Stones and logs, as a few flat facets each.
import { vec3 } from 'gl-matrix';
import { cos, sin, TURN } from '../core/elementary.ts';
import { jitter, random } from '../core/random.ts';
import { type Vec3, vector } from '../core/vector.ts';
import type { CoverItem } from '../models/relief/cover.ts';
import type { MeshBuilder } from './builder.ts';
import { pack } from './mesh.ts';

/** How far the ground rises in a metre along a level direction. */
export const riseAlong = (normal: Vec3, east: number, south: number): number =>
  -(normal[0] * east + normal[2] * south) / normal[1];

/** Two uneven rings, the lower of them under the ground, and a top. */
export function addStone(builder: MeshBuilder, item: CoverItem, radius: number, paint: number): void {
  const { x, z, spot, key } = item;
  const ring = (width: number, height: number, salt: number) =>
    around(6, key, salt, (east, south, wobble) => {
      const out = radius * width * (1 + 0.25 * wobble);
      const up = radius * height * (1 - 0.25 * wobble) + out * riseAlong(spot.normal, east, south);
      return vector(x + out * east, spot.altitude + up, z + out * south);
    });
  const top = Array(6).fill(vector(x, spot.altitude + 0.8 * radius, z));
  addTube(builder, [ring(1.15, -0.2, 30), ring(0.8, 0.55, 50), top], paint);
}

export function addLog(builder: MeshBuilder, { x, z, spot, key }: CoverItem, radius: number, paint: number): void {
  const [east, south] = [sin(TURN * random(key, 12)), cos(TURN * random(key, 12))];
  const ring = (along: number, out: number) =>
    around(7, key, 30, (up, aside) => {
      const y = spot.altitude + 0.5 * radius + out * up + along * riseAlong(spot.normal, east, south);
      return vector(x + along * east + out * aside * south, y, z + along * south - out * aside * east);
    });
  const half = 9 * radius;
  addTube(builder, [ring(-half, 0), ring(-half, radius), ring(half, 0.8 * radius), ring(half, 0)], paint);
}

/** A ring of corners at uneven angles. Each is given its angle's sine and cosine, and a random number of its own. */
const around = (
  sides: number,
  key: number,
  salt: number,
  corner: (sine: number, cosine: number, wobble: number) => Vec3,
) =>
  Array.from({ length: sides }, (_, side) => {
    const angle = TURN * (random(key, 10) + (side + 0.25 * jitter(key, 20 + side)) / sides);
    return corner(sin(angle), cos(angle), jitter(key, salt + side));
  });

const [first, second, normal] = [vector(), vector(), vector()];

/** One facet between each side of a ring and that of the next. Seen from the next, a ring runs anticlockwise. */
function addTube(builder: MeshBuilder, rings: Vec3[][], paint: number): void {
  const sides = rings[0].length;
  const start = builder.vertexCount;
  for (const [level, ring] of rings.entries()) {
    for (const corner of ring) builder.vertex(corner, paint, 0, 0);
    for (let side = 0; level > 0 && side < sides; side++) {
      const next = (side + 1) % sides;
      const below = rings[level - 1];
      vec3.cross(normal, vec3.subtract(first, ring[next], below[side]), vec3.subtract(second, ring[side], below[next]));
      vec3.normalize(normal, normal);
      const at = start + level * sides;
      builder.dress(at + side, paint, pack(normal[0], normal[1], normal[2]), 0);
      builder.faces.quad(at - sides + side, at - sides + next, at + next, at + side);
    }
  }
}
