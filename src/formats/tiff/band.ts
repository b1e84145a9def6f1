// One band of a TIFF, read a strip or a tile at a time. The `geotiff` package parses the tags. Its own reader holds
// every block in memory at once, undoes predictors in the wrong byte order, and has no 64-bit integers.
import type { GeoTIFFImage } from 'geotiff';
import { viewOf } from '../bytes.ts';
import { LERC, UNCOMPRESSED, unpackerOf } from './compression.ts';

/** Values of the tags SampleFormat, Predictor and PlanarConfiguration. */
const [SIGNED, FLOAT] = [2, 3];
const [HORIZONTAL, FLOATING_POINT] = [2, 3];
const PLANAR = 2;
/** Some writers fill a strip out to its nominal height, and LERC's own data may be larger than its cells. */
const SLACK_BYTES = 65_536;

/** The samples where `rows` and `columns`, which ascend, cross. Those in blocks that the file leaves out are `absent`. */
export async function readBand(
  file: Uint8Array,
  image: GeoTIFFImage,
  band: number,
  { columns, rows }: { columns: Int32Array; rows: Int32Array },
  absent = 0,
): Promise<Float32Array> {
  const tags = image.fileDirectory;
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  const [across, down] = [Math.ceil(image.getWidth() / blockWidth), Math.ceil(image.getHeight() / blockHeight)];
  const isPlanar = image.planarConfiguration === PLANAR;
  const [stride, place, firstBlock] = isPlanar ? [1, 0, band * across * down] : [image.getSamplesPerPixel(), band, 0];
  const offsets = await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets');
  const sizes = await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts');
  if (!offsets || !sizes || sizes.length < firstBlock + across * down) throw new RangeError();

  const compression = tags.getValue('Compression') ?? UNCOMPRESSED;
  const predictor = compression === LERC ? undefined : await tags.loadValue('Predictor');
  const bits = image.getBitsPerSample(band) || 1;
  const rowBytes = Math.ceil((blockWidth * stride * bits) / 8);
  const unpack = unpackerOf(compression);
  const room = new Uint8Array(compression === UNCOMPRESSED ? 0 : 2 * rowBytes * blockHeight + SLACK_BYTES);
  const row = new Uint8Array(rowBytes);
  const isLittleEndian = image.littleEndian && predictor !== FLOATING_POINT;
  const sampleAt = sampleReader(row, image.getSampleFormat(band), bits, isLittleEndian);

  const samples = new Float32Array(columns.length * rows.length).fill(absent);
  const columnRuns = runsByBlock(columns, blockWidth);
  for (const vertical of runsByBlock(rows, blockHeight)) {
    for (const horizontal of columnRuns) {
      const block = firstBlock + vertical.block * across + horizontal.block;
      const [offset, size] = [Number(offsets[block]), Number(sizes[block])];
      if (size === 0) continue;
      const unpacked = await unpack(file.subarray(offset, offset + size), room, image);
      for (let y = vertical.start; y < vertical.end; y++) {
        const start = (rows[y] % blockHeight) * rowBytes;
        if (start + rowBytes > unpacked.length) throw new RangeError();
        row.set(unpacked.subarray(start, start + rowBytes));
        if (predictor === HORIZONTAL) accumulate(row, bits / 8, stride, isLittleEndian);
        if (predictor === FLOATING_POINT) interleave(accumulate(row, 1, stride, true), bits / 8);
        for (let x = horizontal.start; x < horizontal.end; x++) {
          samples[y * columns.length + x] = sampleAt((columns[x] % blockWidth) * stride + place);
        }
      }
    }
  }
  return samples;
}

/** Splits ascending rows, or columns, by the block that holds them. `start` and `end` are places in the list. */
function runsByBlock(lines: Int32Array, blockSize: number) {
  const runs: { block: number; start: number; end: number }[] = [];
  for (const [place, line] of lines.entries()) {
    const block = Math.floor(line / blockSize);
    if (runs.at(-1)?.block === block) runs[runs.length - 1].end++;
    else runs.push({ block, start: place, end: place + 1 });
  }
  return runs;
}

/** Adds each sample to the one `stride` after it. It goes byte by byte, with a carry, to serve any size and order. */
function accumulate(row: Uint8Array, size: number, stride: number, isLittleEndian: boolean): Uint8Array {
  if (!Number.isInteger(size)) throw new Error('it has a predictor on samples that are not whole bytes');
  const [lowest, step] = isLittleEndian ? [0, 1] : [size - 1, -1];
  const back = stride * size;
  for (let sample = back; sample < row.length; sample += size) {
    for (let byte = 0, at = sample + lowest, sum = 0; byte < size; byte++, at += step) {
      sum = (sum >> 8) + row[at] + row[at - back];
      row[at] = sum;
    }
  }
  return row;
}

/** The floating-point predictor stores every sample's highest byte, then every second byte, and so on. */
function interleave(row: Uint8Array, size: number): void {
  const planes = row.slice();
  for (let byte = 0, from = 0; byte < size; byte++) {
    for (let to = byte; to < row.length; to += size) row[to] = planes[from++];
  }
}

function sampleReader(row: Uint8Array, format: number, bits: number, little: boolean): (index: number) => number {
  const view = viewOf(row);
  const type = `${format === FLOAT ? 'float' : format === SIGNED ? 'int' : 'uint'}${bits}`;
  const readers: Record<string, (index: number) => number> = {
    uint8: (index) => row[index],
    int8: (index) => view.getInt8(index),
    uint16: (index) => view.getUint16(2 * index, little),
    int16: (index) => view.getInt16(2 * index, little),
    uint32: (index) => view.getUint32(4 * index, little),
    int32: (index) => view.getInt32(4 * index, little),
    uint64: (index) => Number(view.getBigUint64(8 * index, little)),
    int64: (index) => Number(view.getBigInt64(8 * index, little)),
    float16: (index) => fromHalf(view.getUint16(2 * index, little)),
    float32: (index) => view.getFloat32(4 * index, little),
    float64: (index) => view.getFloat64(8 * index, little),
  };
  if (format <= FLOAT && type in readers) return readers[type];
  if (format < SIGNED && bits < 16) return (index) => bitsAt(row, index * bits, bits);
  throw new Error(`its samples, of ${bits} bits in format ${format}, are of no usual type`);
}

/** Up to 16 bits that start anywhere, highest first. */
function bitsAt(bytes: Uint8Array, start: number, count: number): number {
  const at = start >> 3;
  const window = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  return (window >> (24 - count - (start & 7))) & ((1 << count) - 1);
}

/** IEEE 754 half precision: a sign, 5 bits of exponent and 10 of fraction. */
function fromHalf(half: number): number {
  const exponent = (half >> 10) & 31;
  const magnitude = exponent === 0 ? half & 1023 : (1024 + (half & 1023)) * (1 << (exponent - 1));
  return exponent === 31 ? Number.NaN : ((half >> 15 ? -1 : 1) * magnitude) / (1 << 24);
}
