import { encode } from 'fast-png';
import { hexOfBytes } from '../palette/colour.ts';
import { InputError, requireAtMost } from '../params/input-error.ts';
import { type Bytes, hasSignature, viewOf } from './bytes.ts';
import { decodeImage } from './image.ts';
import { isPng } from './png-chunks.ts';
import { contentLines, decodeText, encodeLines, faultAt, type Line, quoted } from './text.ts';

const MAX_COLOURS = 256;
const MAX_TEXT_BYTES = 1_000_000;

/** A palette file's colours as `#rrggbb`, in its own order, repeats included. The content decides the format. */
export function decodePalette(bytes: Uint8Array, name: string): string[] {
  const read = isPng(bytes) ? readStrip : hasSignature(bytes, 'RIFF') ? readRiff : readText;
  const colours = read(bytes, name);
  requireAtMost(MAX_COLOURS, colours.length, `colours in ${name}`, 'Use a smaller palette.');
  if (colours.length < 2)
    throw new InputError(`${name}: a palette needs 2 colours or more, and this has ${colours.length}.`);
  return colours.map((colour) => hexOfBytes([colour >> 16, (colour >> 8) & 255, colour & 255]));
}

export type PaletteFormat = 'gpl' | 'hex' | 'pal' | 'png';

/** Writes red, green and blue bytes as a GIMP palette, a hex list, a JASC palette or a one-pixel-high strip. */
export function encodePalette(rgb: Uint8Array, format: PaletteFormat): Bytes {
  const entries = Array.from({ length: rgb.length / 3 }, (_, index) => [...rgb.subarray(3 * index, 3 * index + 3)]);
  const hex = coloursOf(rgb).map((colour) => colour.slice(1));
  const decimal = entries.map((entry) => entry.join(' '));
  switch (format) {
    case 'gpl':
      return encodeLines([
        'GIMP Palette',
        'Name: Ramure',
        '#',
        ...decimal.map((row, index) => `${row}\t${hex[index]}`),
      ]);
    case 'hex':
      return encodeLines(hex);
    case 'pal':
      return encodeLines(['JASC-PAL', '0100', `${entries.length}`, ...decimal].map((line) => `${line}\r`));
    case 'png':
      return encode({ width: entries.length, height: 1, data: rgb, channels: 3 }) as Bytes;
  }
}

/** A frame's palette as `#rrggbb`. */
export const coloursOf = (rgb: Uint8Array): string[] =>
  Array.from({ length: rgb.length / 3 }, (_, index) => hexOfBytes(rgb.subarray(3 * index, 3 * index + 3)));

const pack = (rgb: ArrayLike<number>, at = 0): number => (rgb[at] << 16) | (rgb[at + 1] << 8) | rgb[at + 2];

function readText(bytes: Uint8Array, name: string): number[] {
  requireAtMost(MAX_TEXT_BYTES, bytes.length, `bytes in ${name}`, 'Is it really a palette?');
  // A "#" that may open a colour stays, so that a mistyped colour is an error rather than a comment.
  const lines = contentLines(decodeText(bytes, name), /(;|\/\/|#(?!\w)).*/);
  const body = lines.slice(1).filter(({ text }) => !text.startsWith('#'));
  if (/^GIMP\s+Palette/i.test(lines[0]?.text)) {
    return body.filter(({ text }) => !/^[a-z ]+:/i.test(text)).map((line) => readDecimal(line, name));
  }
  if (/^JASC-PAL/i.test(lines[0]?.text)) return readJasc(body, name);
  return lines.map((line) => readHex(line, name));
}

function readJasc([version, count, ...rows]: Line[], name: string): number[] {
  if (!count) throw faultAt(name, (version?.number ?? 1) + 1, 'the file ends before its number of colours.');
  if (Number(count.text) !== rows.length) {
    throw faultAt(name, count.number, `the number of colours is ${quoted(count.text)}, but ${rows.length} follow.`);
  }
  return rows.map((line) => readDecimal(line, name));
}

/** Whatever follows the third number is an alpha, as Aseprite writes it, or the colour's name. */
function readDecimal({ text, number }: Line, name: string): number {
  const rgb = /^(\d+)\s+(\d+)\s+(\d+)(?:\s|$)/.exec(text)?.slice(1).map(Number);
  if (!rgb || Math.max(...rgb) > 255) {
    throw faultAt(name, number, `expected red, green and blue from 0 to 255, but found ${quoted(text)}.`);
  }
  return pack(rgb);
}

function readHex({ text, number }: Line, name: string): number {
  const digits = /^(?:#|0x)?([0-9a-f]{6})$/i.exec(text)?.[1];
  if (!digits) throw faultAt(name, number, `expected one colour such as 5a8f3c, but found ${quoted(text)}.`);
  return Number.parseInt(digits, 16);
}

/** Microsoft's palette: a 24-byte header that ends with the count, then red, green, blue and flags per entry. */
function readRiff(bytes: Uint8Array, name: string): number[] {
  const HEADER = 24;
  const count =
    bytes.length >= HEADER && hasSignature(bytes, 'PAL data', 8) && viewOf(bytes).getUint16(HEADER - 2, true);
  if (count === false || bytes.length < HEADER + 4 * count) {
    throw new InputError(`${name}: this RIFF file is not a palette, or is cut short.`);
  }
  return Array.from({ length: count }, (_, index) => pack(bytes, HEADER + 4 * index));
}

/** A row of equal swatches gives one colour a swatch; any other picture gives its colours in reading order. */
function readStrip(bytes: Uint8Array, name: string): number[] {
  const TRANSPARENT = -1;
  const { width, height, rgba } = decodeImage(bytes, name);
  const pixels = new Int32Array(width * height).map((_, at) => (rgba[4 * at + 3] ? pack(rgba, 4 * at) : TRANSPARENT));
  let swatchWidth = width;
  for (let x = 1; x < width; x++) if (pixels[x] !== pixels[x - 1]) swatchWidth = commonDivisor(swatchWidth, x);
  const isRow = pixels.every((colour, at) => colour === pixels[at % width]);
  const colours = isRow ? pixels.subarray(0, width).filter((_, x) => x % swatchWidth === 0) : new Set(pixels);
  return [...colours].filter((colour) => colour !== TRANSPARENT);
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));
