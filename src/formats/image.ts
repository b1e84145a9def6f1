import { type DecodedPng, decode } from 'fast-png';
import { InputError, requireAtMost } from '../core/input-error.ts';
import { joinBytes, latin1, viewOf } from './bytes.ts';
import { inflateAtMost } from './inflate.ts';
import { pngChunks, SIGNATURE } from './png-chunks.ts';

export const MAX_PICTURE_PIXELS = 4096 * 4096;
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];

export interface RgbaImage {
  width: number;
  height: number;
  /** Four bytes a pixel, top row first. */
  rgba: Uint8Array;
}

/** Reads a PNG of any colour type and depth. */
export const decodeImage = (bytes: Uint8Array, name: string): RgbaImage =>
  rgbaOf(openPng(bytes, name, MAX_PICTURE_PIXELS));

export function rgbaOf(png: PngPixels): RgbaImage {
  const rgba = new Uint8Array(4 * png.width * png.height);
  const pixel = new Float64Array(4);
  for (let at = 0; at < rgba.length; at += 4) {
    png.read(at / 4, pixel);
    for (let channel = 0; channel < 4; channel++) rgba[at + channel] = Math.round(255 * pixel[channel]);
  }
  return { width: png.width, height: png.height, rgba };
}

export interface PngPixels {
  width: number;
  height: number;
  /** An indexed PNG's own table: red, green, blue and perhaps alpha, as bytes. */
  table?: number[][];
  /** Writes a pixel's red, green, blue and alpha, from 0 to 1, at the file's full precision. */
  read(pixel: number, out: Float64Array): void;
}

export function openPng(bytes: Uint8Array, name: string, maxPixels: number): PngPixels {
  const png = decodeWithinLimits(bytes, name, maxPixels);
  const { width, height, channels, palette, transparency } = png;
  const samples = png.depth < 8 ? unpackBits(png) : png.data;
  if (palette && channels === 1) {
    if (samples.some((index) => index >= palette.length)) throw damaged(name, 'a pixel is outside its palette');
    const read = (pixel: number, out: Float64Array) => {
      for (let channel = 0; channel < 4; channel++) out[channel] = (palette[samples[pixel]][channel] ?? 255) / 255;
    };
    return { width, height, table: palette, read };
  }
  const white = (1 << png.depth) - 1;
  const step = channels < 3 ? 0 : 1;
  const read = (pixel: number, out: Float64Array) => {
    const first = pixel * channels;
    let keyedOut = true;
    for (let channel = 0; channel < 3; channel++) {
      const sample = samples[first + channel * step];
      out[channel] = sample / white;
      keyedOut &&= sample === transparency?.[channel * step];
    }
    out[3] = channels % 2 === 0 ? samples[first + channels - 1] / white : Number(!keyedOut);
  };
  return { width, height, read };
}

/** The decoder trusts the file, so it gets only the chunks that make pixels, once their sizes are known to be sane. */
function decodeWithinLimits(bytes: Uint8Array, name: string, maxPixels: number): DecodedPng {
  const chunks = pngChunks(bytes, name).filter(({ type }) => PIXEL_CHUNKS.includes(type));
  const header = chunks[0].data;
  if (chunks.findLastIndex(({ type }) => type === 'IHDR') !== 0 || header.length !== 13)
    throw damaged(name, 'bad header');
  const width = viewOf(header).getUint32(0);
  const height = viewOf(header).getUint32(4);
  if (width * height === 0) throw damaged(name, 'no pixels');
  requireAtMost(maxPixels, width * height, `pixels in ${name}`, 'Scale the image down.');
  const [depth, , , , interlaced] = header.subarray(8);
  if (interlaced && depth < 8) {
    throw new InputError(`${name}: an interlaced PNG of under 8 bits cannot be read. Save it without interlacing.`);
  }
  try {
    // At most four channels, and two filter bytes a row on average when interlaced.
    const maxBytes = (height + 8) * (width * Math.ceil(depth / 8) * 4 + 2);
    const stream = chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data);
    if (inflateAtMost(maxBytes, stream) > maxBytes) throw new Error('it holds more data than pixels');
    const essentials = joinBytes([latin1(SIGNATURE), ...chunks.map(({ whole }) => whole)]);
    return decode(essentials, { checkCrc: true });
  } catch (error) {
    throw damaged(name, (error as Error).message);
  }
}

function unpackBits({ width, height, depth, data }: DecodedPng): Uint8Array {
  const samples = new Uint8Array(width * height);
  const rowBytes = Math.ceil((width * depth) / 8);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      samples[y * width + x] = (data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    }
  }
  return samples;
}

const damaged = (name: string, cause: string) => new InputError(`${name}: the PNG is damaged (${cause}).`);
