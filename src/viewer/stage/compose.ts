// Puts a picture's shots on one canvas, pixel for pixel, as the view asks.
import type { Frame } from '../../world/frame.ts';
import { blank } from '../dom.ts';
import type { Picture, Shot } from '../drawing/picture.ts';
import { coloursOf, imageOf, rgba, wordsOf } from '../drawing/pixels.ts';
import type { Layout } from '../layout.ts';
import type { State } from '../state.ts';

const DIFFERING = rgba(255, 64, 160);
const HALO = rgba(116, 38, 80);
const HIGHLIGHT = rgba(255, 236, 96);
/** Laid over the rows that a Z-buffer has yet to reach, where the sky and the ground alone would look finished. */
const UNPAINTED = '#0e110fcc';
/** Up to this many differing pixels get a halo, without which a lone one is easily missed. */
const FEW = 400;
const HALO_RADIUS = 3;

export function compose(canvas: HTMLCanvasElement, picture: Picture, layout: Layout, state: State): void {
  const { view, wipe, blink, highlight } = state;
  const context = blank(canvas, layout.width, layout.height);
  const [first, second] = picture.shots;
  const { width, height } = first.bitmap;
  const put = ({ bitmap, frame, scanline }: Shot, x: number, y: number, from = 0) => {
    const shown = [from, 0, width - from, height] as const;
    if (highlight !== undefined && frame) context.putImageData(highlighted(frame, highlight), x, y, ...shown);
    else context.drawImage(bitmap, ...shown, x + from, y, width - from, height);
    if (scanline === undefined) return;
    context.fillStyle = UNPAINTED;
    context.fillRect(x + from, y + scanline, width - from, height - scanline);
  };

  if (second?.frame && first.frame && view === 'difference' && highlight === undefined) {
    context.putImageData(difference(first.frame, second.frame, (picture.agreement?.differing ?? 0) <= FEW), 0, 0);
    return;
  }
  put(second && view === 'blink' ? picture.shots[blink] : first, 0, 0);
  if (second && view === 'side-by-side') put(second, ...layout.second);
  if (second && view === 'wipe') {
    const from = Math.round(wipe * width);
    context.clearRect(from, 0, width, height);
    put(second, 0, 0, from);
  }
}

/** The frame's colours as dark greys, for a ground on which marks stand out. */
const dimmed = (frame: Frame): Int32Array =>
  coloursOf(frame).map((colour) => {
    const grey = 14 + ((colour & 255) + 2 * ((colour >> 8) & 255) + ((colour >> 16) & 255)) / 12;
    return rgba(grey, grey, grey);
  });

const highlighted = (frame: Frame, index: number): ImageData =>
  imageOf(frame, dimmed(frame).fill(HIGHLIGHT, index, index + 1));

function difference(first: Frame, second: Frame, hasHalos: boolean): ImageData {
  const { width, indices } = first;
  const others = second.indices;
  const image = imageOf(first, dimmed(first));
  const words = wordsOf(image);
  for (let pixel = 0; pixel < indices.length; pixel++) {
    if (indices[pixel] === others[pixel]) continue;
    if (hasHalos) surround(words, width, pixel);
    words[pixel] = DIFFERING;
  }
  return image;
}

function surround(words: Int32Array, width: number, centre: number): void {
  const column = centre % width;
  for (let y = -HALO_RADIUS; y <= HALO_RADIUS; y++) {
    for (let x = Math.max(-HALO_RADIUS, -column); x <= Math.min(HALO_RADIUS, width - 1 - column); x++) {
      const pixel = centre + y * width + x;
      if (Math.hypot(x, y) < HALO_RADIUS + 0.5 && words[pixel] !== DIFFERING) words[pixel] = HALO;
    }
  }
}
