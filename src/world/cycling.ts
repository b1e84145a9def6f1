// Colour cycling: the 8514/A's palette could be reloaded between two frames, which moves every pixel of a colour for free.
import type { Frame } from './frame.ts';

/** After this many seconds, every cycle is back where it began. */
export const CYCLE_SECONDS = 1;

/** For each entry, the one whose colour it has at a time in seconds. */
export function sourcesAt({ cycles = [] }: Pick<Frame, 'cycles'>, seconds: number): Uint8Array {
  const sources = new Uint8Array(256).map((_, entry) => entry);
  for (const { first, last, rate } of cycles) {
    const length = last - first + 1;
    const steps = Math.floor(rate * seconds + 1e-6) % length;
    for (let phase = 0; phase < length; phase++) sources[first + ((phase + steps) % length)] = first + phase;
  }
  return sources;
}

/** The frame at a time in seconds, with the same indices. */
export function withPaletteAt(frame: Frame, seconds: number): Frame {
  const sources = sourcesAt(frame, seconds);
  return { ...frame, palette: frame.palette.map((_, at) => frame.palette[3 * sources[Math.floor(at / 3)] + (at % 3)]) };
}

/** The same picture with the same palette, for a film whose indices change anyway. */
export function withIndicesAt(frame: Frame, seconds: number): Frame {
  if (!frame.cycles) return frame;
  const sources = sourcesAt(frame, seconds);
  return { ...frame, indices: frame.indices.map((index) => sources[index]) };
}
