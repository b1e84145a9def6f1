// Far sprays as splats: see src/geometry/splats.ts. shaders/splat.vert and splat.frag are its twins.
import { withRoom } from '../../core/buffers.ts';
import { hypot } from '../../core/elementary.ts';
import {
  MASK_SIDE,
  MASK_SPAN,
  MASKS,
  SECOND_MASK_FROM,
  SPLAT_FINENESS,
  SPLAT_SIZES,
  SPLAT_TURNS,
  type Splats,
  THIRD_MASK_FROM,
  TONES,
} from '../../geometry/splats.ts';
import type { Target } from './g-buffer.ts';

/**
 * The pixels of one step are a record of `pixels`: how far they go from the middle, where each tone's end, and then
 * each one's place in the G-buffer, counted from the middle.
 */
const RADIUS = 0;
const TONE_ENDS = 1;
const FIRST_PIXEL = TONE_ENDS + TONES;

/** Draws the splats of one kind of spray. It works out the pixels of a step when it first needs them. */
export class SplatRasteriser {
  private static readonly known = new WeakMap<Splats, SplatRasteriser>();
  private readonly splats: Splats;
  private readonly starts = new Int32Array(MASKS * SPLAT_TURNS * SPLAT_SIZES * SPLAT_SIZES);
  private pixels = new Int32Array(1 << 14);
  private length = 1;
  /** Of the G-buffer that the places are in. */
  private readonly stride: number;
  /** Of the splat that was last placed. */
  private start = 0;
  private column = 0;
  private row = 0;
  private readonly depth = new Float32Array(1);

  private constructor(splats: Splats, stride: number) {
    this.stride = stride;
    this.splats = splats;
  }

  static of(splats: Splats, stride: number): SplatRasteriser {
    const known = SplatRasteriser.known.get(splats);
    const rasteriser = known?.stride === stride ? known : new SplatRasteriser(splats, stride);
    SplatRasteriser.known.set(splats, rasteriser);
    return rasteriser;
  }

  /** Finds the place and the step of the spray in a frame, or returns false if it is out of the picture. */
  place(frame: Float32Array, enlargement: number, projector: Float64Array): boolean {
    const alongX = frame[3];
    const alongY = frame[4];
    const alongZ = frame[5];
    const x = frame[0] - projector[0] + 0.5 * alongX;
    const y = frame[1] - projector[1] + 0.5 * alongY;
    const z = frame[2] - projector[2] + 0.5 * alongZ;
    const ahead = x * projector[9] + y * projector[10] + z * projector[11];
    const perspective = projector[15] === 1;
    if (perspective && ahead < projector[14]) return false;
    const shrink = perspective ? 1 / ahead : 1;
    const right = (x * projector[3] + y * projector[4] + z * projector[5]) * shrink;
    const below = (x * projector[6] + y * projector[7] + z * projector[8]) * shrink;
    const scale = enlargement * shrink;
    const size = scale * projector[16] * hypot(alongX, alongY, alongZ);
    if (Math.abs(right) > projector[12] + size || Math.abs(below) > projector[13] + size) return false;

    // What a metre along each of the world's axes moves the middle by, in the picture.
    const slantX = right * projector[15];
    const slantY = below * projector[15];
    const rightX = projector[3] - slantX * projector[9];
    const rightY = projector[4] - slantX * projector[10];
    const rightZ = projector[5] - slantX * projector[11];
    const downX = projector[6] - slantY * projector[9];
    const downY = projector[7] - slantY * projector[10];
    const downZ = projector[8] - slantY * projector[11];
    const tipX = scale * (alongX * rightX + alongY * rightY + alongZ * rightZ);
    const tipY = scale * (alongX * downX + alongY * downY + alongZ * downZ);
    const sideX = scale * (frame[6] * rightX + frame[7] * rightY + frame[8] * rightZ);
    const sideY = scale * (frame[6] * downX + frame[7] * downY + frame[8] * downZ);

    const squaredLength = tipX * tipX + tipY * tipY + 1e-9;
    const area = tipX * sideY - tipY * sideX;
    const edgeOn = this.splats.plumpness * size * size;
    const share = tipX / (Math.abs(tipX) + Math.abs(tipY) + 1e-9);
    const quarterTurns = 2 + (2 * +(tipY < 0) - 1) * (1 + share);
    const turn = (quarterTurns * (SPLAT_TURNS / 4) + 0.5) & (SPLAT_TURNS - 1);
    const mask = +(size >= SECOND_MASK_FROM) + +(size >= THIRD_MASK_FROM);
    const length = stepOf(squaredLength + edgeOn);
    const width = stepOf((area * area) / squaredLength + edgeOn);
    const step = ((mask * SPLAT_TURNS + turn) * SPLAT_SIZES + length) * SPLAT_SIZES + width;
    this.start = this.starts[step] ||= this.listPixels(mask, turn, length, width);
    this.column = Math.floor(right + projector[12]) | 0;
    this.row = Math.floor(below + projector[13]) | 0;
    this.depth[0] = perspective ? projector[14] * shrink : 0.5 - ahead * projector[14];
    return true;
  }

  /** Draws the splat that was last placed, with a surface for each tone. */
  draw(target: Target, tones: Int32Array): void {
    const { pixels, start, column, row, stride } = this;
    const { depths, surfaces } = target.gBuffer;
    const depth = this.depth[0];
    const radius = pixels[start + RADIUS];
    if (Math.min(column, row, target.width - 1 - column, target.height - 1 - row) < radius) {
      this.drawCut(target, tones);
      return;
    }
    const middle = (Math.imul(row, stride) + column) | 0;
    let at = (start + FIRST_PIXEL) | 0;
    for (let tone = 0; tone < TONES; tone++) {
      const surface = tones[tone];
      const end = pixels[start + TONE_ENDS + tone];
      if (target.isPainted) {
        for (; at < end; at = (at + 1) | 0) {
          const pixel = (middle + pixels[at]) | 0;
          depths[pixel] = depth;
          surfaces[pixel] = surface;
        }
      }
      for (; at < end; at = (at + 1) | 0) {
        const pixel = (middle + pixels[at]) | 0;
        if (depth <= depths[pixel]) continue;
        depths[pixel] = depth;
        surfaces[pixel] = surface;
      }
    }
  }

  /** The same at the picture's edge. */
  private drawCut({ width, height, isPainted, gBuffer: { depths, surfaces } }: Target, tones: Int32Array): void {
    const { pixels, start, column, row, stride } = this;
    const [depth] = this.depth;
    for (let tone = 0, at = start + FIRST_PIXEL; tone < TONES; tone++) {
      for (; at < pixels[start + TONE_ENDS + tone]; at++) {
        const down = Math.round(pixels[at] / stride);
        const x = column + pixels[at] - down * stride;
        const pixel = (row + down) * stride + x;
        if (x < 0 || x >= width || row + down < 0 || row + down >= height) continue;
        if (!isPainted && depth <= depths[pixel]) continue;
        depths[pixel] = depth;
        surfaces[pixel] = tones[tone];
      }
    }
  }

  /** Returns where the record begins. */
  private listPixels(mask: number, turn: number, lengthStep: number, widthStep: number): number {
    const { masks, reach } = this.splats;
    const quarterTurns = turn / (SPLAT_TURNS / 4);
    const diamondX = Math.abs(quarterTurns - 2) - 1;
    const diamondY = Math.sign(2 - quarterTurns) * (1 - Math.abs(diamondX));
    const cosine = diamondX / hypot(diamondX, diamondY);
    const sine = diamondY / hypot(diamondX, diamondY);
    const length = sizeOf(lengthStep);
    const width = sizeOf(widthStep);
    const along = reach[0] * length;
    const across = reach[1] * width;
    const radius = Math.floor(Math.max(hypot(along * cosine, across * sine), hypot(along * sine, across * cosine)));

    const start = this.length;
    const area = (2 * radius + 1) * (2 * radius + 1);
    this.pixels = withRoom(this.pixels, start + FIRST_PIXEL + TONES * area);
    const { pixels, stride } = this;
    // Each tone has room for every pixel at first, and the gaps are closed afterward.
    for (let tone = 0; tone < TONES; tone++) pixels[start + TONE_ENDS + tone] = start + FIRST_PIXEL + tone * area;
    const perLength = MASK_SIDE / (length * MASK_SPAN);
    const perWidth = MASK_SIDE / (width * MASK_SPAN);
    for (let y = -radius; y <= radius; y++) {
      for (let x = -radius; x <= radius; x++) {
        const u = (x * cosine + y * sine) * perLength + MASK_SIDE / 2;
        const v = (y * cosine - x * sine) * perWidth + MASK_SIDE / 2;
        if (!(u >= 0 && v >= 0 && u < MASK_SIDE && v < MASK_SIDE)) continue;
        const tone = masks[(mask * MASK_SIDE + (v | 0)) * MASK_SIDE + (u | 0)];
        if (tone > 0) pixels[pixels[start + TONE_ENDS + tone - 1]++] = y * stride + x;
      }
    }
    pixels[start + RADIUS] = radius;
    this.length += FIRST_PIXEL;
    for (let tone = 0; tone < TONES; tone++) {
      const first = start + FIRST_PIXEL + tone * area;
      const end = pixels[start + TONE_ENDS + tone];
      pixels.copyWithin(this.length, first, end);
      this.length += end - first;
      pixels[start + TONE_ENDS + tone] = this.length;
    }
    return start;
  }
}

const stepOf = (squaredSize: number): number =>
  Math.min(SPLAT_FINENESS * Math.sqrt(Math.sqrt(squaredSize)), SPLAT_SIZES - 1) | 0;

/** In pixels. */
const sizeOf = (step: number): number => ((step + 0.5) * (step + 0.5)) / (SPLAT_FINENESS * SPLAT_FINENESS);
