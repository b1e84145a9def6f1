import type { View } from '../../world/camera.ts';
import type { Frame } from '../../world/frame.ts';
import type { World } from '../../world/world.ts';
import { callsTo } from '../workers.ts';
import type { CopyCache } from './copies.ts';
import type { Order, Shot } from './picture.ts';
import type { SoftwareApi } from './software.worker.ts';
import { type WorldMessage, WorldSender } from './world-message.ts';

/** The software renderer, in its worker. */
export class SoftwareSide {
  private readonly worker = new Worker(new URL('./software.worker.ts', import.meta.url), { type: 'module' });
  private readonly call = callsTo<SoftwareApi>(this.worker);
  private readonly worlds = new WorldSender();
  private readonly copies: CopyCache;

  constructor(copies: CopyCache) {
    this.copies = copies;
  }

  shoot(world: World, view: View, order: Order): Promise<Shot> {
    return this.call((remote) => remote.shoot(this.messageOf(world), view, order));
  }

  drawEmpty(world: World, view: View): Promise<Frame> {
    return this.call((remote) => remote.drawEmpty(this.messageOf(world), view));
  }

  private messageOf(world: World): WorldMessage {
    return this.copies.take(this.worlds.pack(world));
  }
}
