import { withRoom } from '../math/buffers.ts';
import { countTriangles } from '../mesh/mesh.ts';
import { CELLS } from '../palette/shading.ts';
import { describeRows, ROW_WORDS } from '../world/backdrop.ts';
import { cameraProjection } from '../world/camera.ts';
import { type Frame, frameOf } from '../world/frame.ts';
import { paintedMesh, type ShadowMap, sameShadows, type View, type World } from '../world/world.ts';
import { type FacetCounts, noFacets } from './assembler.ts';
import type { RowSink } from './canvas.ts';
import { Painter } from './painter.ts';
import { Shader } from './shade.ts';
import { ShadowTest } from './shadows.ts';
import { ZBuffer } from './z-buffer.ts';

export interface DrawOptions {
  /** Stop after this share of the work, from 0 to 1: of the branchements for the painter, of the rows for depth. */
  share?: number;
  /** Receives the indices, in place of a new array. */
  indices?: Uint8Array;
  /** Receives each pixel's tone: `(ramp * VEILS + veil) * LEVELS + level`. */
  tones?: Uint16Array;
}

/** The reference renderer. It keeps working memory and its shadow map, but no frame depends on an earlier one. */
export class SoftwareRenderer {
  /** Of the last frame. */
  counts: FacetCounts = noFacets();
  /** How many branchements, facets or rows the last frame takes in all, if it was given a `share`. */
  steps = 0;
  private readonly painter = new Painter();
  private readonly zBuffer = new ZBuffer();
  private rows = new Int32Array(0);
  private shadows?: { world: World; map?: ShadowMap };

  draw(world: World, view: View, { share, indices, tones }: DrawOptions = {}): Frame {
    const { width, height } = view;
    const frame = frameOf(width, height, indices ?? new Uint8Array(width * height), world.shading);
    const projection = cameraProjection(world.framing, view);
    this.rows = withRoom(this.rows, ROW_WORDS * height);
    describeRows(this.rows, world.backdrop, world.light, projection);
    const map = this.shadowMap(world);
    const shadows = world.sunFrame && map && new ShadowTest(projection, world.sunFrame, map);
    const shader = new Shader(world, projection, shadows, this.rows);
    const toneTables = tones && tablesOfTones(world.shading.table.length);
    const shadeRow: RowSink = (y, canvas, offset) => {
      frame.indices.set(shader.shadeRow(y, canvas, offset, world.shading.table), y * width);
      if (!toneTables) return;
      tones.set(shader.shadeRow(y, canvas, offset, toneTables.low), y * width);
      const high = shader.shadeRow(y, canvas, offset, toneTables.high);
      for (let x = 0; x < width; x++) tones[y * width + x] |= high[x] << 8;
    };

    const mesh = paintedMesh(world, view);
    if (mesh) {
      this.counts = { ...noFacets(), built: countTriangles(mesh) + mesh.included, included: mesh.included };
      this.steps = this.painter.paint(mesh, projection, world.light, share, this.counts);
      for (let y = 0; y < height; y++) shadeRow(y, this.painter.canvas, y * this.painter.stride);
    } else {
      this.counts = noFacets();
      this.steps = height;
      this.zBuffer.draw(world, projection, shadeRow, share, this.counts);
    }
    return frame;
  }

  /** The sun's Z-buffer (§7.3.7), redrawn only when the sun or what casts shadows has changed. */
  shadowMap(world: World): ShadowMap | undefined {
    if (!world.sunFrame) return undefined;
    if (!this.shadows || !sameShadows(this.shadows.world, world)) {
      this.shadows = { world, map: this.zBuffer.drawShadowMap(world) };
    }
    return this.shadows.map;
  }
}

/** Two shade tables that give, in place of an index, the low and the high byte of the tone. */
function tablesOfTones(length: number): { low: Uint8Array; high: Uint8Array } {
  const [low, high] = [new Uint8Array(length), new Uint8Array(length)];
  for (let at = 0; at < length; at++) {
    low[at] = at / CELLS;
    high[at] = (at / CELLS) >> 8;
  }
  return { low, high };
}
