// The dashes of §7.3.8 as a texture that tiles, with the relief that they would cut.
import { encode } from 'fast-png';
import { clamp, hypot, mix, smoothstep } from '../../../core/elementary.ts';
import { hash, jitter, random } from '../../../core/random.ts';
import type { Bytes } from '../../../formats/bytes.ts';
import type { Texture } from '../../../formats/glb.ts';
import { encodePng } from '../../../formats/png.ts';
import type { BarkParams } from '../../../geometry/params.ts';
import { frameOf } from '../../../world/frame.ts';
import { fractalNoise, NOISE_DEVIATION, NOISE_MEAN, NOISE_SIDE } from '../../../world/noise.ts';
import type { Inks } from '../inks.ts';

/** In texels of the finest texture: how far noise pushes a dash aside, and the least half-size of one. */
const WANDER = 2.2;
const FINEST = 1.2;
const MOST_DASHES = 20_000;
/** How much the broad patches and the fine grain change the light. */
const MOTTLE = { patches: 0.045, grain: 0.05 };

/** `tile` is in metres, and `side` is a power of two, up to NOISE_SIDE. */
export function barkTextures(bark: BarkParams, paint: number, inks: Inks, tile: number, side: number, seed: number) {
  const tiles = fractalNoise(seed);
  const step = NOISE_SIDE / side;
  const noise = (x: number, y: number) =>
    ((tiles[((y * step) & (NOISE_SIDE - 1)) * NOISE_SIDE + ((x * step) & (NOISE_SIDE - 1))] & 255) - NOISE_MEAN) /
    NOISE_DEVIATION;
  const dashes = drawDashes(bark, side / tile, side, seed);
  const isUpright = bark.length > bark.thickness;
  const indices = new Uint8Array(side * side);
  const heights = new Float32Array(side * side);
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at++) {
      const [pushX, pushY] = [noise(2 * x, 3 * y), noise(3 * y, 2 * x)].map((push) =>
        Math.round((WANDER * push) / step),
      );
      const dash = dashes[((y + pushY) & (side - 1)) * side + ((x + pushX) & (side - 1))];
      // The grain runs the way that the dashes do.
      const grain = isUpright ? noise(7 * x, y) : noise(x, 7 * y);
      const mottle = MOTTLE.patches * noise(x + 99, y) + MOTTLE.grain * grain;
      indices[at] = inks.indexOf(paint, 1 + mottle + 1.2 * bark.contrast * (dash - 0.5 * bark.density));
      heights[at] = mix(1.5, 6, bark.relief) * (0.12 * grain - dash);
    }
  }
  const texture: Texture = {
    png: encodePng({ ...frameOf(side, side, indices, inks.shading), transparentIndex: undefined }),
  };
  return { texture, normalMap: (): Texture => ({ png: normalMapOf(heights, side, step) }) };
}

/** From 0 on plain bark to 1 along the middle of a dash. Each is a lens, pointed at its ends. */
function drawDashes({ density, length, thickness }: BarkParams, scale: number, side: number, seed: number) {
  const depths = new Float32Array(side * side);
  const [meanX, meanY] = [thickness, length].map((metres) => clamp((metres * scale) / 2, FINEST, side / 3));
  const count = Math.min((density * side * side) / (1.5 * meanX * meanY), MOST_DASHES);
  for (let dash = 0; dash < count; dash++) {
    const key = hash(seed, dash);
    // The golden ratio spreads them evenly round the branch.
    const [middleX, middleY] = [side * ((0.618034 * dash) % 1), side * random(key, 0)].map(Math.floor);
    const [halfX, halfY] = [meanX * mix(0.45, 1, random(key, 1)), meanY * (0.5 + random(key, 2))];
    const [slant, depth] = [1.5 * Math.min(halfX / halfY, 0.2) * jitter(key, 3), mix(0.6, 1, random(key, 4))];
    for (let y = -Math.floor(halfY); y <= halfY; y++) {
      const [along, shift] = [y / halfY, slant * y];
      for (let x = Math.ceil(shift - halfX); x <= shift + halfX; x++) {
        const across = (x - shift) / halfX;
        const inside = 1 - (halfY > halfX ? Math.abs(across) + along * along : Math.abs(along) + across * across);
        const at = ((middleY + y) & (side - 1)) * side + ((middleX + x) & (side - 1));
        depths[at] = Math.max(depths[at], depth * smoothstep(0, 0.8, inside));
      }
    }
  }
  return depths;
}

/** glTF's convention: red to the right, and green up. */
function normalMapOf(heights: Float32Array, side: number, step: number): Bytes {
  const data = new Uint8ClampedArray(3 * heights.length);
  const heightAt = (x: number, y: number) => heights[(y & (side - 1)) * side + (x & (side - 1))] / (2 * step);
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const [right, up] = [heightAt(x - 1, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y - 1)];
      const scale = 127.5 / hypot(right, up, 1);
      data[at++] = 127.5 + scale * right;
      data[at++] = 127.5 + scale * up;
      data[at++] = 127.5 + scale;
    }
  }
  return encode({ width: side, height: side, data, channels: 3 }) as Bytes;
}
