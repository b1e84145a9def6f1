import type { View } from '../../world/camera.ts';
import { type Frame, frameOf } from '../../world/frame.ts';
import { Planner } from '../../world/plan.ts';
import type { ShadowMap } from '../../world/sun.ts';
import type { World } from '../../world/world.ts';
import { Pipeline } from './pipeline.ts';
import { finished } from './waiting.ts';

const CONTEXT: WebGLContextAttributes = { antialias: false, depth: false, preserveDrawingBuffer: true };

/** Draws the software renderer's pixels on the GPU, with its own shadow map, rasterising and quantising. */
export class WebGL2Renderer {
  /** Called when a lost context is back. Everything is rebuilt by the next `draw`. */
  onRestored?: () => void;
  private readonly gl: WebGL2RenderingContext;
  private readonly listening = new AbortController();
  private readonly planner = new Planner();
  private pipeline: Pipeline;
  /** In milliseconds. A frame takes about as long as the one before. */
  private lastWait = 0;

  /** Throws if the canvas cannot give a WebGL2 context. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas) {
    const gl = canvas.getContext('webgl2', CONTEXT) as WebGL2RenderingContext | null;
    if (!gl) throw new Error('WebGL2 is not available here.');
    this.gl = gl;
    this.pipeline = new Pipeline(gl);
    const restore = () => {
      this.pipeline = new Pipeline(gl);
      this.onRestored?.();
    };
    // Cancelling the event is what asks the browser to restore the context.
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault(), this.listening);
    canvas.addEventListener('webglcontextrestored', restore, this.listening);
  }

  get lost(): boolean {
    return this.gl.isContextLost();
  }

  /** Whether the canvas holds every pixel of what was presented. A browser may give it a smaller drawing buffer. */
  get isFullSize(): boolean {
    const { canvas, drawingBufferWidth, drawingBufferHeight } = this.gl;
    return drawingBufferWidth === canvas.width && drawingBufferHeight === canvas.height;
  }

  /** Compiles the shaders that a frame needs without blocking, so that `draw` need not wait for them. */
  async prepare(world: World, view: View): Promise<void> {
    if (!this.lost) await this.pipeline.prepare(world, view);
  }

  /** Draws a frame of palette indices, off screen, for `present` or `read`. Throws if the driver cannot. */
  draw(world: World, view: View): void {
    if (this.lost) return;
    this.pipeline.adopt(world, view);
    this.pipeline.execute(this.planner.planFrame(world, view));
  }

  /** Shows the last frame on the canvas, which takes its size; if `unquantised`, in the colours that were wanted. */
  present({ unquantised = false } = {}): void {
    const { frame, shading } = this.pipeline;
    if (this.lost || !shading) return;
    const { canvas } = this.gl;
    if (canvas.width !== frame.width) canvas.width = frame.width;
    if (canvas.height !== frame.height) canvas.height = frame.height;
    this.pipeline.display(shading, unquantised);
  }

  /** Blocks until all that was asked for is drawn. Browsers let `gl.finish` return early, but not a read. */
  finish(): void {
    const { gl } = this;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  /** The same without blocking. */
  async finished(): Promise<void> {
    this.lastWait = await finished(this.gl, this.lastWait);
  }

  /** The last frame. `tones` receives each pixel's `(ramp * FOG_STEPS + fog) * LEVELS + level`. */
  read(tones?: Uint16Array): Frame {
    const { frame, shading } = this.pipeline;
    if (this.lost || !shading)
      throw new Error(this.lost ? 'The WebGL2 context is lost.' : 'Nothing has been drawn yet.');
    const { width, height } = frame;
    const bytes = frame.readBytes();
    const indices = new Uint8Array(width * height);
    for (let pixel = 0; pixel < indices.length; pixel++) indices[pixel] = bytes[4 * pixel];
    for (let pixel = 0; tones && pixel < indices.length; pixel++)
      tones[pixel] = bytes[4 * pixel + 1] | (bytes[4 * pixel + 2] << 8);
    return frameOf(width, height, indices, shading);
  }

  /** Stays the same for as long as the shadow map does. */
  get shadowId(): string | undefined {
    return this.pipeline.shadowIds[0];
  }

  /** The shadow map of the last frame, read back from the GPU. */
  shadowMap(): ShadowMap | undefined {
    return this.lost || !this.shadowId ? undefined : this.pipeline.readShadowMap();
  }

  dispose(): void {
    this.listening.abort();
    this.pipeline.dispose();
  }
}
