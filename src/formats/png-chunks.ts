import { InputError } from '../core/input-error.ts';
import { type Bytes, bigEndian, hasSignature, joinBytes, latin1, viewOf } from './bytes.ts';

export const SIGNATURE = '\x89PNG\r\n\x1a\n';
/** After the signature and the header chunk, which come first in every PNG. */
const HEADER_END = 33;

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
  const chunks = chunksIfAny(bytes);
  if (chunks.at(-1)?.type !== 'IEND') throw new InputError(`${name}: the PNG is cut short.`);
  return chunks;
}

/** The whole chunks of a file that may be cut short, or not a PNG at all. */
export function chunksIfAny(bytes: Uint8Array): Chunk[] {
  const view = viewOf(bytes);
  const chunks: Chunk[] = [];
  if (!isPng(bytes)) return chunks;
  for (let start = SIGNATURE.length; start + 12 <= bytes.length && chunks.at(-1)?.type !== 'IEND'; ) {
    const end = start + 12 + view.getUint32(start);
    if (end > bytes.length) break;
    const type = String.fromCharCode(...bytes.subarray(start + 4, start + 8));
    chunks.push({ type, data: bytes.subarray(start + 8, end - 4), whole: bytes.subarray(start, end) });
    start = end;
  }
  return chunks;
}

/** A PNG of these chunks, in this order. Those without data are left out. */
export function assemblePng(chunks: Record<string, Uint8Array | undefined>): Bytes {
  const present = Object.entries(chunks).flatMap(([type, data]) => (data ? [chunkOf(type, data)] : []));
  return joinBytes([latin1(SIGNATURE), ...present]);
}

/** A copy of a PNG with a value in a text chunk, as JSON. The chunk holds Latin-1 only, so the rest is escaped. */
export function withJson(png: Uint8Array, keyword: string, value: object): Bytes {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const text = chunkOf('tEXt', latin1(`${keyword}\0${JSON.stringify(value).replace(/[^ -~]/g, escaped)}`));
  return joinBytes([png.subarray(0, HEADER_END), text, png.subarray(HEADER_END)]);
}

/** The content of the text chunk with this keyword, if there is one. */
export function textIn(chunks: Chunk[], keyword: string): Uint8Array | undefined {
  const chunk = chunks.find(({ type, data }) => type === 'tEXt' && hasSignature(data, `${keyword}\0`));
  return chunk?.data.subarray(keyword.length + 1);
}

function chunkOf(type: string, data: Uint8Array): Uint8Array {
  const checked = joinBytes([latin1(type), data]);
  return joinBytes([bigEndian(data.length), checked, bigEndian(crc32(checked))]);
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
