import type { Frame } from '../../world/frame.ts';
import type { View, World } from '../../world/world.ts';
import { byId, h } from '../dom.ts';
import type { Side } from '../settings.ts';
import type { ViewerStore } from '../state.ts';
import type { Spares } from './parcels.ts';
import type { Order, Shot } from './picture.ts';
import { SoftwareSide } from './software.ts';
import type { WebGL2Side } from './webgl2.ts';

/** Making a context blocks until the GPU is free, and a page that has just opened keeps it busy. */
const SETTLING_FRAMES = 30;

const TROUBLES = {
  missing: 'This browser has no WebGL2, so everything is drawn in software.',
  lost: 'The WebGL2 context was lost. Software draws until it is back.',
};

/** Both renderers, each loaded when it is first wanted. The store is told whenever WebGL2 cannot be used. */
export class Renderers {
  private readonly store: ViewerStore;
  private readonly spares: Spares;
  private softwareSide?: SoftwareSide;
  private webgl2Side?: Promise<WebGL2Side | undefined>;

  constructor(store: ViewerStore, spares: Spares) {
    this.store = store;
    this.spares = spares;
  }

  software(): SoftwareSide {
    this.softwareSide ??= new SoftwareSide(this.spares);
    return this.softwareSide;
  }

  webgl2(): Promise<WebGL2Side | undefined> {
    this.webgl2Side ??= this.startWebGL2();
    return this.webgl2Side;
  }

  /** Finds out whether there is WebGL2, without loading its renderer. */
  async probe(): Promise<void> {
    for (let frame = 0; frame < SETTLING_FRAMES; frame++) await new Promise(requestAnimationFrame);
    if (!this.webgl2Side && !h('canvas').getContext('webgl2')) this.giveUp('missing');
  }

  async shoot(renderer: Side['renderer'], world: World, view: View, order: Order): Promise<Shot> {
    if (renderer === 'software') return this.software().shoot(world, view, order);
    const side = await this.webgl2();
    if (!side) throw new Error(TROUBLES.missing);
    try {
      return await side.shoot(world, view, order);
    } catch (error) {
      if (side.renderer.lost) this.giveUp('lost');
      throw error;
    }
  }

  async drawFrame(renderer: Side['renderer'], world: World, view: View): Promise<Frame> {
    const order = { share: 1, unquantised: false, needsFrame: true, isInspected: false };
    const { bitmap, frame } = await this.shoot(renderer, world, view, order);
    bitmap.close();
    return frame as Frame;
  }

  private async startWebGL2(): Promise<WebGL2Side | undefined> {
    const { WebGL2Side } = await import('./webgl2.ts');
    const canvas = byId<HTMLCanvasElement>('webgl2');
    try {
      const side = new WebGL2Side(canvas);
      canvas.addEventListener('webglcontextlost', () => this.giveUp('lost'));
      side.renderer.onRestored = () => this.store.set({ webgl2: 'usable', notice: { text: 'WebGL2 is back.' } });
      return side;
    } catch {
      this.giveUp('missing');
      return undefined;
    }
  }

  /** A fault that the user has yet to read matters more. */
  private giveUp(webgl2: keyof typeof TROUBLES): void {
    const { notice } = this.store.state;
    this.store.set({ webgl2, notice: notice?.isFault ? notice : { text: TROUBLES[webgl2], isFault: true } });
  }
}
