import type { ColourCycle, Shading } from '../models/palette/shading.ts';

/** A finished picture, as the 8514/A held it: one palette index per pixel. */
export interface Frame {
  width: number;
  height: number;
  /** Top row first. */
  indices: Uint8Array;
  /** Red, green and blue per entry, 8 bits each. */
  palette: Uint8Array;
  transparentIndex?: number;
  /** The runs of entries that move when the palette is cycled. Absent if there are none. */
  cycles?: ColourCycle[];
}

export function frameOf(width: number, height: number, indices: Uint8Array, shading: Shading): Frame {
  const { palette, transparentIndex, cycles } = shading;
  return {
    width,
    height,
    indices,
    palette: palette.slice(),
    ...(transparentIndex !== undefined && { transparentIndex }),
    ...(cycles.length > 0 && { cycles: structuredClone(cycles) }),
  };
}

/** 256 entries of red, green, blue and alpha. The transparent entry is all zeros, as are those that the palette lacks. */
export function paletteAsRgba({ palette, transparentIndex }: Pick<Frame, 'palette' | 'transparentIndex'>): Uint8Array {
  const rgba = new Uint8Array(4 * 256);
  for (let entry = 0; 3 * entry < palette.length; entry++) {
    if (entry !== transparentIndex) rgba.set([...palette.subarray(3 * entry, 3 * entry + 3), 255], 4 * entry);
  }
  return rgba;
}
