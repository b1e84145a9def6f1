// What the builder's worker does.
import { assembleWorld } from '../../build/assemble.ts';
import { BuildCache } from '../../build/cache.ts';
import { SPECIMENS } from '../../build/specimens.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Progress } from '../state.ts';
import { ChangeReceiver } from './changes.ts';
import { copiesOf, type WorldCopies } from './copies.ts';
import { WorldSender } from './world-message.ts';

const cache = new BuildCache();
const assets = new ChangeReceiver<Assets>();
const worlds = new WorldSender();

/** What builds a landscape is a third of the worker's code, and is fetched only for one. */
const builderOf = async ({ subject }: Scene) =>
  subject === 'landscape' ? (await import('../../build/landscape.ts')).buildLandscape : SPECIMENS[subject];

export async function build(scene: Scene, newAssets: Partial<Assets>, forSoftware: boolean): Promise<WorldCopies> {
  const onProgress = (task: string, share: number) => postMessage({ progress: { task, share } satisfies Progress });
  const options = { assets: assets.with(newAssets), onProgress };
  const world = assembleWorld(scene, await builderOf(scene), cache, options);
  return copiesOf(worlds.pack(world), forSoftware);
}
