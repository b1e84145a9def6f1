import { InputError, requireAtMost } from '../../core/input-error.ts';
import { isTransparent } from '../../models/palette/colour.ts';
import { hasSignature } from '../bytes.ts';
import { isPng } from '../png-chunks.ts';
import { extensionOf } from '../text.ts';
import { readAct, readAseprite, readRiff, readSwatchExchange } from './binary.ts';
import { readPicture } from './picture.ts';
import { readText } from './text.ts';

const MAX_COLOURS = 256;

/** A palette file's entries in its own order, repeats included: `#rrggbb`, or `#rrggbb00` for a transparent one. */
export function decodePalette(bytes: Uint8Array, name: string): string[] {
  let colours: string[];
  try {
    colours = readerOf(bytes, name)(bytes, name);
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${name}: the palette is cut short.`) : error;
  }
  requireAtMost(MAX_COLOURS, colours.length, `colours in ${name}`, 'Use a smaller palette.');
  const opaque = colours.filter((colour) => !isTransparent(colour)).length;
  if (opaque < 2) throw new InputError(`${name}: a palette needs 2 colours or more, and this has ${opaque}.`);
  return colours;
}

/** The content decides, except for `.act`, which has no signature. */
function readerOf(bytes: Uint8Array, name: string): (bytes: Uint8Array, name: string) => string[] {
  if (extensionOf(name) === 'act') return readAct;
  if (isPng(bytes)) return readPicture;
  if (hasSignature(bytes, 'RIFF')) return readRiff;
  if (hasSignature(bytes, 'ASEF')) return readSwatchExchange;
  if (hasSignature(bytes, '\xe0\xa5', 4)) return readAseprite;
  return readText;
}
