import { expose } from 'comlink';
import type { Assets } from '../../scene/assets.ts';
import { WorldBuilder } from '../../scene/build.ts';
import type { Scene } from '../../scene/schema.ts';
import type { World } from '../../world/world.ts';
import type { Progress } from '../state.ts';
import { copiesOf, type WorldCopies } from './copies.ts';
import { PartReceiver, PartSender } from './parts.ts';

const builder = new WorldBuilder();
const assets = new PartReceiver<Assets>();
const worlds = new PartSender<World>();

function build(scene: Scene, newAssets: Partial<Assets>, forSoftware: boolean): WorldCopies {
  const onProgress = (task: string, share: number) => postMessage({ progress: { task, share } satisfies Progress });
  return copiesOf(worlds.changesIn(builder.build(scene, { assets: assets.with(newAssets), onProgress })), forSoftware);
}

export type Build = typeof build;
expose(build);
