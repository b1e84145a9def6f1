import { decompressFrames, parseGIF } from 'gifuct-js';
import { expect, it } from 'vitest';
import { encodeGifPicture, joinGif } from '../../src/formats/gif.ts';
import { noisyFrame } from './fixtures.ts';

it.each([
  [2, undefined],
  [17, 16],
  [256, 0],
  [256, undefined],
])('keeps the indices of noise in %i colours, with %s transparent', (colours, transparent) => {
  const frames = [1, 2, 3].map((seed) => noisyFrame(211, 97, colours, transparent, seed));
  const file = joinGif(frames.map((frame, index) => encodeGifPicture(frame, index, 30)));
  const gif = parseGIF(file.buffer);
  const pictures = decompressFrames(gif, false);

  expect(pictures.map(({ pixels }) => Uint8Array.from(pixels))).toEqual(frames.map(({ indices }) => indices));
  expect(gif.gct.slice(0, colours).flatMap((rgb) => [...rgb])).toEqual([...frames[0].palette]);
  expect(pictures.map(({ transparentIndex }) => transparentIndex)).toEqual([transparent, transparent, transparent]);
  // A transparent picture must clear the last one, or it would leave a trail.
  expect(pictures[0].disposalType).toBe(transparent === undefined ? 1 : 2);
  expect(pictures.map(({ delay }) => delay)).toEqual([30, 40, 30]);
  expect(Buffer.from(file).includes('NETSCAPE2.0\x03\x01\0\0')).toBe(true);
});
