import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { World } from '../../world/world.ts';
import type { Progress } from '../state.ts';
import { callsTo } from '../workers.ts';
import { ChangeSender } from './changes.ts';
import { CopyCache } from './copies.ts';
import type { DrawingApi } from './drawing.worker.ts';
import { newDrawingWorker } from './worker.ts';
import { WorldReceiver } from './world-message.ts';

/** Builds worlds in a worker of its own, so that the last world can be drawn meanwhile. */
export class Builder {
  onProgress?: (progress: Progress) => void;
  readonly copies = new CopyCache();
  private readonly worker = newDrawingWorker();
  private readonly call = callsTo<DrawingApi>(this.worker);
  private readonly assets = new ChangeSender<Assets>();
  private readonly worlds = new WorldReceiver();

  constructor() {
    this.worker.addEventListener('message', ({ data }) => data.progress && this.onProgress?.(data.progress));
  }

  /** `forSoftware` is a forecast: either renderer can draw the world. */
  async build(scene: Scene, assets: Assets, forSoftware: boolean): Promise<World> {
    const sent = await this.call((remote) => remote.build(scene, this.assets.changesIn(assets), forSoftware));
    const world = this.worlds.unpack(sent.message);
    this.copies.keep(world, sent.secondCopies);
    return world;
  }
}
