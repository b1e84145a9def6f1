// shaders/noise.glsl is its twin.
import { BLEND_BITS, BLEND_ONE, BLEND_SHIFT, NOISE_BITS, NOISE_MEAN, TEXEL_SHIFT } from '../../world/noise.ts';

/** The noise at a point, from −128 to 127. A tile spans 2³² in `u` and `v`. */
export function noiseAt(noise: Int32Array, u: number, v: number): number {
  const corners = noise[((v >>> TEXEL_SHIFT) << NOISE_BITS) | (u >>> TEXEL_SHIFT)];
  const across = (u >>> BLEND_SHIFT) & (BLEND_ONE - 1);
  const down = (v >>> BLEND_SHIFT) & (BLEND_ONE - 1);
  // One multiplication blends both rows: the upper in the low half of the word, the lower in the high half.
  const rows = (Math.imul(corners & 0xff00ff, BLEND_ONE - across) + Math.imul((corners >>> 8) & 0xff00ff, across)) | 0;
  return ((Math.imul(rows & 0xffff, BLEND_ONE - down) + Math.imul(rows >>> 16, down)) >> (2 * BLEND_BITS)) - NOISE_MEAN;
}

/** The noise of the clouds, as the wind has moved it. See `flowOf` in src/world/sky.ts. */
export function cloudAt(noise: Int32Array, flow: Int32Array, u: number, v: number): number {
  const first = noiseAt(noise, (u + flow[0]) | 0, (v + flow[1]) | 0);
  if (flow[5] === 0) return first;
  return (Math.imul(first, flow[4]) + Math.imul(noiseAt(noise, (u + flow[2]) | 0, (v + flow[3]) | 0), flow[5])) >> 8;
}
