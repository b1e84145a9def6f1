import { WebGL2Renderer } from '../../render/webgl2/renderer.ts';
import type { View } from '../../world/camera.ts';
import type { Frame } from '../../world/frame.ts';
import type { World } from '../../world/world.ts';
import { visibilityOf } from '../../world/world.ts';
import { oneAtATime } from '../latest.ts';
import type { Order, Shot } from './picture.ts';
import { imageOf, shadowImageOf } from './pixels.ts';

/** The WebGL2 renderer, on a canvas that the stage copies from. No frame is begun before the last has finished. */
export class WebGL2Side {
  readonly renderer: WebGL2Renderer;
  private readonly canvas: HTMLCanvasElement;
  private readonly inTurn = oneAtATime();
  private shadows?: { id?: string; image?: ImageData };

  /** Throws where there is no WebGL2. */
  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.renderer = new WebGL2Renderer(canvas);
  }

  shoot(world: World, view: View, { unquantised, needsFrame, isInspected }: Order): Promise<Shot> {
    return this.inTurn(async () => {
      const { renderer } = this;
      await renderer.prepare(world, view);
      const start = performance.now();
      renderer.draw(world, view);
      renderer.present({ unquantised });
      await renderer.finished();
      if (renderer.lost) throw new Error('The WebGL2 context is lost.');
      const milliseconds = performance.now() - start;
      const tones = isInspected ? new Uint16Array(view.width * view.height) : undefined;
      const frame = needsFrame ? renderer.read(tones) : undefined;
      const shadows = isInspected ? this.shadowImage() : undefined;
      const visibility = visibilityOf(world, view);
      const bitmap = await this.bitmapOf(view, unquantised);
      return {
        renderer: 'webgl2',
        visibility,
        milliseconds,
        bitmap,
        isUnquantised: unquantised,
        frame,
        tones,
        shadows,
      };
    });
  }

  /** Nothing is shown. */
  drawFrame(world: World, view: View): Promise<Frame> {
    return this.inTurn(async () => {
      await this.renderer.prepare(world, view);
      this.renderer.draw(world, view);
      await this.renderer.finished();
      return this.renderer.read();
    });
  }

  /** Where the browser has given the canvas fewer pixels than the frame has, the frame itself is read back. */
  private bitmapOf({ width, height }: View, unquantised: boolean): Promise<ImageBitmap> {
    if (this.renderer.isFullSize) return createImageBitmap(this.canvas);
    const source = unquantised ? this.canvas : imageOf(this.renderer.read());
    return createImageBitmap(source, { resizeWidth: width, resizeHeight: height });
  }

  /** Reading the map back is slow, so it is done only when the map has changed. */
  private shadowImage(): ImageData | undefined {
    const id = this.renderer.shadowId;
    if (!this.shadows || this.shadows.id !== id) this.shadows = { id, image: shadowImageOf(this.renderer.shadowMap()) };
    return this.shadows.image;
  }
}
