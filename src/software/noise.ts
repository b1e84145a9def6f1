// shaders/noise.glsl is its twin.
import { NOISE_BITS } from '../world/noise.ts';

/** The noise at a point, from −128 to 127. A tile spans 2³² in `u` and `v`. */
export function noiseAt(noise: Int32Array, u: number, v: number): number {
  const corners = noise[((v >>> (32 - NOISE_BITS)) << NOISE_BITS) | (u >>> (32 - NOISE_BITS))];
  const across = (u >>> (24 - NOISE_BITS)) & 255;
  const down = (v >>> (24 - NOISE_BITS)) & 255;
  // One multiplication blends both rows: the upper in the low half of the word, the lower in the high half.
  const rows = (Math.imul(corners & 0xff00ff, 256 - across) + Math.imul((corners >>> 8) & 0xff00ff, across)) | 0;
  return ((Math.imul(rows & 0xffff, 256 - down) + Math.imul(rows >>> 16, down)) >> 16) - 128;
}
