/** The bytes of a file that we write. Their buffer is not shared, so a `Blob` or a `Response` takes them. */
export type Bytes = Uint8Array<ArrayBuffer>;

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
