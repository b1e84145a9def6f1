// Heightmaps as grey PNGs. Those that Ramure writes carry their scale in a text chunk.
import { encode } from 'fast-png';
import * as z from 'zod/mini';
import { InputError } from '../../core/input-error.ts';
import type { Elevation, HeightmapScale } from '../../models/relief/elevation.ts';
import type { Heightmap } from '../../models/relief/heightmap.ts';
import { type Bytes, viewOf } from '../bytes.ts';
import { openPng } from '../image.ts';
import { parseJsonFile } from '../json.ts';
import { pngChunks, textIn, withJson } from '../png-chunks.ts';
import { WHOLE_CELLS } from './grid.ts';

const KEYWORD = 'ramure-heightmap';
/** Paint programs and colour profiles leave greys a step or two from neutral. */
const MAX_TINT = 4 / 255;

const length = z.number().check(z.positive());
const scaleSchema = z.object({
  width: length,
  depth: length,
  lowest: z.number(),
  highest: z.number(),
  datum: z.number(),
  surround: z.enum(['sea', 'plain']),
  isSurveyed: z.optional(z.boolean()),
  latitude: z.optional(z.number()),
  isExtraterrestrial: z.optional(z.boolean()),
});

/** A 16-bit greyscale PNG, or the bare samples in little-endian order. */
export function encodeHeightmap({ side, samples }: Heightmap, scale: HeightmapScale, format: 'png' | 'r16'): Bytes {
  if (format === 'png')
    return withJson(encode({ width: side, height: side, data: samples, depth: 16, channels: 1 }), KEYWORD, scale);
  const bytes = new Uint8Array(samples.byteLength);
  const view = viewOf(bytes);
  for (let at = 0; at < samples.length; at++) view.setUint16(2 * at, samples[at], true);
  return bytes;
}

/** Black is low and white is high. Fully transparent pixels hold no data. */
export function decodeHeightmap(bytes: Uint8Array, name: string): Elevation {
  const { width, height, read } = openPng(bytes, name, WHOLE_CELLS);
  const altitudes = new Float32Array(width * height);
  const rgba = new Float64Array(4);
  for (let cell = 0; cell < altitudes.length; cell++) {
    read(cell, rgba);
    if (rgba[3] > 0 && Math.max(Math.abs(rgba[0] - rgba[1]), Math.abs(rgba[2] - rgba[1])) > MAX_TINT) {
      const place = `(${cell % width}, ${Math.floor(cell / width)})`;
      throw new InputError(`${name}: a heightmap must be grey, but pixel ${place} is coloured.`);
    }
    altitudes[cell] = rgba[3] > 0 ? rgba[1] : Number.NaN;
  }
  const text = textIn(pngChunks(bytes, name), KEYWORD);
  if (!text) return { width, height, altitudes };
  const { data: scale } = scaleSchema.safeParse(parseJsonFile(text, name).value);
  if (!scale) throw new InputError(`${name}: the scale that is stored in this heightmap is damaged.`);
  return { width, height, altitudes, scale, latitude: scale.latitude, isExtraterrestrial: scale.isExtraterrestrial };
}
