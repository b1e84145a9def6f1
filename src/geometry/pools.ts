// Ours: the surface of lakes, and the sea's shallows. It is shaded as land is, from its vertices.
//
// In a paint of the land, the material says what the ground is, and water's woodedness is how much it foams.
import { vec3 } from 'gl-matrix';
import { read, type Vec3, vector } from '../core/vector.ts';
import type { Relief } from '../models/relief/relief.ts';
import type { MeshBuilder } from './builder.ts';
import { pack } from './mesh.ts';
import { paint, SHADOW_BIAS_SHIFT } from './paint.ts';

/** The kinds of ground, besides 0 for dry land. */
export const OPEN_WATER = 1;
export const LAKE = 2;

/** Deep water's paint, in each style. */
export const CALM = { natural: { ambient: 0.32, direct: 0.2 }, thesis: { ambient: 0.42, direct: 0.3 } };

/** `foam` runs from 0 to 1, and shows from about a half. */
export function waterPaint({ channels }: Relief, kind: number, brightness: number, foam: number): number {
  const { ambient, direct } = channels ? CALM.natural : CALM.thesis;
  return paint(kind, ambient * brightness, direct) | ((255 * foam) << SHADOW_BIAS_SHIFT);
}

/** From the shore outward: a share of the shallows' depth, and the brightness there. */
const CONTOURS = [
  [0, 1.5],
  [0.04, 1.42],
  [0.35, 1.17],
  [1, 1],
  [Infinity, 1],
];
/** The shallows' greatest depth, as a share of the summit's altitude, and how much the shore foams. */
const SHALLOWS = { [OPEN_WATER]: { deepest: 0.04, foam: 0.85 }, [LAKE]: { deepest: 0.006, foam: 0.55 } };
const UP = pack(0, 1, 0);

/** In metres. The shallows float over the sea, so that the Z-buffer tells them from it at any distance. */
export const seaLiftOf = ({ width }: Relief): number => width / 10_000;

/** Lays the drowned part of each facet flat on the water, cut along depth contours. */
export class Pools {
  private readonly relief: Relief;
  private readonly hasSea: boolean;
  private readonly seabed: number;

  constructor(relief: Relief, hasSea: boolean) {
    this.relief = relief;
    this.hasSea = hasSea;
    let seabed = 0;
    for (let at = 1; at < relief.position.length; at += 3) seabed = Math.min(seabed, relief.position[at]);
    this.seabed = seabed;
  }

  /** The level of the water that a facet reaches into, which is 0 for the sea; or nothing. */
  levelOver(facet: number): number | undefined {
    const { position, triangles, flood } = this.relief;
    const a = triangles[3 * facet];
    const b = triangles[3 * facet + 1];
    const c = triangles[3 * facet + 2];
    const lake = flood ? Math.max(flood[a], flood[b], flood[c]) : 0;
    if (lake > 0) return lake;
    return this.hasSea && Math.min(position[3 * a + 1], position[3 * b + 1], position[3 * c + 1]) < 0 ? 0 : undefined;
  }

  /** The deep sea is left to the backdrop. */
  add(builder: MeshBuilder, facet: number): void {
    const { relief } = this;
    const lake = this.levelOver(facet);
    const kind = lake ? LAKE : OPEN_WATER;
    const level = lake || seaLiftOf(relief);
    const deepest = Math.min(SHALLOWS[kind].deepest * relief.summit, lake ? Infinity : -0.92 * this.seabed);
    const corners = [0, 1, 2].map((corner) => read(vector(), relief.position, relief.triangles[3 * facet + corner]));
    let rest = split(corners, level).below;
    for (let band = 1; band < CONTOURS.length - (lake ? 0 : 1) && rest.length > 0; band++) {
      const [[from, brighter], [to, darker]] = [CONTOURS[band - 1], CONTOURS[band]];
      const { above, below } = split(rest, level - to * deepest);
      const vertices = above.map(([x, y, z]) => {
        const share = Math.max((level - y) / deepest - from, 0) / (to - from);
        const foam = band === 1 ? SHALLOWS[kind].foam * Math.max(1 - share, 0) : 0;
        return builder.vertex(
          vector(x, level, z),
          waterPaint(relief, kind, brighter + (darker - brighter) * share, foam),
          UP,
          0,
        );
      });
      for (let i = 2; i < vertices.length; i++) builder.faces.triangle(vertices[0], vertices[i - 1], vertices[i]);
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
