import { convertOklabToRgb, convertRgbToOklab } from 'culori/fn';
import { clamp, mix } from '../../core/elementary.ts';

/** Red, green and blue, 0 to 255. */
export type Rgb = [red: number, green: number, blue: number];

/** A colour in OKLab, where distance follows what the eye sees. Lightness runs from 0 to 1; 0.02 is just noticeable. */
export interface Lab {
  l: number;
  a: number;
  b: number;
}

/** Engines differ in the last bits of the powers and cube roots that culori takes, so its results are rounded. */
const settle = (x: number): number => Math.round(x * 4096) / 4096;

export function toLab(red: number, green: number, blue: number): Lab {
  const { l, a, b } = convertRgbToOklab({ r: red / 255, g: green / 255, b: blue / 255 });
  return { l: settle(l), a: settle(a), b: settle(b) };
}

/** An entry of a palette of red, green and blue bytes. */
export const labAt = (palette: ArrayLike<number>, index: number): Lab =>
  toLab(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]);

export function toHex(colour: Lab): string {
  const { r, g, b } = convertOklabToRgb(colour);
  return hexOfBytes([r, g, b].map((channel) => Math.round(255 * clamp(channel, 0, 1))));
}

/** Red, green and blue bytes as `#rrggbb`. */
export const hexOfBytes = (channels: Iterable<number>): string =>
  `#${Array.from(channels, (channel) => channel.toString(16).padStart(2, '0')).join('')}`;

/** A palette's transparent entry is written `#rrggbb00`. */
export const isTransparent = (hex: string): boolean => hex.length > 7;

export function fromHex(hex: string): Rgb {
  const bits = Number.parseInt(hex.slice(1, 7), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/** How much more a wrong hue counts than a wrong lightness, which dithering along a ramp can mend. */
export const TINT_WEIGHT = 3;

export function squaredDistance(p: Lab, q: Lab): number {
  const l = p.l - q.l;
  const a = p.a - q.a;
  const b = p.b - q.b;
  return l * l + TINT_WEIGHT * (a * a + b * b);
}

export const chroma = ({ a, b }: Lab): number => Math.sqrt(a * a + b * b);

/** The squared distance across hues alone, leaving lightness and chroma aside. Zero when either colour is grey. */
export const squaredHueGap = (p: Lab, q: Lab): number => 2 * (chroma(p) * chroma(q) - p.a * q.a - p.b * q.b);

/** The colour a `share` of the way along a list of evenly spread stops. */
export function colourAlong(stops: string[], share: number): string {
  const place = share * (stops.length - 1);
  const above = fromHex(stops[Math.ceil(place)]);
  return hexOfBytes(
    fromHex(stops[Math.floor(place)]).map((channel, i) => Math.round(mix(channel, above[i], place % 1))),
  );
}

/** The nearest channel value that the card can show, widened back to 8 bits. */
export function sixBits(channel: number): number {
  const narrow = Math.round((clamp(channel, 0, 255) * 63) / 255);
  return (narrow << 2) | (narrow >> 4);
}

/** The place of the nearest of some colours. A good `guess` makes the search quicker. */
export function nearest(colour: Lab, entries: Lab[], guess = 0): number {
  let best = guess;
  let least = squaredDistance(colour, entries[guess]);
  for (let entry = 0; entry < entries.length; entry++) {
    const lighter = entries[entry].l - colour.l;
    if (lighter * lighter >= least) continue;
    const distance = squaredDistance(colour, entries[entry]);
    if (distance < least) {
      least = distance;
      best = entry;
    }
  }
  return best;
}
