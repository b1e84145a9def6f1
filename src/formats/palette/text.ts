// Palettes as text: GIMP's, JASC's, and lists of hexadecimal colours, Paint.NET's among them.

import { requireAtMost } from '../../core/input-error.ts';
import { isTransparent } from '../../models/palette/colour.ts';
import { decodeText } from '../decode-text.ts';
import { contentLines, extensionOf, faultAt, type Line, quoted } from '../text.ts';
import { entryOf } from './entry.ts';

const MAX_BYTES = 1_000_000;

export function readText(bytes: Uint8Array, name: string): string[] {
  requireAtMost(MAX_BYTES, bytes.length, `bytes in ${name}`, 'Is it really a palette?');
  // A "#" that may open a colour stays, so that a mistyped colour is an error rather than a comment.
  const lines = contentLines(decodeText(bytes, name), /(;|\/\/|#(?!\w)).*/);
  const body = lines.slice(1).filter(({ text }) => !text.startsWith('#'));
  if (/^GIMP\s+Palette/i.test(lines[0]?.text)) return readGimp(body, name);
  if (/^JASC-PAL/i.test(lines[0]?.text)) return readJasc(body, name);
  return lines.map((line) => readHex(line, name));
}

/** A fourth number is an alpha only under Aseprite's heading. Otherwise it begins the colour's name. */
function readGimp(lines: Line[], name: string): string[] {
  const hasAlpha = lines.some(({ text }) => /^Channels:\s*RGBA/i.test(text));
  return lines.filter(({ text }) => !/^[a-z ]+:/i.test(text)).map((line) => readDecimal(line, name, hasAlpha));
}

function readJasc([version, count, ...rows]: Line[], name: string): string[] {
  if (!count) throw faultAt(name, (version?.number ?? 1) + 1, 'the file ends before its number of colours.');
  if (Number(count.text) !== rows.length) {
    throw faultAt(name, count.number, `the number of colours is ${quoted(count.text)}, but ${rows.length} follow.`);
  }
  // Some programs pad every row with a fourth number of 0, which is then no alpha.
  const hasAlpha = !rows.every((line) => isTransparent(readDecimal(line, name, true)));
  return rows.map((line) => readDecimal(line, name, hasAlpha));
}

function readDecimal({ text, number }: Line, name: string, hasAlpha: boolean): string {
  const [red, green, blue, alpha] =
    /^(\d+)\s+(\d+)\s+(\d+)(?:\s+(\d+))?(?:\s|$)/.exec(text)?.slice(1).map(Number) ?? [];
  if (!(Math.max(red, green, blue) <= 255)) {
    throw faultAt(name, number, `expected red, green and blue from 0 to 255, but found ${quoted(text)}.`);
  }
  return entryOf([red, green, blue, hasAlpha ? alpha : 255]);
}

/** Of eight digits, the alpha comes last after a "#", as in CSS, and first in Paint.NET's files. A `.hex` does not say. */
function readHex({ text, number }: Line, name: string): string {
  const [, prefix, digits = ''] = /^(#|0x)?([0-9a-f]{6}|[0-9a-f]{8})$/i.exec(text) ?? [];
  const channels = digits.match(/../g)?.map((pair) => Number.parseInt(pair, 16)) ?? [];
  if (channels.length === 3 || (channels.length === 4 && prefix === '#')) return entryOf(channels);
  if (channels.length === 4 && extensionOf(name) !== 'hex') return entryOf([...channels.slice(1), channels[0]]);
  throw faultAt(name, number, `expected one colour such as 5a8f3c, but found ${quoted(text)}.`);
}
