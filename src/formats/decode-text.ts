// This stands apart from text.ts, so that the viewer does not load the decoder before its first picture.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../core/input-error.ts';

/** UTF-8, or UTF-16 with a byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = legacyHookDecode(bytes);
  if (text.includes('\0')) throw new InputError(`${name}: this is not UTF-8 text. If it is text, save it as UTF-8.`);
  return text.replace(/\r\n?/g, '\n');
}
