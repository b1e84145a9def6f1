// The shadow test (§7.3.7). shaders/shadow.glsl is its twin.

import { clamp } from '../../core/elementary.ts';
import { DIRECT_MASK, shadowBiasOf } from '../../geometry/paint.ts';
import { CELLS } from '../../models/palette/shading.ts';
import { OVERLAP } from '../../world/cascades.ts';
import { cellAt, cellsOfRow } from '../../world/dither.ts';
import type { Projection } from '../../world/projection.ts';
import { MIDDLE_SAMPLE, SAMPLE_BITS, SAMPLES, type ShadowLookup, type ShadowMap } from '../../world/sun.ts';
import type { GBuffer } from './g-buffer.ts';
import { distanceAt } from './project.ts';

/**
 * Along a row, a point's place in the sun's frame is ORIGIN + STEP × x × w + RAY × its distance ahead.
 * Each is three numbers: across the map, down the map, and depth.
 */
const STEP = 0;
const RAY = 3;
const ORIGIN = 6;

/** Finds which pixels of one picture are in shadow, row by row, by taking each into the sun's frame. */
export class ShadowTest {
  readonly shadowed: Int32Array;
  private readonly projection: Projection;
  private readonly toSun: Float64Array;
  private readonly row = new Float64Array(9);
  private readonly size: number;
  private readonly sunDepths: Float32Array;
  private readonly bias: number;
  private readonly biasDepth: number;
  /** The cells of the dither pattern look at a 4×4 grid around their points, this many texels apart. */
  private readonly spacing: number;
  /** It serves the pixels whose dithered depth is over the first, and up to the second. */
  private readonly from: number;
  private readonly to: number;

  constructor(projection: Projection, lookup: ShadowLookup, map: ShadowMap, finer?: ShadowLookup) {
    this.projection = projection;
    this.shadowed = new Int32Array(projection.width);
    this.toSun = lookup.toSun;
    this.size = map.size;
    this.sunDepths = map.depths;
    this.bias = lookup.bias;
    this.biasDepth = lookup.biasDepth;
    this.spacing = lookup.softness / SAMPLES;
    this.from = lookup.from;
    this.to = finer?.from ?? Infinity;
  }

  beginRow(y: number): void {
    const { toSun, row } = this;
    const { width, height, perspective } = this.projection;
    for (let axis = 0; axis < 3; axis++) {
      const firstPixel = toSun[axis] * (0.5 - width / 2) + toSun[3 + axis] * (y + 0.5 - height / 2);
      row[STEP + axis] = toSun[axis];
      row[RAY + axis] = toSun[6 + axis] + (perspective ? firstPixel : 0);
      row[ORIGIN + axis] =
        toSun[9 + axis] + (perspective ? 0 : firstPixel) + (axis < 2 ? -MIDDLE_SAMPLE * this.spacing : this.bias);
    }
  }

  /** Takes the sunlight away from the row's surfaces that are in shadow. */
  darkenSurfaces(y: number, left: number, right: number, { surfaces, depths }: GBuffer, offset: number): void {
    const { row, size, sunDepths, spacing, biasDepth, from, to } = this;
    const isShared = from > 0 || to < Infinity;
    const { perspective, depthScale } = this.projection;
    const stepX = row[STEP];
    const stepY = row[STEP + 1];
    const stepZ = row[STEP + 2];
    const rayX = row[RAY];
    const rayY = row[RAY + 1];
    const rayZ = row[RAY + 2];
    const originX = row[ORIGIN];
    const originY = row[ORIGIN + 1];
    const originZ = row[ORIGIN + 2];
    const cells = cellsOfRow(y);
    for (let x = left; x < right; x++) {
      const at = (offset + x) | 0;
      const surface = surfaces[at];
      if ((surface & DIRECT_MASK) === 0) continue;
      const cell = cellAt(cells, x);
      if (isShared && !isWithin(depths[at], cell, from, to)) continue;
      const ahead = distanceAt(depths[at], perspective, depthScale);
      const across = perspective ? x * ahead : x;
      const shadowBias = shadowBiasOf(surface);
      const u = originX + stepX * across + rayX * ahead + (cell >> SAMPLE_BITS) * spacing;
      const v = originY + stepY * across + rayY * ahead + (cell & (SAMPLES - 1)) * spacing;
      const depth = originZ + stepZ * across + rayZ * ahead + Math.imul(shadowBias, shadowBias) * biasDepth;
      surfaces[at] = surface & (~DIRECT_MASK | -reachesSun(sunDepths, size, u, v, depth));
    }
  }

  /** Whether it is fine enough for a depth. A finer one may be too. */
  serves(depth: number): boolean {
    return depth > this.from;
  }

  /** For a point in the air, given as `unprojection` takes it. It is looked up as the first cell of the dither is. */
  isLit(across: number, down: number, ahead: number): boolean {
    const { toSun } = this;
    const corner = MIDDLE_SAMPLE * this.spacing;
    const u = toSun[0] * across + toSun[3] * down + toSun[6] * ahead + toSun[9] - corner;
    const v = toSun[1] * across + toSun[4] * down + toSun[7] * ahead + toSun[10] - corner;
    const depth = toSun[2] * across + toSun[5] * down + toSun[8] * ahead + toSun[11] + this.bias;
    return reachesSun(this.sunDepths, this.size, u, v, depth) === 1;
  }

  /** Lists in `shadowed` the pixels of a row of ground, all at one depth, that are in shadow; returns how many. */
  findShadowedGround(y: number, depth: number): number {
    const { row, shadowed, size, sunDepths, spacing, from, to } = this;
    if (depth > to || depth * (1 + OVERLAP) <= from) return 0;
    const isShared = depth <= from || depth * (1 + OVERLAP) > to;
    const { width, perspective, depthScale } = this.projection;
    const ahead = distanceAt(depth, perspective, depthScale);
    const w = perspective ? ahead : 1;
    const firstX = row[ORIGIN] + row[RAY] * ahead;
    const firstY = row[ORIGIN + 1] + row[RAY + 1] * ahead;
    const firstZ = row[ORIGIN + 2] + row[RAY + 2] * ahead;
    const stepX = row[STEP] * w || 1e-9;
    const stepY = row[STEP + 1] * w || 1e-9;
    const stepZ = row[STEP + 2] * w;

    // Most of the ground lies outside the map, and a row crosses it in one stretch.
    const middleX = (size / 2 - firstX) / stepX;
    const middleY = (size / 2 - firstY) / stepY;
    const reachX = (size / 2 + 3 * spacing) / Math.abs(stepX);
    const reachY = (size / 2 + 3 * spacing) / Math.abs(stepY);
    const left = clamp(Math.max(middleX - reachX, middleY - reachY), 0, width);
    const right = clamp(Math.min(middleX + reachX, middleY + reachY) + 1, 0, width);
    const cells = cellsOfRow(y);
    let count = 0;
    for (let x = left | 0, end = right | 0; x < end; x++) {
      const cell = cellAt(cells, x);
      if (isShared && !isWithin(depth, cell, from, to)) continue;
      const u = firstX + x * stepX + (cell >> SAMPLE_BITS) * spacing;
      const v = firstY + x * stepY + (cell & (SAMPLES - 1)) * spacing;
      shadowed[count] = x;
      count += 1 - reachesSun(sunDepths, size, u, v, firstZ + x * stepZ);
    }
    return count;
  }
}

function isWithin(depth: number, cell: number, from: number, to: number): boolean {
  const dithered = depth * (1 + cell * (OVERLAP / CELLS));
  return dithered > from && dithered <= to;
}

/** 1 unless the sun meets something nearer than the point (u, v, depth) of its frame; then 0. */
function reachesSun(sunDepths: Float32Array, size: number, u: number, v: number, depth: number): number {
  if (!(u >= 0 && u < size && v >= 0 && v < size)) return 1;
  return +(sunDepths[(Math.imul(v | 0, size) + (u | 0)) | 0] <= Math.max(depth, 0));
}
