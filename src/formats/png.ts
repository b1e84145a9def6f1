import { zlibSync } from 'fflate';
import type { Frame } from '../world/frame.ts';
import { type Bytes, bigEndian } from './bytes.ts';
import { withPublicNames } from './file-names.ts';
import { assemblePng, chunksIfAny, pngChunks, textIn, withJson } from './png-chunks.ts';

/** The keyword of the text chunk that holds the scene. */
const SCENE_KEYWORD = 'ramure';

/** And of the one that holds the colour cycles. */
const CYCLES_KEYWORD = 'ramure-cycles';

const BITS = 8;
const INDEXED_COLOUR = 3;

/** Node's `deflateSync` is one, and is three times as fast as the portable default. */
type Deflate = (bytes: Uint8Array, options: { level: 3 }) => Uint8Array;

/**
 * An indexed PNG whose indices and palette are the frame's, with the scene that drew it inside.
 * fast-png's encoder is slow, and can make only entry 0 transparent.
 */
export function encodePng(
  { width, height, indices, palette, transparentIndex, cycles }: Frame,
  scene?: object,
  deflate: Deflate = zlibSync,
): Bytes {
  const header = Uint8Array.of(...bigEndian(width), ...bigEndian(height), BITS, INDEXED_COLOUR, 0, 0, 0);
  // Each row starts with a zero, for no filter: differences between indices mean nothing.
  const rows = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) rows.set(indices.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  const png = assemblePng({
    IHDR: header,
    PLTE: palette,
    tRNS: transparentIndex === undefined ? undefined : new Uint8Array(transparentIndex + 1).fill(255, 0, -1),
    IDAT: deflate(rows, { level: 3 }),
    IEND: new Uint8Array(0),
  });
  const cycling = cycles ? withJson(png, CYCLES_KEYWORD, cycles) : png;
  return scene ? withEmbeddedScene(cycling, scene) : (cycling as Bytes);
}

/** A PNG from any encoder, with a scene inside. Files outside the scene's folder keep only their bare names. */
export const withEmbeddedScene = (png: Uint8Array, scene: object): Bytes =>
  withJson(png, SCENE_KEYWORD, withPublicNames(scene));

/** Marks a picture as one that goes beside another file, and that may be replaced along with it. */
export const asCompanion = (png: Uint8Array): Bytes => withJson(png, 'ramure-companion', { app: 'ramure' });

/** The JSON text of the scene that `encodePng` put in a picture, if there is one. */
export const embeddedScene = (bytes: Uint8Array, name: string): Uint8Array | undefined =>
  textIn(pngChunks(bytes, name), SCENE_KEYWORD);

/** Whether these bytes, which may be anything, are a picture with a scene inside. */
export const holdsScene = (bytes: Uint8Array): boolean => textIn(chunksIfAny(bytes), SCENE_KEYWORD) !== undefined;
