// From what a pixel shows to its palette index: backdrop, shadow, haze and shade table. shaders/shade.frag is its twin.

import { ambientOf, directOf, FULL_LIGHT, RAMP_MASK } from '../../geometry/paint.ts';
import { placeInTable } from '../../models/palette/shading.ts';
import { fogAt } from '../../world/backdrop.ts';
import { cellAt, cellsOfRow, fogStep } from '../../world/dither.ts';
import type { ShadePass } from '../../world/plan.ts';
import { BackdropShader } from './backdrop.ts';
import type { GBuffer } from './g-buffer.ts';
import type { ShadowTest } from './shadows.ts';

export class Shader {
  private readonly backdrop: BackdropShader;
  private readonly shadows: ShadowTest[];
  private readonly width: number;
  private readonly hazy: boolean;
  private readonly haze: number;
  private readonly dither: boolean;

  constructor(pass: ShadePass, width: number, shadows: ShadowTest[]) {
    this.backdrop = new BackdropShader(pass, width);
    this.shadows = shadows;
    this.width = width;
    this.hazy = pass.haze !== undefined;
    this.haze = pass.haze ?? 0;
    this.dither = pass.dither;
  }

  /** Returns what `table` holds for each pixel of the row, in an array that the next call overwrites. */
  shadeRow(y: number, gBuffer: GBuffer, offset: number, table: Uint8Array): Uint8Array {
    const { backdrop, shadows, width } = this;
    const { surfaces } = gBuffer;
    let left = 0;
    let right = width;
    while (left + 8 <= right && areEmpty(surfaces, offset + left)) left += 8;
    while (left + 8 <= right && areEmpty(surfaces, offset + right - 8)) right -= 8;

    for (const test of shadows) test.beginRow(y);
    if (!hidesBackdrop(gBuffer, offset, width, backdrop.groundDepth(y))) backdrop.shadeRow(y, table, shadows);
    for (const test of shadows) test.darkenSurfaces(y, left, right, gBuffer, offset);
    this.shadeSurfaces(y, left, right, gBuffer, offset, table);
    return backdrop.indices;
  }

  /** Covers the backdrop wherever a surface stands before the ground. */
  private shadeSurfaces(
    y: number,
    left: number,
    right: number,
    { surfaces, depths }: GBuffer,
    offset: number,
    table: Uint8Array,
  ): void {
    const { hazy, haze, dither } = this;
    const { indices } = this.backdrop;
    const cells = cellsOfRow(y);
    const groundDepth = this.backdrop.groundDepth(y);
    for (let x = left; x < right; x++) {
      const surface = surfaces[offset + x];
      if (surface === 0) continue;
      const depth = depths[offset + x];
      if (depth < groundDepth) continue;
      const cell = cellAt(cells, x);
      const light = Math.min(ambientOf(surface) + directOf(surface), FULL_LIGHT);
      const step = hazy ? fogStep(fogAt(depth, haze), cell, dither) : 0;
      indices[x] = table[placeInTable(surface & RAMP_MASK, step, light, cell)];
    }
  }
}

/** Whether eight pixels running have no surface. */
const areEmpty = (row: Int32Array, at: number): boolean =>
  (row[at] | row[at + 1] | row[at + 2] | row[at + 3] | row[at + 4] | row[at + 5] | row[at + 6] | row[at + 7]) === 0;

function hidesBackdrop({ surfaces, depths }: GBuffer, offset: number, width: number, groundDepth: number): boolean {
  for (let at = offset; at < offset + width; at++) if (surfaces[at] === 0 || depths[at] < groundDepth) return false;
  return true;
}
