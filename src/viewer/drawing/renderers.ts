import type { View } from '../../world/camera.ts';
import type { Frame } from '../../world/frame.ts';
import type { World } from '../../world/world.ts';
import { byId, h } from '../dom.ts';
import type { Side } from '../settings.ts';
import { messageOf, type ViewerStore } from '../state.ts';
import type { CopyCache } from './copies.ts';
import type { Order, Shot } from './picture.ts';
import { SoftwareSide } from './software.ts';
import type { WebGL2Side } from './webgl2.ts';

/** Making a context blocks until the GPU is free, and a page that has just opened keeps it busy. */
const SETTLING_FRAMES = 30;

/** A compiler's log may run to pages. */
const LONGEST_CAUSE = 240;

const TROUBLES = {
  missing: 'This browser has no WebGL2, so everything is drawn in software.',
  failed: 'WebGL2 has failed, so software draws in its place.',
  lost: 'The WebGL2 context was lost. Software draws until it is back.',
};

/** Both renderers, each loaded when it is first wanted. The store is told whenever WebGL2 cannot be used. */
export class Renderers {
  private readonly store: ViewerStore;
  private readonly copies: CopyCache;
  private readonly canvas = byId<HTMLCanvasElement>('webgl2');
  private softwareSide?: SoftwareSide;
  private webgl2Side?: Promise<WebGL2Side>;

  constructor(store: ViewerStore, copies: CopyCache) {
    this.store = store;
    this.copies = copies;
    this.canvas.addEventListener('webglcontextlost', () => this.giveUp('lost'));
  }

  software(): SoftwareSide {
    this.softwareSide ??= new SoftwareSide(this.copies);
    return this.softwareSide;
  }

  private webgl2(): Promise<WebGL2Side> {
    this.webgl2Side ??= this.startWebGL2();
    return this.webgl2Side;
  }

  /** Starts loading a renderer ahead of its first frame, which is the one to report a failure. */
  prepare(renderer: Side['renderer']): void {
    if (renderer === 'software') this.software();
    else this.webgl2().catch(() => {});
  }

  /** Finds out whether there is WebGL2, without loading its renderer. */
  async probe(): Promise<void> {
    for (let frame = 0; frame < SETTLING_FRAMES; frame++) await new Promise(requestAnimationFrame);
    if (!this.webgl2Side && !hasWebGL2()) this.giveUp('missing');
  }

  shoot(renderer: Side['renderer'], world: World, view: View, order: Order): Promise<Shot> {
    return this.using(renderer, (side) => side.shoot(world, view, order));
  }

  drawFrame(renderer: Side['renderer'], world: World, view: View): Promise<Frame> {
    return this.using(renderer, (side) => side.drawFrame(world, view));
  }

  private async using<Result>(
    renderer: Side['renderer'],
    job: (side: SoftwareSide | WebGL2Side) => Promise<Result>,
  ): Promise<Result> {
    if (renderer === 'software') return job(this.software());
    let side: WebGL2Side | undefined;
    try {
      side = await this.webgl2();
      return await job(side);
    } catch (error) {
      if (side?.renderer.lost) this.giveUp('lost');
      else this.discard(side, error);
      throw error;
    }
  }

  private async startWebGL2(): Promise<WebGL2Side> {
    const { WebGL2Side } = await import('./webgl2.ts');
    const side = new WebGL2Side(this.canvas);
    side.renderer.onRestored = () => this.store.set({ webgl2: 'usable', notice: { text: 'WebGL2 is back.' } });
    return side;
  }

  /** A renderer remembers the programs that it could not compile, so another try starts with a new one. */
  private discard(side: WebGL2Side | undefined, error: unknown): void {
    side?.renderer.dispose();
    this.webgl2Side = undefined;
    if (side || hasWebGL2()) this.giveUp('failed', messageOf(error));
    else this.giveUp('missing');
  }

  /** A fault that the user has yet to read matters more. */
  private giveUp(webgl2: keyof typeof TROUBLES, cause = ''): void {
    const { notice } = this.store.state;
    const text = `${TROUBLES[webgl2]} ${cause.slice(0, LONGEST_CAUSE)}`.trim();
    this.store.set({ webgl2, notice: notice?.isFault && !cause ? notice : { text, isFault: true } });
  }
}

const hasWebGL2 = (): boolean => h('canvas').getContext('webgl2') !== null;
