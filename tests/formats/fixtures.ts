import { deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import CRC from 'pngjs/lib/crc.js';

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
