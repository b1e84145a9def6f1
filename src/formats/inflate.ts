import { Unzlib } from 'fflate';

/** Deflate expands a thousandfold at most, so one step of this many bytes never makes more than 16 MB. */
const STEP = 16_384;

/**
 * Inflates one zlib stream, which may come in pieces, and returns its size. It stops as soon as that is over `limit`.
 * `onData` gets each part that lies within the limit.
 */
export function inflateAtMost(
  limit: number,
  pieces: Uint8Array[],
  onData?: (data: Uint8Array, offset: number) => void,
): number {
  let size = 0;
  const inflater = new Unzlib((data) => {
    if (size + data.length <= limit) onData?.(data, size);
    size += data.length;
  });
  for (const piece of pieces) {
    for (let at = 0; at < piece.length && size <= limit; at += STEP) inflater.push(piece.subarray(at, at + STEP));
  }
  return size;
}
