// Rain and falling snow: see src/world/precipitation.ts. shaders/precipitation.glsl is its twin.
import { hash } from '../../core/random.ts';
import { FALL_OVERLAY, PHASES } from '../../models/palette/shading.ts';
import * as fall from '../../world/precipitation.ts';

/** Gives the pixels of a row that a drop passes over its overlay. The near layer covers the far one. */
export function markFalls(falls: Int32Array, y: number, width: number, overlays: Uint8Array): void {
  for (let at = 0; at < fall.FALL_LAYERS * fall.FALL_WORDS; at += fall.FALL_WORDS) {
    const laneBits = falls[at + fall.FALL_LANE_BITS];
    const stepBits = falls[at + fall.FALL_STEP_BITS];
    const swing = falls[at + fall.FALL_SWING];
    const dropWidth = falls[at + fall.FALL_WIDTH];
    const lean = fall.FALL_MARGIN + (Math.imul(y, falls[at + fall.FALL_SLANT]) >> 8);
    for (let lane = lean >> laneBits; (lane << laneBits) - lean < width; lane++) {
      const key = hash(lane, at);
      const row = y + (key & 1023);
      if ((row & ((1 << stepBits) - 1)) >= falls[at + fall.FALL_LENGTH]) continue;
      const step = row >> stepBits;
      const stretch = hash(key, step >> falls[at + fall.FALL_STRETCH_BITS]);
      if ((stretch & 255) >= falls[at + fall.FALL_DENSITY]) continue;
      const swung = Math.imul(Math.abs(((step + (stretch >> 8)) & 15) - 8), swing) >> 3;
      const room = (1 << laneBits) - dropWidth - swing + 1;
      const first = (lane << laneBits) - lean + swung + (Math.imul((stretch >> 12) & 255, room) >> 8);
      for (let x = Math.max(first, 0); x < Math.min(first + dropWidth, width); x++)
        overlays[x] = FALL_OVERLAY + (step % PHASES);
    }
  }
}
