import { withRoom } from '../../core/buffers.ts';

/** What each pixel shows, before shadows and the palette: one row for the Z-buffer, every row for the painter. */
export class GBuffer {
  /** 0 where nothing has been drawn. */
  surfaces: Int32Array = new Int32Array(0);
  depths: Float32Array = new Float32Array(0);

  /** Makes it `pixels` long, with no surface on it. The depths keep their old values. */
  clear(pixels: number): void {
    this.surfaces = withRoom(this.surfaces, pixels).fill(0, 0, pixels);
    this.depths = withRoom(this.depths, pixels);
  }

  /** The same, with every depth as far as can be. */
  clearWithDepths(pixels: number): void {
    this.clear(pixels);
    this.depths.fill(0, 0, pixels);
  }

  /** Makes it a copy of so many `pixels` of another, from `first` on. */
  copy({ surfaces, depths }: GBuffer, first: number, pixels: number): void {
    this.clear(pixels);
    this.surfaces.set(surfaces.subarray(first, first + pixels));
    this.depths.set(depths.subarray(first, first + pixels));
  }
}

/** Receives a finished row, which begins at `offset` in the G-buffer. */
export type RowSink = (y: number, gBuffer: GBuffer, offset: number) => void;

/** A G-buffer that holds every row, and how it is drawn into: by depth, or each thing painted over the last. */
export interface Target {
  gBuffer: GBuffer;
  width: number;
  height: number;
  /** From one row to the next: see `strideFor`. */
  stride: number;
  isPainted: boolean;
}

/**
 * Rows a power of two apart would all compete for the same few lines of the processor's cache. And a row is longer than
 * any splat is wide, so that a splat's offsets tell rows from columns.
 */
export const strideFor = (width: number): number => (Math.max(width, 96) + 15) | 16;
