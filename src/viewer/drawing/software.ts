import { wrap } from 'comlink';
import type { Frame } from '../../world/frame.ts';
import type { View, World } from '../../world/world.ts';
import type { Spares } from './parcels.ts';
import { PartSender } from './parts.ts';
import type { Order, Shot } from './picture.ts';
import type { SoftwareApi } from './software.worker.ts';

/** The software renderer, in its worker. */
export class SoftwareSide {
  private readonly worker = new Worker(new URL('./software.worker.ts', import.meta.url), { type: 'module' });
  private readonly remote = wrap<SoftwareApi>(this.worker);
  private readonly worlds = new PartSender<World>();
  private readonly spares: Spares;

  constructor(spares: Spares) {
    this.spares = spares;
  }

  shoot(world: World, view: View, order: Order): Promise<Shot> {
    return this.remote.shoot(this.changesIn(world), view, order);
  }

  drawEmpty(world: World, view: View): Promise<Frame> {
    return this.remote.drawEmpty(this.changesIn(world), view);
  }

  private changesIn(world: World): Partial<World> {
    return this.spares.take(this.worlds.changesIn(world));
  }
}
