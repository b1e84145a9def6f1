import { GifWriter } from 'omggif';
import type { Frame } from '../world/frame.ts';
import { type Bytes, joinBytes } from './bytes.ts';

const FOREVER = 0;
const KEEP_PREVIOUS = 1;
const CLEAR_PREVIOUS = 2;
/** No cycle holds this entry. */
const UNCHANGED = 0;
const TRAILER = Uint8Array.of(0x3b);

/** One picture of a GIF, compressed on its own so that pictures can be made on different threads. */
export interface GifPicture {
  /** The start of the file: size, palette and looping. */
  header: Uint8Array;
  body: Uint8Array;
}

/** What sets a picture apart from the one before: its indices; its palette too; or only the colours of its cycles. */
export type Change = 'indices' | 'palette' | 'cycles';

/** Compresses picture number `index` of a film. */
export function encodeGifPicture(
  frame: Frame,
  index: number,
  framesPerSecond: number,
  change: Change = 'indices',
): GifPicture {
  const { width, height, palette: rgb, transparentIndex } = frame;
  const isPatch = change === 'cycles' && transparentIndex === undefined;
  const indices = isPatch ? cyclingPixelsOf(frame) : frame.indices;
  const palette: number[] = [];
  for (let at = 0; at < rgb.length; at += 3) palette.push((rgb[at] << 16) | (rgb[at + 1] << 8) | rgb[at + 2]);
  while (palette.length < 2 || palette.length & (palette.length - 1)) palette.push(0);

  // The writer overruns its buffer without a word. LZW's worst case is a 12-bit code a pixel, plus framing.
  const buffer = new Uint8Array(2 * indices.length + 1024);
  const writer = new GifWriter(buffer, width, height, { palette, loop: FOREVER });
  const start = writer.getOutputBufferPosition();
  // Delays are whole hundredths of a second; rounding the clock, not the delay, keeps the pace exact.
  const clock = (picture: number) => Math.round((100 * picture) / framesPerSecond);
  const end = writer.addFrame(0, 0, width, height, indices as unknown as number[], {
    palette: change === 'indices' ? undefined : palette,
    delay: clock(index + 1) - clock(index),
    transparent: isPatch ? UNCHANGED : transparentIndex,
    disposal: transparentIndex === undefined ? KEEP_PREVIOUS : CLEAR_PREVIOUS,
  });
  return { header: buffer.slice(0, start), body: buffer.slice(start, end) };
}

function cyclingPixelsOf({ indices, cycles = [] }: Frame): Uint8Array {
  const kept = new Uint8Array(256).map((_, index) =>
    cycles.some(({ first, last }) => index >= first && index <= last) ? index : UNCHANGED,
  );
  return indices.map((index) => kept[index]);
}

/** A looping GIF of pictures that share one size. */
export const joinGif = (pictures: GifPicture[]): Bytes =>
  joinBytes([pictures[0].header, ...pictures.map(({ body }) => body), TRAILER]);
