import type { Remote } from 'comlink';
import type { View } from '../../world/camera.ts';
import type { Frame } from '../../world/frame.ts';
import { visibilityOf, type World } from '../../world/world.ts';
import { callsTo } from '../workers.ts';
import { Bands } from './bands.ts';
import type { CopyCache } from './copies.ts';
import type { DrawingApi } from './drawing.worker.ts';
import type { Order, Shot } from './picture.ts';
import { imageOf } from './pixels.ts';
import { newDrawingWorker } from './worker.ts';
import { type WorldMessage, WorldSender } from './world-message.ts';

/** Each worker holds a copy of the world, so there are no more than this. */
const MOST_WORKERS = 4;
/** A smaller picture is not worth sharing out. */
const FEWEST_PIXELS = 100_000;

/** The software renderer, in workers that each draw a band of rows. */
export class SoftwareSide {
  private readonly workers: SoftwareWorker[];
  private readonly bands = new Bands();
  private readonly copies: CopyCache;
  private last?: World;

  constructor(copies: CopyCache) {
    this.copies = copies;
    this.workers = [new SoftwareWorker(copies)];
  }

  async shoot(world: World, view: View, order: Order): Promise<Shot> {
    const [first] = this.workers;
    // What is watched or counted is drawn in one piece.
    if (order.share !== undefined || order.isInspected)
      return first.call(world, (remote, sent) => remote.shoot(sent, view, order));
    const start = performance.now();
    const frame = await this.drawFrame(world, view);
    const milliseconds = performance.now() - start;
    const visibility = visibilityOf(world, view);
    return { renderer: 'software', visibility, milliseconds, frame, bitmap: await createImageBitmap(imageOf(frame)) };
  }

  async drawFrame(world: World, view: View): Promise<Frame> {
    const { width, height } = view;
    const bands = this.bands.of(height, this.crewFor(world, width * height));
    const drawn = await Promise.all(
      bands.map((band, at) => this.workers[at].call(world, (remote, sent) => remote.drawBand(sent, view, band))),
    );
    this.bands.balance(drawn.map(({ milliseconds }) => milliseconds));
    const [{ frame }, ...others] = drawn;
    for (const [at, other] of others.entries()) {
      const [top, bottom] = bands[at + 1];
      frame.indices.set(other.frame.indices.subarray(top * width, bottom * width), top * width);
    }
    return frame;
  }

  drawEmpty(world: World, view: View): Promise<Frame> {
    return this.workers[0].call(world, (remote, sent) => remote.drawEmpty(sent, view));
  }

  /** How many workers draw. A new subject's first frame has one, since copying it for the others would cost what they save. */
  private crewFor(world: World, pixels: number): number {
    const isKnown = this.last?.scenery === world.scenery;
    this.last = world;
    if (!isKnown || pixels < FEWEST_PIXELS) return 1;
    while (this.workers.length < Math.min(navigator.hardwareConcurrency, MOST_WORKERS))
      this.workers.push(new SoftwareWorker(this.copies));
    return this.workers.length;
  }
}

class SoftwareWorker {
  private readonly remote = callsTo<DrawingApi>(newDrawingWorker());
  private readonly worlds = new WorldSender();
  private readonly copies: CopyCache;

  constructor(copies: CopyCache) {
    this.copies = copies;
  }

  call<Result>(
    world: World,
    job: (remote: Remote<DrawingApi>, sent: WorldMessage) => Promise<Result>,
  ): Promise<Result> {
    return this.remote((remote) => job(remote, this.copies.take(this.worlds.pack(world))));
  }
}
