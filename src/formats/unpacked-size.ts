// How many bytes compressed data would make, found without keeping them. Each measure stops once it is over `limit`.
import { Unzlib } from 'fflate';

/** One zlib stream, which may come in pieces. */
export function inflatedSize(pieces: Uint8Array[], limit: number): number {
  // Deflate expands a thousandfold at most, so one sip never takes more than 16 MB.
  const SIP = 16_384;
  let size = 0;
  const inflater = new Unzlib((inflated) => {
    size += inflated.length;
  });
  for (const piece of pieces) {
    for (let at = 0; at < piece.length && size <= limit; at += SIP) inflater.push(piece.subarray(at, at + SIP));
  }
  return size;
}

/** TIFF's LZW: codes of 9 to 12 bits, high bit first, that widen one code early (TIFF 6.0, section 13). */
export function lzwSize(bytes: Uint8Array, limit: number): number {
  const [CLEAR, END, FIRST_STRING, CODES] = [256, 257, 258, 4096];
  const lengths = new Uint16Array(CODES).fill(1);
  let [size, nextString, previous] = [0, FIRST_STRING, 0];
  for (let bit = 0; bit < 8 * bytes.length && size <= limit; ) {
    const width = Math.min(32 - Math.clz32(nextString + 1), 12);
    const at = Math.floor(bit / 8);
    const window = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    const code = (window >> (24 - width - (bit % 8))) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      nextString = FIRST_STRING;
      previous = 0;
      continue;
    }
    if (previous > 0 && nextString < CODES) lengths[nextString++] = previous + 1;
    // A code that is not yet defined can send a decoder round in circles.
    if (code >= nextString) return Infinity;
    previous = lengths[code];
    size += previous;
  }
  return size;
}

/** PackBits: a signed count, then that many bytes and one more, or one byte to repeat (TIFF 6.0, section 9). */
export function packBitsSize(bytes: Uint8Array, limit: number): number {
  let size = 0;
  for (let at = 0; at < bytes.length && size <= limit; ) {
    const count = (bytes[at] << 24) >> 24;
    size += Math.abs(count) + 1;
    at += count < 0 ? 2 : count + 2;
  }
  return size;
}
