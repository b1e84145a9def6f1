import { encode } from 'fast-png';
import { fromHex, isTransparent } from '../../models/palette/colour.ts';
import type { Bytes } from '../bytes.ts';
import { encodeLines } from '../text.ts';

export type PaletteFormat = 'gpl' | 'hex' | 'pal' | 'png';

/**
 * Writes a GIMP palette, a hex list, a JASC palette or a one-pixel-high strip. With a transparent entry, all but the
 * hex list get an alpha channel, as Aseprite writes them. The hex list has that one entry as `#rrggbb00`.
 */
export function encodePalette(colours: string[], format: PaletteFormat): Bytes {
  const hasAlpha = colours.some(isTransparent);
  const entries = colours.map((colour) => [...fromHex(colour), ...(hasAlpha ? [isTransparent(colour) ? 0 : 255] : [])]);
  const hex = colours.map((colour) => colour.slice(1, 7));
  const decimal = entries.map((entry) => entry.join(' '));
  switch (format) {
    case 'gpl':
      return encodeLines([
        'GIMP Palette',
        hasAlpha ? 'Channels: RGBA' : 'Name: Ramure',
        '#',
        ...decimal.map((row, index) => `${row}\t${hex[index]}`),
      ]);
    case 'hex':
      return encodeLines(colours.map((colour, index) => (isTransparent(colour) ? colour : hex[index])));
    case 'pal':
      return encodeLines(['JASC-PAL', '0100', `${entries.length}`, ...decimal].map((line) => `${line}\r`));
    case 'png': {
      const data = Uint8Array.from(entries.flat());
      return encode({ width: entries.length, height: 1, data, channels: hasAlpha ? 4 : 3 }) as Bytes;
    }
  }
}
