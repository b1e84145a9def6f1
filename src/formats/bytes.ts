import { InputError } from '../core/input-error.ts';

/** The bytes of a file that we write. Their buffer is not shared, so a `Blob` or a `Response` takes them. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** The bytes of a file, as a program may hand them in. */
export type BytesLike = ArrayBufferView | ArrayBuffer;

export function bytesOf(content: BytesLike, name: string): Uint8Array {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  const kind = Object.prototype.toString.call(content).slice('[object '.length, -1);
  if (kind.endsWith('ArrayBuffer')) return new Uint8Array(content);
  const remedy = kind === 'Promise' ? ' Put "await" before it.' : '';
  throw new InputError(`${name}: expected its bytes, as a Uint8Array or an ArrayBuffer, but got a ${kind}.${remedy}`);
}

/** Whether the bytes at `offset` spell `signature`, one Latin-1 character each. */
export const hasSignature = (bytes: Uint8Array, signature: string, offset = 0): boolean =>
  String.fromCharCode(...bytes.subarray(offset, offset + signature.length)) === signature;

export const latin1 = (text: string): Uint8Array => Uint8Array.from(text, (character) => character.charCodeAt(0));

export const bigEndian = (word: number): Uint8Array => Uint8Array.of(word >> 24, word >> 16, word >> 8, word);

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function joinBytes(parts: Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
