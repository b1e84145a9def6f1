import { encode } from 'fast-png';
import type { Heightmap } from '../relief/heightmap.ts';
import { type Bytes, viewOf } from './bytes.ts';

/** A 16-bit greyscale PNG, or the bare samples in little-endian order. */
export function encodeHeightmap({ side, samples }: Heightmap, format: 'png' | 'r16'): Bytes {
  if (format === 'png') return encode({ width: side, height: side, data: samples, depth: 16, channels: 1 }) as Bytes;
  const bytes = new Uint8Array(samples.byteLength);
  const view = viewOf(bytes);
  for (let at = 0; at < samples.length; at++) view.setUint16(2 * at, samples[at], true);
  return bytes;
}
