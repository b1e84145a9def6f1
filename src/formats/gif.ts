import { GifWriter } from 'omggif';
import type { Frame } from '../world/frame.ts';
import { type Bytes, joinBytes } from './bytes.ts';

const FOREVER = 0;
const KEEP_PREVIOUS = 1;
const CLEAR_PREVIOUS = 2;
const TRAILER = Uint8Array.of(0x3b);

/** One picture of a GIF, compressed on its own so that pictures can be made on different threads. */
export interface GifPicture {
  /** The start of the file: size, palette and looping. */
  header: Uint8Array;
  body: Uint8Array;
}

/** Compresses picture number `index` of a film. */
export function encodeGifPicture(frame: Frame, index: number, framesPerSecond: number): GifPicture {
  const { width, height, indices, palette: rgb, transparentIndex } = frame;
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
    delay: clock(index + 1) - clock(index),
    transparent: transparentIndex,
    disposal: transparentIndex === undefined ? KEEP_PREVIOUS : CLEAR_PREVIOUS,
  });
  return { header: buffer.slice(0, start), body: buffer.slice(start, end) };
}

/** A looping GIF of pictures that share one size and one palette. */
export const joinGif = (pictures: GifPicture[]): Bytes =>
  joinBytes([pictures[0].header, ...pictures.map(({ body }) => body), TRAILER]);
