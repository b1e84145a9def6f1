// The shadow test (§7.3.7). shaders/shadow.glsl is its twin.
import { clamp } from '../math/elementary.ts';
import { DIRECT_MASK, LEEWAY_UNIT } from '../mesh/paint.ts';
import { BAYER } from '../world/dither.ts';
import { type Projection, unprojection } from '../world/projection.ts';
import type { SunFrame } from '../world/sun.ts';
import type { ShadowMap } from '../world/world.ts';
import type { Canvas } from './canvas.ts';
import { distanceAt } from './project.ts';

/** Finds which pixels of one picture are in shadow, by taking each into the sun's frame. */
export class ShadowTest {
  readonly shadowed: Int32Array;
  private readonly projection: Projection;
  private readonly frame: SunFrame;
  private readonly map: ShadowMap;
  private readonly toSun: Float64Array;
  /** Where each pixel of the dither pattern looks, from its own point: x, then y, in texels. */
  private readonly offsets: Float64Array;

  constructor(projection: Projection, frame: SunFrame, map: ShadowMap) {
    this.projection = projection;
    this.frame = frame;
    this.map = map;
    this.shadowed = new Int32Array(projection.width);
    this.toSun = unprojection(projection, frame.projection);
    const spread = (quarter: number) => ((quarter - 1.5) / 4) * frame.softness;
    this.offsets = Float64Array.from([...BAYER].flatMap((cell) => [spread(cell >> 2), spread(cell & 3)]));
  }

  /** Takes the sunlight away from the row's surfaces that are in shadow. */
  darkenSurfaces(y: number, left: number, right: number, { surfaces, depths }: Canvas, offset: number): void {
    const { toSun, offsets } = this;
    const { size, depths: sunDepths } = this.map;
    const { width, height, perspective, depthScale } = this.projection;
    const { bias } = this.frame;
    const leewayDepth = LEEWAY_UNIT * this.frame.projection.depthScale;
    // In the sun's frame, a point is origin + (pixel 0 + x × step) × w + forward × ahead.
    const stepX = toSun[0];
    const stepY = toSun[1];
    const stepZ = toSun[2];
    const forwardX = toSun[6];
    const forwardY = toSun[7];
    const forwardZ = toSun[8];
    const originX = toSun[9];
    const originY = toSun[10];
    const originZ = toSun[11];
    const firstX = stepX * (0.5 - width / 2) + toSun[3] * (y + 0.5 - height / 2);
    const firstY = stepY * (0.5 - width / 2) + toSun[4] * (y + 0.5 - height / 2);
    const firstZ = stepZ * (0.5 - width / 2) + toSun[5] * (y + 0.5 - height / 2);

    for (let x = left; x < right; x++) {
      const surface = surfaces[offset + x];
      if ((surface & DIRECT_MASK) === 0) continue;
      const ahead = distanceAt(depths[offset + x], perspective, depthScale);
      const w = perspective ? ahead : 1;
      const pattern = 8 * (y & 3) + 2 * (x & 3);
      const u = originX + (firstX + x * stepX) * w + forwardX * ahead + offsets[pattern];
      const v = originY + (firstY + x * stepY) * w + forwardY * ahead + offsets[pattern + 1];
      const depth = originZ + (firstZ + x * stepZ) * w + forwardZ * ahead;
      const leeway = surface >>> 24;
      const isLit = reachesSun(sunDepths, size, u, v, depth + bias + leeway * leeway * leewayDepth);
      surfaces[offset + x] = surface & (~DIRECT_MASK | -isLit);
    }
  }

  /** Lists in `shadowed` the pixels of a row of ground, all at one depth, that are in shadow; returns how many. */
  findShadowedGround(y: number, depth: number): number {
    const { toSun, offsets, shadowed } = this;
    const { size, depths: sunDepths } = this.map;
    const { width, height, perspective, depthScale } = this.projection;
    const ahead = distanceAt(depth, perspective, depthScale);
    const w = perspective ? ahead : 1;
    const across = (0.5 - width / 2) * w;
    const below = (y + 0.5 - height / 2) * w;
    const firstX = toSun[0] * across + toSun[3] * below + toSun[6] * ahead + toSun[9];
    const firstY = toSun[1] * across + toSun[4] * below + toSun[7] * ahead + toSun[10];
    const firstZ = toSun[2] * across + toSun[5] * below + toSun[8] * ahead + toSun[11] + this.frame.bias;
    const stepX = toSun[0] * w || 1e-9;
    const stepY = toSun[1] * w || 1e-9;
    const stepZ = toSun[2] * w;

    // Most of the ground lies outside the map, and a row crosses it in one stretch.
    const middleX = (size / 2 - firstX) / stepX;
    const middleY = (size / 2 - firstY) / stepY;
    const reachX = (size / 2 + this.frame.softness) / Math.abs(stepX);
    const reachY = (size / 2 + this.frame.softness) / Math.abs(stepY);
    const left = clamp(Math.max(middleX - reachX, middleY - reachY), 0, width);
    const right = clamp(Math.min(middleX + reachX, middleY + reachY) + 1, 0, width);
    let count = 0;
    for (let x = left | 0, end = right | 0; x < end; x++) {
      const pattern = 8 * (y & 3) + 2 * (x & 3);
      const u = firstX + x * stepX + offsets[pattern];
      const v = firstY + x * stepY + offsets[pattern + 1];
      shadowed[count] = x;
      count += 1 - reachesSun(sunDepths, size, u, v, firstZ + x * stepZ);
    }
    return count;
  }
}

/** 1 unless the sun meets something nearer than the point (u, v, depth) of its frame; then 0. */
function reachesSun(sunDepths: Float32Array, size: number, u: number, v: number, depth: number): number {
  if (!(u >= 0 && u < size && v >= 0 && v < size)) return 1;
  return +(sunDepths[Math.imul(v | 0, size) + (u | 0)] <= Math.max(depth, 0));
}
