import * as z from 'zod/mini';
import { WorldBuilder } from '../../build/build.ts';
import { InputError, requireAtMost } from '../../core/input-error.ts';
import type { Bytes } from '../../formats/bytes.ts';
import { type Change, encodeGifPicture, type GifPicture, joinGif } from '../../formats/gif.ts';
import { SoftwareRenderer } from '../../render/software/renderer.ts';
import type { Assets } from '../../scene/assets.ts';
import { parseOrExplain } from '../../scene/faults.ts';
import type { Scene } from '../../scene/schema.ts';
import { viewOf } from '../../scene/view.ts';
import type { Framing, Keyframe } from '../../world/camera.ts';
import { CYCLE_SECONDS, withIndicesAt, withPaletteAt } from '../../world/cycling.ts';
import type { Frame } from '../../world/frame.ts';
import { cameraAlong, durationOf } from '../../world/path.ts';
import { driftedOn, isCycle, MOTIONS, type Motion, motionsOf, moved, SECONDS } from './motion.ts';
import { inYearPalette } from './year-palette.ts';

export interface AnimationOptions {
  assets?: Assets;
  /** A turntable by default. */
  motion?: Motion;
  /** By default, enough for the motion's natural pace. */
  frames?: number;
  /** 25 by default. */
  fps?: number;
  /** `depth` by default, whatever the scene says: the painter's inversions flicker in a film (§7.5). */
  visibility?: Scene['visibility'];
}

const MAX_FRAMES = 100_000;
const MAX_GIF_PIXELS = 2_000_000_000;
const MAX_GIF_FPS = 50;

const optionsSchema = z.strictObject({
  motion: z._default(z.enum(MOTIONS), 'turntable'),
  frames: z.optional(z.int().check(z.gte(1), z.lte(MAX_FRAMES))),
  fps: z._default(z.number().check(z.gte(0.1), z.lte(120)), 25),
  visibility: z._default(z.enum(['depth', 'painter']), 'depth'),
});

/**
 * A film whose frames can be drawn in any order, on any thread, to the same pixels. They share one palette, except in the
 * two motions that work by changing it: `day` and `cycle`.
 */
export class Animation {
  readonly length: number;
  readonly fps: number;
  readonly motion: Motion;
  private readonly scene: Scene;
  private readonly assets?: Assets;
  private framing?: Framing;
  /** The one picture of the `cycle` motion. */
  private still?: Frame;
  private readonly builder = new WorldBuilder();
  private readonly renderer = new SoftwareRenderer();

  constructor(scene: Scene, { assets, ...options }: AnimationOptions = {}) {
    const { motion, frames, fps, visibility } = parseOrExplain(optionsSchema, options, { name: 'The animation' });
    const possible = motionsOf(scene);
    if (!possible.includes(motion))
      throw new InputError(`This scene has no "${motion}". It has: ${possible.join(', ')}.`);
    const isYear = motion === 'seasons' && (scene.subject === 'landscape' || scene.season !== undefined);
    this.scene = { ...(isYear ? inYearPalette(scene, assets) : scene), visibility };
    this.motion = motion;
    this.assets = assets;
    this.fps = fps;
    const seconds = isCycle(motion) ? SECONDS[motion] : durationOf(this.course().keyframes);
    this.length = frames ?? Math.max(Math.round(seconds * fps), 1);
    requireAtMost(MAX_FRAMES, this.length, 'frames', 'Use a shorter path, or fewer frames a second.');
  }

  draw(index: number): Frame {
    const { motion, length, fps } = this;
    const scene = this.shownAt(index);
    const frame = this.still ?? this.renderer.draw(this.builder.build(scene, { assets: this.assets }), viewOf(scene));
    // A film holds a whole number of colour cycles, so that its loop has no jump.
    const seconds = (Math.max(Math.round(length / fps / CYCLE_SECONDS), 1) * CYCLE_SECONDS * index) / length;
    if (motion !== 'cycle') return withIndicesAt(frame, seconds);
    this.still = frame;
    return withPaletteAt({ ...frame, indices: frame.indices.slice() }, seconds);
  }

  /** The scene that a frame shows. In a loop, the frame after the last would be the first again. */
  sceneAt(index: number): Scene {
    return structuredClone(this.shownAt(index));
  }

  private shownAt(index: number): Scene {
    const { scene, motion, length } = this;
    if (isCycle(motion)) return moved(scene, motion, index / length, this.assets);
    const { keyframes, framing } = this.course();
    const steps = isClosed(keyframes) ? length : Math.max(length - 1, 1);
    const under = isClosed(keyframes) ? scene : driftedOn(scene, keyframes, index / steps);
    return { ...under, camera: cameraAlong(keyframes, index / steps, framing, viewOf(scene)) };
  }

  private course() {
    this.framing ??= this.builder.build(this.scene, { assets: this.assets }).framing;
    return {
      framing: this.framing,
      keyframes: (this.motion === 'path' ? this.scene.path : this.framing.flyover) ?? [],
    };
  }
}

function isClosed(path: Keyframe[]): boolean {
  const [first, last] = [path[0], path[path.length - 1]].map(({ eye, target }) => [eye, target].join());
  return first === last;
}

/** A looping GIF, drawn on this thread. */
export function drawGif(animation: Animation, onProgress?: (done: number, total: number) => void): Bytes {
  const { length, fps } = animation;
  requireGifFits(animation.sceneAt(0), length, fps);
  return joinGif(
    Array.from({ length }, (_, index) => {
      const picture = gifPictureOf(animation, index, index === 0);
      onProgress?.(index + 1, length);
      return picture;
    }),
  );
}

/** `isFirst` says that the file begins with it, which may be part of the way through the film. */
export function gifPictureOf(animation: Animation, index: number, isFirst: boolean): GifPicture {
  const change = ({ day: 'palette', cycle: 'cycles' } as Partial<Record<Motion, Change>>)[animation.motion];
  return encodeGifPicture(animation.draw(index), index, animation.fps, isFirst ? undefined : change);
}

export function requireGifFits({ display }: Scene, frames: number, fps: number): void {
  requireAtMost(MAX_GIF_PIXELS, display.width * display.height * frames, 'pixels in one GIF', 'Write numbered PNGs.');
  requireAtMost(MAX_GIF_FPS, fps, 'frames a second for a GIF', 'Browsers would slow it down.');
}
