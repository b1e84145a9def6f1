import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import CRC from 'pngjs/lib/crc.js';

/** One of the files in `samples/`. */
export const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url));

export const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

export const utf8 = (text: string) => new TextEncoder().encode(text);

/** The same text as editors and operating systems save it. */
export const SAVINGS: Record<string, (text: string) => string> = {
  clean: (text) => text,
  'byte-order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  tabs: (text) => text.replace(/(?<=\d) (?=-?\d)/g, '\t'),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n \n')}`,
  'indents and trailing spaces': (text) => text.replaceAll('\n', '  \n\t'),
  'no last newline': (text) => text.trimEnd(),
};

export function chunk(type: string, data: ArrayLike<number>) {
  const whole = Buffer.alloc(12 + data.length);
  whole.writeUInt32BE(data.length);
  whole.write(type, 4);
  whole.set(data, 8);
  whole.writeInt32BE(CRC.crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** A PNG assembled from the specification. `rows` are packed samples, without their filter byte. */
export function handMadePng({ width, height, depth = 8, colourType = 0, interlaced = 0, rows, extra = [] }) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, interlaced]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    ...extra,
    chunk('IDAT', deflateSync(Buffer.concat(rows.flatMap((row) => [Buffer.of(0), Buffer.from(row)])))),
    chunk('IEND', []),
  ]);
}

export function rgbaPng(width: number, height: number, pixel: (x: number, y: number) => number[]) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) png.data.set(pixel(at % width, Math.floor(at / width)), 4 * at);
  return PNG.sync.write(png);
}

/** A noisy frame in which entry i is (i, 255 − i, 7). */
export function noisyFrame(width: number, height: number, colours: number, transparentIndex?: number, seed = 1) {
  let state = seed;
  const indices = new Uint8Array(width * height).map(() => {
    state = (state * 48_271) % 2_147_483_647;
    return state % colours;
  });
  const palette = Uint8Array.from(Array.from({ length: colours }, (_, index) => [index, 255 - index, 7]).flat());
  return { width, height, indices, palette, transparentIndex };
}

/** A little-endian TIFF of images in strips. A tag's value is a whole number, or a list of doubles. */
export function handMadeTiff(images: { tags: Record<number, number | number[]>; strips: Uint8Array[] }[]) {
  const parts = [Buffer.from([0x49, 0x49, 42, 0, 0, 0, 0, 0])];
  let size = 8;
  const append = (bytes) => {
    parts.push(bytes);
    size += bytes.length;
    return size - bytes.length;
  };
  const outside = (values) => [values.length, values.byteLength > 4 ? append(Buffer.from(values.buffer)) : values[0]];
  let next = 0;
  for (const { tags, strips } of images.toReversed()) {
    const places = new Map([...new Set(strips)].map((strip) => [strip, append(strip)]));
    const entries = Object.entries({
      262: 1,
      ...tags,
      273: Uint32Array.from(strips, (strip) => places.get(strip)),
      279: Uint32Array.from(strips, (strip) => strip.length),
    });
    const directory = Buffer.alloc(6 + 12 * entries.length);
    directory.writeUInt16LE(entries.length);
    for (const [place, [tag, value]] of entries.entries()) {
      const [DOUBLE, LONG] = [12, 4];
      const values = Array.isArray(value) ? Float64Array.from(value) : Uint32Array.from(value.length ? value : [value]);
      directory.set(Buffer.from(Uint16Array.of(tag, Array.isArray(value) ? DOUBLE : LONG).buffer), 2 + 12 * place);
      directory.set(Buffer.from(Uint32Array.from(outside(values)).buffer), 6 + 12 * place);
    }
    directory.writeUInt32LE(next, directory.length - 4);
    next = append(directory);
  }
  parts[0].writeUInt32LE(next, 4);
  return Buffer.concat(parts);
}
