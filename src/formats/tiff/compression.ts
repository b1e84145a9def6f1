// The compressions of a TIFF's strips and tiles, here called blocks. The `geotiff` package's decoders make whatever the
// file asks for, which may be gigabytes, so each of these is held to the room that the block's cells need.
import { type GeoTIFFImage, getDecoder } from 'geotiff';
import { hasSignature, viewOf } from '../bytes.ts';
import { inflateAtMost } from '../inflate.ts';

/** Unpacks a block into at most `room.length` bytes. The result may be a part of `room`. */
type Unpack = (block: Uint8Array, room: Uint8Array, image: GeoTIFFImage) => Uint8Array | Promise<Uint8Array>;

export const UNCOMPRESSED = 1;
export const LERC = 34_887;

/** By the value of the Compression tag. */
const UNPACKERS: Record<number, Unpack> = {
  [UNCOMPRESSED]: (block) => block,
  5: lzw,
  7: jpeg,
  8: deflate,
  32773: packBits,
  32946: deflate,
  [LERC]: lerc,
  50000: zstd,
};

export function unpackerOf(compression: number): Unpack {
  if (compression in UNPACKERS) return UNPACKERS[compression];
  throw new Error(`its compression, number ${compression}, is not Deflate, LZW, PackBits, ZSTD, LERC or JPEG`);
}

const overflow = () => new Error('it holds more data than cells');

function deflate(block: Uint8Array, room: Uint8Array): Uint8Array {
  const size = inflateAtMost(room.length, [block], (data, offset) => room.set(data, offset));
  if (size > room.length) throw overflow();
  return room.subarray(0, size);
}

/** Codes of 9 to 12 bits, high bit first, that widen one code early (TIFF 6.0, section 13). */
function lzw(block: Uint8Array, room: Uint8Array): Uint8Array {
  const [CLEAR, END, FIRST_STRING, CODES] = [256, 257, 258, 4096];
  // A string is one that was written before, with the byte that followed it. So it is kept as a place in the output.
  const starts = new Int32Array(CODES);
  const lengths = new Int32Array(CODES);
  let [size, nextString, previousLength] = [0, FIRST_STRING, 0];
  let [bits, bitCount] = [0, 0];
  for (let at = 0; at < block.length; ) {
    const width = Math.min(32 - Math.clz32(nextString + 1), 12);
    for (; bitCount < width; bitCount += 8) bits = (bits << 8) | (at < block.length ? block[at++] : 0);
    bitCount -= width;
    const code = (bits >> bitCount) & ((1 << width) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      nextString = FIRST_STRING;
      previousLength = 0;
      continue;
    }
    if (previousLength > 0 && nextString < CODES) {
      starts[nextString] = size - previousLength;
      lengths[nextString++] = previousLength + 1;
    }
    if (code >= nextString) throw new Error('its LZW data is damaged');
    previousLength = code < CLEAR ? 1 : lengths[code];
    if (size + previousLength > room.length) throw overflow();
    if (code < CLEAR) room[size++] = code;
    else for (let from = starts[code], end = size + previousLength; size < end; ) room[size++] = room[from++];
  }
  return room.subarray(0, size);
}

/** A signed count, then that many bytes and one more, or one byte to repeat (TIFF 6.0, section 9). */
function packBits(block: Uint8Array, room: Uint8Array): Uint8Array {
  const NO_OPERATION = -128;
  let size = 0;
  for (let at = 0; at < block.length; ) {
    const count = (block[at++] << 24) >> 24;
    if (count === NO_OPERATION) continue;
    const length = Math.abs(count) + 1;
    if (size + length > room.length) throw overflow();
    if (count < 0) room.fill(block[at], size, size + length);
    else room.set(block.subarray(at, at + length), size);
    at += count < 0 ? 1 : length;
    size += length;
  }
  return room.subarray(0, size);
}

async function zstd(block: Uint8Array, room: Uint8Array): Promise<Uint8Array> {
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  // Given a size, the decoder returns nothing at all for data that exceeds it.
  const unpacked = decoder.decode(block, room.length);
  if (unpacked.length === 0) throw new Error('it holds more data than cells, or its ZSTD data is damaged');
  return unpacked;
}

/** A LERC blob may be packed a second time, states its own size, and has a mask for its voids. */
async function lerc(block: Uint8Array, room: Uint8Array, image: GeoTIFFImage): Promise<Uint8Array> {
  const [, wrapping = 0] = (await image.fileDirectory.loadValue('LercParameters')) ?? [];
  const blob = await [(bare: Uint8Array) => bare, deflate, zstd][wrapping](block, room);
  if (!hasSignature(blob, 'Lerc2 ')) throw new Error('its LERC data is damaged');
  const header = viewOf(blob);
  const version = header.getInt32(6, true);
  // Version 3 put a checksum before these fields, and version 4 put the number of bands among them.
  const field = (index: number) => header.getUint32((version < 3 ? 10 : 14) + 4 * index, true);
  const [rows, columns, bands, blobSize] = version < 4 ? [field(0), field(1), 1, field(4)] : [0, 1, 2, 5].map(field);
  if (rows * columns > image.getTileWidth() * image.getTileHeight() || bands > image.getSamplesPerPixel())
    throw overflow();

  const { decode } = (await import('lerc')).default;
  const { pixels, mask } = decode(new Uint8Array(blob.subarray(0, blobSize)).buffer, {
    returnPixelInterleavedDims: true,
  });
  const [samples] = pixels;
  const bytes = new Uint8Array(samples.buffer);
  // Only floating-point samples are masked, and one with every bit set is NaN in either byte order.
  const size = bands * samples.BYTES_PER_ELEMENT;
  for (const [cell, isValid] of mask?.entries() ?? []) if (!isValid) bytes.fill(0xff, cell * size, (cell + 1) * size);
  return bytes;
}

/** A JPEG states its size in its frame header, so every such header in the block is checked first. */
async function jpeg(block: Uint8Array, room: Uint8Array, image: GeoTIFFImage): Promise<Uint8Array> {
  const [MARKER, FIRST_FRAME, LAST_FRAME] = [0xff, 0xc0, 0xc2];
  const JPEGTables = await image.fileDirectory.loadValue('JPEGTables');
  let samples = 0;
  for (const bytes of [Uint8Array.from(JPEGTables ?? []), block]) {
    const view = viewOf(bytes);
    for (let at = bytes.indexOf(MARKER); at >= 0; at = bytes.indexOf(MARKER, at + 1)) {
      if (!(bytes[at + 1] >= FIRST_FRAME && bytes[at + 1] <= LAST_FRAME)) continue;
      samples += view.getUint16(at + 5) * view.getUint16(at + 7) * view.getUint8(at + 9);
    }
  }
  if (samples > room.length) throw overflow();
  const decoder = await getDecoder(7, { JPEGTables } as never);
  return new Uint8Array(await decoder.decodeBlock(new Uint8Array(block).buffer));
}
