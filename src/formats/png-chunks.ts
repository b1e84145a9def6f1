import { InputError } from '../params/input-error.ts';
import { type Bytes, bigEndian, hasSignature, joinBytes, latin1, viewOf } from './bytes.ts';

export const SIGNATURE = '\x89PNG\r\n\x1a\n';

export interface Chunk {
  type: string;
  data: Uint8Array;
  /** Length, type, data and checksum. */
  whole: Uint8Array;
}

export const isPng = (bytes: Uint8Array): boolean => hasSignature(bytes, SIGNATURE);

/** Splits a PNG into its chunks, from the header to the end mark, without decompressing any. */
export function pngChunks(bytes: Uint8Array, name: string): Chunk[] {
  if (!isPng(bytes)) throw new InputError(`${name}: this is not a PNG image.`);
  const view = viewOf(bytes);
  const chunks: Chunk[] = [];
  for (let start = SIGNATURE.length; start + 12 <= bytes.length; ) {
    const end = start + 12 + view.getUint32(start);
    if (end > bytes.length) break;
    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    chunks.push({ type, data: bytes.subarray(start + 8, end - 4), whole: bytes.subarray(start, end) });
    if (type === 'IEND') return chunks;
    start = end;
  }
  throw new InputError(`${name}: the PNG is cut short.`);
}

/** A PNG of these chunks, in this order. Those without data are left out. */
export function assemblePng(chunks: Record<string, Uint8Array | undefined>): Bytes {
  const parts = [latin1(SIGNATURE)];
  for (const [type, data] of Object.entries(chunks)) {
    if (!data) continue;
    const checked = joinBytes([latin1(type), data]);
    parts.push(bigEndian(data.length), checked, bigEndian(crc32(checked)));
  }
  return joinBytes(parts);
}

const CRC_OF_BYTE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_OF_BYTE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}
