import { vec3 } from 'gl-matrix';
import { read, type Vec3, vector } from '../core/vector.ts';
import type { Relief } from '../models/relief/relief.ts';
import type { MeshBuilder } from './builder.ts';
import { pack } from './mesh.ts';
import { brightened } from './paint.ts';

/** From the shore outward: each band's lower limit, as a share of the shallows' depth, and its brightness. */
const BANDS = [
  { limit: 0.11, brightness: 1.28 },
  { limit: 0.41, brightness: 1.18 },
  { limit: 0.72, brightness: 1.11 },
  { limit: 1, brightness: 1.05 },
];
/** The shallows' greatest depth, as a share of the summit's altitude. */
const DEEPEST = 0.05;
/** The share of the map's side by which they float, so that the Z-buffer tells them from the sea at any distance. */
const LIFT = 1 / 10_000;

/** Paler water along the shore: the drowned part of each facet, cut along depth contours and laid flat on the sea. */
export function addShallows(builder: MeshBuilder, relief: Relief, sea: number): void {
  const { position, triangles } = relief;
  const lift = LIFT * relief.width;
  let seabed = 0;
  for (let at = 1; at < position.length; at += 3) seabed = Math.min(seabed, position[at]);
  const bottom = Math.max(0.92 * seabed, -DEEPEST * relief.summit);

  for (let e = 0; e < triangles.length; e += 3) {
    const a = position[3 * triangles[e] + 1];
    const b = position[3 * triangles[e + 1] + 1];
    const c = position[3 * triangles[e + 2] + 1];
    if ((a >= 0 && b >= 0 && c >= 0) || (a <= bottom && b <= bottom && c <= bottom)) continue;
    const facet = [e, e + 1, e + 2].map((corner) => read(vector(), position, triangles[corner]));
    let rest = split(facet, 0).below;
    for (const { limit, brightness } of BANDS) {
      if (rest.length === 0) break;
      const { above, below } = split(rest, limit * bottom);
      const paint = brightened(sea, brightness);
      const corners = above.map(([x, , z]) => builder.vertex(vector(x, lift, z), paint, pack(0, 1, 0), 0));
      for (let i = 2; i < corners.length; i++) builder.faces.triangle(corners[0], corners[i - 1], corners[i]);
      rest = below;
    }
  }
}

/** Cuts a convex polygon at an altitude. */
function split(polygon: Vec3[], altitude: number): { above: Vec3[]; below: Vec3[] } {
  const above: Vec3[] = [];
  const below: Vec3[] = [];
  for (const [i, from] of polygon.entries()) {
    const to = polygon[(i + 1) % polygon.length];
    (from[1] > altitude ? above : below).push(from);
    if (from[1] > altitude === to[1] > altitude) continue;
    const crossing = vec3.lerp(vector(), from, to, (altitude - from[1]) / (to[1] - from[1])) as Vec3;
    above.push(crossing);
    below.push(crossing);
  }
  return { above, below };
}
