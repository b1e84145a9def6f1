import { zlibSync } from 'fflate';
import type { Frame } from '../world/frame.ts';
import { type Bytes, bigEndian, hasSignature, joinBytes, latin1 } from './bytes.ts';
import { assemblePng, pngChunks } from './png-chunks.ts';

/** The keyword of the text chunk that holds the scene. */
const SCENE_KEYWORD = 'ramure';

const BITS = 8;
const INDEXED_COLOUR = 3;

/** Node's `deflateSync` is one, and is three times as fast as the portable default. */
type Deflate = (bytes: Uint8Array, options: { level: 3 }) => Uint8Array;

/**
 * An indexed PNG whose indices and palette are the frame's, with the scene that drew it inside.
 * fast-png's encoder is slow, and can make only entry 0 transparent.
 */
export function encodePng(
  { width, height, indices, palette, transparentIndex }: Frame,
  scene?: object,
  deflate: Deflate = zlibSync,
): Bytes {
  const header = Uint8Array.of(...bigEndian(width), ...bigEndian(height), BITS, INDEXED_COLOUR, 0, 0, 0);
  // Each row starts with a zero, for no filter: differences between indices mean nothing.
  const rows = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) rows.set(indices.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  return assemblePng({
    IHDR: header,
    PLTE: palette,
    tRNS: transparentIndex === undefined ? undefined : new Uint8Array(transparentIndex + 1).fill(255, 0, -1),
    tEXt: scene && sceneChunk(scene),
    IDAT: deflate(rows, { level: 3 }),
    IEND: new Uint8Array(0),
  });
}

/** A true-colour PNG from another encoder, with a scene put inside. */
export function withEmbeddedScene(png: Uint8Array, scene: object): Bytes {
  const chunks = pngChunks(png, 'The picture');
  const joined = (wanted: string) => joinBytes(chunks.filter(({ type }) => type === wanted).map(({ data }) => data));
  return assemblePng({ IHDR: joined('IHDR'), tEXt: sceneChunk(scene), IDAT: joined('IDAT'), IEND: joined('IEND') });
}

/** The JSON text of the scene that `encodePng` put in a picture, if there is one. */
export function embeddedScene(bytes: Uint8Array, name: string): Uint8Array | undefined {
  const chunk = pngChunks(bytes, name).find(
    ({ type, data }) => type === 'tEXt' && hasSignature(data, `${SCENE_KEYWORD}\0`),
  );
  return chunk?.data.subarray(SCENE_KEYWORD.length + 1);
}

const sceneChunk = (scene: object): Uint8Array => latin1(`${SCENE_KEYWORD}\0${asciiJson(scene)}`);

/** A text chunk holds Latin-1 only, so other characters travel as JSON escapes. */
const asciiJson = (value: object): string =>
  JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
