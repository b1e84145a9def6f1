import { wrap } from 'comlink';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { World } from '../../world/world.ts';
import type { Progress } from '../state.ts';
import type { Build } from './builder.worker.ts';
import { Spares } from './parcels.ts';
import { PartReceiver, PartSender } from './parts.ts';

/** Builds worlds in a worker of its own, so that the last world can be drawn meanwhile. */
export class Builder {
  onProgress?: (progress: Progress) => void;
  readonly spares = new Spares();
  private readonly worker = new Worker(new URL('./builder.worker.ts', import.meta.url), { type: 'module' });
  private readonly remote = wrap<Build>(this.worker);
  private readonly assets = new PartSender<Assets>();
  private readonly worlds = new PartReceiver<World>();

  constructor() {
    this.worker.addEventListener('message', ({ data }) => data.progress && this.onProgress?.(data.progress));
  }

  /** `forSoftware` is a forecast: either renderer can draw the world. */
  async build(scene: Scene, assets: Assets, forSoftware: boolean): Promise<World> {
    const parcel = await this.remote(scene, this.assets.changesIn(assets), forSoftware);
    this.spares.keep(parcel);
    return this.worlds.with(parcel.parts);
  }
}
