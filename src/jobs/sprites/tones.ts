import { clamp, smoothstep } from '../../core/elementary.ts';
import { chroma, type Lab, squaredDistance, toLab } from '../../models/palette/colour.ts';
import { FOG_STEPS, LEVELS, placeInTable, type Shading } from '../../models/palette/shading.ts';
import type { Grid } from './grid.ts';
import type { Material } from './material.ts';

/** The levels of a ramp that leaves are painted with. A small palette gives several of them the same ink. */
const LEAF_LEVELS = [3, 15, 26, 37, 48, 62];
/** Where a painter's ramp shows its own colour. */
const BASE_LEVEL = 42;
/** Leaves lighter than this, such as blossom, go without the deepest shade. */
const PALE = 0.78;
/** Tints nearer than this, in OKLab, are one. */
const ALIKE = 0.13;
/** Wood has a shadow, a half-tone and a light, this many levels apart. */
const WOOD_BAND = 15;

/** Paints a sprite in flat tones, without dither. */
export class Tones {
  readonly indices: Uint8Array;
  /** The ramp of each pixel painted so far. */
  readonly ramps: Uint8Array;
  private readonly grid: Grid;
  private readonly shading: Shading;

  constructor(grid: Grid, shading: Shading) {
    this.grid = grid;
    this.shading = shading;
    this.indices = new Uint8Array(grid.size).fill(shading.transparentIndex as number);
    this.ramps = new Uint8Array(grid.size);
  }

  paint(pixel: number, ramp: number, level: number): void {
    this.indices[pixel] = this.inkOf(ramp, level);
  }

  /**
   * Clumps are made to stand out from their surroundings. The pixels are then shared out among the inks by rank, few
   * to the darkest and fewer to the lightest, so that a crown is modelled whatever the light and the palette.
   * Returns how far each pixel stands out.
   */
  paintLeaves(leaves: Material, pixels: number[], brush: number): Float32Array {
    const wide = Math.round(10 * brush * Math.sqrt(brush));
    this.chooseRamps(this.mainTints(leaves), pixels, Math.max(wide, 10));
    const [own, clump, around] = [0, Math.round(brush), wide].map((passes) => this.meanLight(leaves, passes));
    const grain = 0.5 / Math.max(brush, 1);
    const relief = clump.map((mean, at) => grain * ((own[at] || mean) - mean) + 2 * (mean - around[at]));
    const light = clump.map((mean, at) => mean + relief[at]);
    const inksByRamp = this.shading.ramps.map((_, ramp) => this.leafInks(ramp));
    for (const [rank, at] of pixels.toSorted((p, q) => light[p] - light[q]).entries()) {
      const inks = inksByRamp[this.ramps[at]];
      let tone = 0;
      while (rank >= pixels.length * smoothstep(0, 0.92, (tone + 1) / inks.length)) tone++;
      this.indices[at] = inks[tone];
    }
    return relief;
  }

  /** What is not in the `body` is a line. */
  paintWood(wood: Material, pixels: number[], body: Uint8Array, brush: number): void {
    this.chooseRamps(wood.ramps, pixels, Math.ceil(brush));
    const [own, near] = [0, 2].map((passes) => this.meanLight(wood, passes));
    for (const at of pixels) {
      // A line has no room for a lit side and a dark one. It takes the dark, unless that would lose a pale bark.
      const isPale = this.wanted(this.ramps[at], BASE_LEVEL).l > PALE;
      const light = body[at] && !isPale ? 2 * own[at] - near[at] : isPale ? near[at] + 40 : 0;
      this.paint(at, this.ramps[at], WOOD_BAND * clamp(Math.round((light * LEVELS) / 256 / WOOD_BAND + 0.1), 1, 3));
    }
  }

  /** Tints that differ little become the richest of them: in few colours they would only make blotches. */
  private mainTints({ ramps }: Material): Material['ramps'] {
    const base = (ramp: number) => this.wanted(ramp, BASE_LEVEL);
    const kept: Material['ramps'] = new Map();
    for (const [ramp, cover] of [...ramps].sort(([p], [q]) => chroma(base(q)) - chroma(base(p)))) {
      const like = [...kept.keys()].find((other) => squaredDistance(base(other), base(ramp)) < ALIKE * ALIKE) ?? ramp;
      kept.set(like, kept.get(like)?.map((share, at) => share + cover[at]) ?? cover);
    }
    return kept;
  }

  leafInks(ramp: number): number[] {
    const levels = LEAF_LEVELS.slice(this.wanted(ramp, BASE_LEVEL).l > PALE ? 1 : 0);
    return [...new Set(levels.map((level) => this.inkOf(ramp, level)))];
  }

  /** Each pixel takes the ramp that is commonest around it, so that tints come in patches. */
  private chooseRamps(covers: Material['ramps'], pixels: number[], passes: number): void {
    const most = new Float32Array(this.grid.size).fill(-1);
    for (const [ramp, cover] of covers) {
      const votes = covers.size > 1 ? this.grid.blurred(cover, passes) : cover;
      for (const at of pixels) {
        if (votes[at] <= most[at]) continue;
        most[at] = votes[at];
        this.ramps[at] = ramp;
      }
    }
  }

  private meanLight({ light, cover }: Material, passes: number): Float32Array {
    const covers = this.grid.blurred(cover, passes);
    return this.grid.blurred(light, passes).map((sum, at) => sum / (covers[at] || 1));
  }

  private wanted(ramp: number, level: number): Lab {
    const [red, green, blue] = this.shading.ideal.subarray(4 * (ramp * FOG_STEPS * LEVELS + level));
    return toLab(red, green, blue);
  }

  private inkOf(ramp: number, level: number): number {
    return this.shading.table[placeInTable(ramp, 0, (256 / LEVELS) * level, 0)];
  }
}
