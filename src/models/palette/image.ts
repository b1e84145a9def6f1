import { mix } from '../../core/elementary.ts';
import { InputError } from '../../core/input-error.ts';
import { cluster, type Weighted } from './cluster.ts';
import { type Lab, toHex, toLab } from './colour.ts';
import type { Ramp } from './shading.ts';

/** In place of a ramp, on the pixels that are background. */
export const KEYED_OUT = 255;

const MOST_RAMPS = 4;
const STOPS = 8;
/** The mean squared spread of hue, over the whole picture, that one ramp may hide. */
const TOLERANCE = 1e-4;

export interface RampedImage {
  ramps: Ramp[];
  /** Per pixel: its place in `ramps`, or KEYED_OUT. */
  ramp: Uint8Array;
  /** Per pixel: how far up its ramp it lies, from 0 to 255. */
  light: Uint8Array;
}

/** One of the picture's colours. Its own coordinates leave lightness out, so that clusters gather hues. */
interface Tint extends Weighted {
  colour: Lab;
  ramp: number;
  light: number;
}

/**
 * Explains someone's picture of a tree as a few ramps, so that haze, shadow and the palette apply to it as to anything
 * else. Its background is what is transparent or, in an opaque picture, the colour of the top-left corner (§8.3).
 */
export function rampsOfImage({ rgba }: { rgba: Uint8Array }, name: string): RampedImage {
  const isBackground = backgroundTest(rgba);
  const pixels = rgba.length / 4;
  const tints = new Map<number, Tint>();
  const keyOf = (at: number) => ((rgba[at] >> 2) << 12) | ((rgba[at + 1] >> 2) << 6) | (rgba[at + 2] >> 2);
  for (let at = 0; at < rgba.length; at += 4) {
    if (isBackground(at)) continue;
    const tint = tints.get(keyOf(at)) ?? tintOf(toLab(rgba[at], rgba[at + 1], rgba[at + 2]));
    tint.weight++;
    tints.set(keyOf(at), tint);
  }
  if (tints.size === 0) throw new InputError(`${name} shows nothing but its background.`);

  const hues = cluster([...tints.values()], MOST_RAMPS, TOLERANCE * pixels);
  const ramps = hues.map(({ members }, i) => ({ name: `${name}-${i}`, colours: stopsThrough(members, i) }));
  const ramp = new Uint8Array(pixels).fill(KEYED_OUT);
  const light = new Uint8Array(pixels);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const tint = isBackground(4 * pixel) ? undefined : tints.get(keyOf(4 * pixel));
    if (!tint) continue;
    ramp[pixel] = tint.ramp;
    light[pixel] = tint.light;
  }
  return { ramps, ramp, light };
}

/** Whether the tree can be cut out: the picture has transparency, or its top and left edges are mostly of one colour. */
export function hasPlainBackground({ width, rgba }: { width: number; rgba: Uint8Array }): boolean {
  const isBackground = backgroundTest(rgba);
  const edge = (pixel: (i: number) => number, length: number) => Array.from({ length }, (_, i) => 4 * pixel(i));
  const rim = [...edge((x) => x, width), ...edge((y) => y * width, rgba.length / 4 / width)];
  return 2 * rim.filter(isBackground).length > rim.length || rgba.some((alpha, at) => at % 4 === 3 && alpha < 128);
}

function backgroundTest(rgba: Uint8Array): (at: number) => boolean {
  const isClear = (at: number) => rgba[at + 3] < 128;
  for (let at = 0; at < rgba.length; at += 4) if (isClear(at)) return isClear;
  return (at) => rgba[at] === rgba[0] && rgba[at + 1] === rgba[1] && rgba[at + 2] === rgba[2];
}

function tintOf(colour: Lab): Tint {
  // A surface loses chroma with its light: dividing by that brings its shades together.
  const light = colour.l + 0.3;
  return { l: 0, a: colour.a / light, b: colour.b / light, weight: 0, colour, ramp: 0, light: 0 };
}

/** Stops evenly spread over the lightness of these tints. Notes each tint's place on them. */
function stopsThrough(tints: Tint[], ramp: number): string[] {
  const darkest = tints.reduce((least, { colour }) => Math.min(least, colour.l), 1);
  const lightest = tints.reduce((most, { colour }) => Math.max(most, colour.l), 0);
  for (const tint of tints) {
    tint.ramp = ramp;
    tint.light = Math.round((255 * (tint.colour.l - darkest)) / Math.max(lightest - darkest, 1e-6));
  }
  return Array.from({ length: STOPS }, (_, stop) => {
    const l = mix(darkest, lightest, stop / (STOPS - 1));
    let [total, a, b] = [0, 0, 0];
    for (const { colour, weight } of tints) {
      const gap = (colour.l - l) * (colour.l - l) + 1e-3;
      const pull = weight / (gap * gap);
      total += pull;
      a += pull * colour.a;
      b += pull * colour.b;
    }
    return toHex({ l, a: a / total, b: b / total });
  });
}
