// Binary palettes. Reading past the end of one throws a RangeError, which `decodePalette` reports.
import { convertLabToRgb, serializeHex } from 'culori/fn';
import { InputError } from '../../core/input-error.ts';
import { hasSignature, viewOf } from '../bytes.ts';
import { figure } from '../text.ts';
import { entryOf } from './entry.ts';

const rgbAt = (view: DataView, at: number): number[] => [0, 1, 2].map((channel) => view.getUint8(at + channel));

/** Microsoft's palette: a 24-byte header that ends with the count, then red, green, blue and flags per entry. */
export function readRiff(bytes: Uint8Array, name: string): string[] {
  const HEADER = 24;
  if (!hasSignature(bytes, 'PAL data', 8)) throw new InputError(`${name}: this RIFF file is not a palette.`);
  const view = viewOf(bytes);
  const length = view.getUint16(HEADER - 2, true);
  return Array.from({ length }, (_, index) => entryOf(rgbAt(view, HEADER + 4 * index)));
}

/** Photoshop's colour table: 256 colours, then perhaps the number in use and the index of the transparent one. */
export function readAct(bytes: Uint8Array, name: string): string[] {
  const TABLE = 768;
  if (bytes.length !== TABLE && bytes.length !== TABLE + 4)
    throw new InputError(`${name}: a colour table has 768 or 772 bytes, and this has ${figure(bytes.length)}.`);
  const view = viewOf(bytes);
  const [count, transparent] = bytes.length > TABLE ? [view.getUint16(TABLE), view.getUint16(TABLE + 2)] : [];
  const length = Math.min(count || 256, 256);
  return Array.from({ length }, (_, index) => entryOf([...rgbAt(view, 3 * index), index === transparent ? 0 : 255]));
}

/** Adobe's swatch exchange: big-endian blocks, in which a colour has a UTF-16 name, a model and its floats. */
export function readSwatchExchange(bytes: Uint8Array, name: string): string[] {
  const COLOUR = 1;
  const view = viewOf(bytes);
  const colours: string[] = [];
  for (let left = view.getUint32(8), block = 12; left > 0; left--, block += 6 + view.getUint32(block + 2)) {
    if (view.getUint16(block) !== COLOUR) continue;
    const model = block + 8 + 2 * view.getUint16(block + 6);
    const value = (index: number) => view.getFloat32(model + 4 + 4 * index);
    const first = value(0);
    if (hasSignature(bytes, 'RGB ', model))
      colours.push(serializeHex({ mode: 'rgb', r: first, g: value(1), b: value(2) }));
    else if (hasSignature(bytes, 'Gray', model))
      colours.push(serializeHex({ mode: 'rgb', r: first, g: first, b: first }));
    else if (hasSignature(bytes, 'LAB ', model))
      colours.push(serializeHex(convertLabToRgb({ l: 100 * first, a: value(1), b: value(2) })));
    else {
      const cause = `swatch ${colours.length + 1} is in CMYK or other inks, whose colour depends on the press`;
      throw new InputError(`${name}: ${cause}. Convert the swatches to RGB.`);
    }
  }
  return colours;
}

/** An Aseprite sprite or palette: the palette of its first frame, which is a run of little-endian chunks. */
export function readAseprite(bytes: Uint8Array): string[] {
  const [FRAME, FIRST_CHUNK] = [128, 144];
  const [OLD_PALETTE, LAYER, PALETTE] = [0x0004, 0x2004, 0x2019];
  const [INDEXED, BACKGROUND, HAS_NAME] = [8, 8, 1];
  const view = viewOf(bytes);
  const word = (at: number) => view.getUint16(at, true);
  const long = (at: number) => view.getUint32(at, true);
  const [entries, oldEntries]: number[][][] = [[], []];
  // An indexed sprite leaves one entry transparent, unless it has a background layer.
  let transparent = word(12) === INDEXED ? view.getUint8(28) : undefined;
  for (let chunk = FIRST_CHUNK; chunk < FRAME + long(FRAME); chunk += Math.max(long(chunk), 6)) {
    const [type, data] = [word(chunk + 4), chunk + 6];
    if (type === LAYER && word(data) & BACKGROUND) transparent = undefined;
    if (type === OLD_PALETTE && oldEntries.length === 0) {
      const count = view.getUint8(data + 3) || 256;
      for (let index = 0; index < count; index++) oldEntries.push(rgbAt(view, data + 4 + 3 * index));
    }
    if (type !== PALETTE || entries.length > 0) continue;
    for (let at = data + 20; entries.length < long(data); at += word(at) & HAS_NAME ? 8 + word(at + 6) : 6)
      entries.push([...rgbAt(view, at + 2), view.getUint8(at + 5)]);
  }
  return (entries.length > 0 ? entries : oldEntries).map(([red, green, blue, alpha], index) =>
    entryOf([red, green, blue, index === transparent ? 0 : alpha]),
  );
}
