// From what a pixel shows to its palette index: backdrop, shadow, haze, water, shade table and overlays. shaders/shade.frag is its twin.

import { ambientOf, directOf, FULL_LIGHT, RAMP_MASK } from '../../geometry/paint.ts';
import { CELLS, toneOf } from '../../models/palette/shading.ts';
import { FULL_FOG, fogAt, NO_GROUND, NO_SNOW, NOISE_STRIDE, ROW_FOG, ROW_WORDS } from '../../world/backdrop.ts';
import { cellAt, cellsOfRow, fogStep } from '../../world/dither.ts';
import type { ShadePass } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import type { ShadowMap } from '../../world/sun.ts';
import { GroundShader, IS_PLANE } from './backdrop.ts';
import type { GBuffer } from './g-buffer.ts';
import { MistVolume } from './mist.ts';
import { markFalls } from './precipitation.ts';
import { ShadowTest } from './shadows.ts';
import { SkyShader } from './sky.ts';
import { dimSunlight } from './sunshade.ts';
import { NO_OVERLAY, type ToneRow, WaterShader } from './water.ts';

/** It holds one row at a time, which runs on to a whole number of fours. */
export class Shader implements ToneRow {
  readonly tones: Uint16Array;
  readonly tints: Uint8Array;
  readonly overlays: Uint8Array;
  private hasOverlays = false;
  private readonly fours: Int32Array;
  private readonly indices: Uint8Array;
  private readonly pass: ShadePass;
  private readonly projection: Projection;
  private readonly flow: Int32Array;
  private readonly shadows: ShadowTest[];
  private readonly ground: GroundShader;
  private readonly sky: SkyShader;
  private readonly mist?: MistVolume;
  private readonly water?: WaterShader;

  /** `mirror` holds the tones of what the water reflects. */
  constructor(pass: ShadePass, projection: Projection, maps: ShadowMap[], mirror: Uint16Array = new Uint16Array(0)) {
    const { width } = projection;
    this.fours = new Int32Array(Math.ceil(width / NOISE_STRIDE));
    this.indices = new Uint8Array(this.fours.buffer, 0, width);
    this.tones = new Uint16Array(NOISE_STRIDE * this.fours.length);
    this.tints = new Uint8Array(width).fill(NO_OVERLAY);
    this.overlays = this.tints.slice();
    this.pass = pass;
    this.projection = projection;
    this.flow = Int32Array.from(pass.backdrop.sky.flow);
    this.shadows = pass.shadows.map((lookup, i, all) => new ShadowTest(projection, lookup, maps[i], all[i + 1]));
    this.ground = new GroundShader(pass, width);
    this.sky = new SkyShader(pass, projection);
    this.mist = pass.mist && new MistVolume(pass.mist, projection, pass.noise.texels, this.shadows);
    this.water = pass.water && new WaterShader(pass, pass.water, projection, this.sky, mirror);
  }

  /** Finds the row's tones. It may change the G-buffer's. */
  shadeRow(y: number, gBuffer: GBuffer, offset: number): void {
    const { pass, ground, sky, shadows, mist, water, tones } = this;
    const { width } = this.projection;
    const { surfaces } = gBuffer;
    const { sunshade, falls, backdrop } = pass;
    if (this.hasOverlays) for (const row of [this.tints, this.overlays]) row.fill(NO_OVERLAY);
    for (const test of shadows) test.beginRow(y);
    mist?.beginRow(y);

    const isSky = ground.depthAt(y) === NO_GROUND;
    if (!hidesBackdrop(gBuffer, offset, width, ground.depthAt(y))) {
      if (isSky) sky.shadeRow(y, tones, mist);
      else if (water || mist || sunshade || backdrop.snowLine !== NO_SNOW) ground.lay(y, gBuffer, offset);
      else ground.shadeRow(y, tones, shadows);
    }
    let left = 0;
    let right = width;
    while (left + 8 <= right && areEmpty(surfaces, offset + left)) left += 8;
    while (left + 8 <= right && areEmpty(surfaces, offset + right - 8)) right -= 8;
    for (const test of shadows) test.darkenSurfaces(y, left, right, gBuffer, offset);
    if (sunshade) dimSunlight(sunshade, pass.noise.texels, this.flow, this.projection, y, gBuffer, offset);
    this.shadeSurfaces(y, left, right, gBuffer, offset);

    const hasStars = isSky && backdrop.sky.stars > 0;
    if (hasStars) sky.addStars(y, tones, this.overlays);
    const isWet = water?.shadeRow(y, gBuffer, offset, this, mist);
    if (falls) markFalls(falls, y, width, this.overlays);
    this.hasOverlays = hasStars || isWet || falls !== undefined;
  }

  /** Writes into a whole picture's `depths` those of what the row shows, be it a surface or the ground. The sky's is 0. */
  copyDepths(y: number, { surfaces, depths: own }: GBuffer, offset: number, depths: Float32Array): void {
    const { width } = this.projection;
    const ground = Math.max(this.ground.depthAt(y), 0);
    for (let x = 0; x < width; x++)
      depths[y * width + x] = surfaces[offset + x] === 0 ? ground : Math.max(own[offset + x], ground);
  }

  /** The row's palette indices, in an array that the next call overwrites. */
  quantise(y: number): Uint8Array {
    const { tones, tints, overlays, fours, indices } = this;
    const { table, overlays: tables } = this.pass.shading;
    const cells = cellsOfRow(y);
    const first = cellAt(cells, 0);
    const second = cellAt(cells, 1);
    const third = cellAt(cells, 2);
    const fourth = cellAt(cells, 3);
    for (let four = 0, x = 0; four < fours.length; four++, x += 4) {
      fours[four] =
        table[tones[x] * CELLS + first] |
        (table[tones[x + 1] * CELLS + second] << 8) |
        (table[tones[x + 2] * CELLS + third] << 16) |
        (table[tones[x + 3] * CELLS + fourth] << 24);
    }
    for (let x = this.hasOverlays ? 0 : indices.length; x < indices.length; x++) {
      if (tints[x] !== NO_OVERLAY) indices[x] = tables[256 * tints[x] + indices[x]];
      if (overlays[x] !== NO_OVERLAY) indices[x] = tables[256 * overlays[x] + indices[x]];
    }
    return indices;
  }

  /** Covers the backdrop wherever a surface stands before the ground. */
  private shadeSurfaces(y: number, left: number, right: number, { surfaces, depths }: GBuffer, offset: number): void {
    const { tones, mist } = this;
    const { haze = 0, dither, rows } = this.pass;
    const isHazy = this.pass.haze !== undefined;
    const cells = cellsOfRow(y);
    const groundDepth = this.ground.depthAt(y);
    const groundFog = rows[ROW_WORDS * y + ROW_FOG];
    for (let x = left; x < right; x++) {
      const surface = surfaces[offset + x];
      if (surface === 0) continue;
      const depth = depths[offset + x];
      if (depth < groundDepth) continue;
      let fog = surface & IS_PLANE ? groundFog : isHazy ? fogAt(depth, haze) : 0;
      if (mist) fog += Math.imul(FULL_FOG - fog, mist.at(x, depth)) >> 8;
      const light = Math.min(ambientOf(surface) + directOf(surface), FULL_LIGHT);
      tones[x] = toneOf(surface & RAMP_MASK, fogStep(fog, cellAt(cells, x), dither), light);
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
