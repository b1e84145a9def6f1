import { expose } from 'comlink';
import type { Assets } from '../../scene/assets.ts';
import { WorldBuilder } from '../../scene/build.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Progress } from '../state.ts';
import { ChangeReceiver } from './changes.ts';
import { copiesOf, type WorldCopies } from './copies.ts';
import { WorldSender } from './world-message.ts';

const builder = new WorldBuilder();
const assets = new ChangeReceiver<Assets>();
const worlds = new WorldSender();

function build(scene: Scene, newAssets: Partial<Assets>, forSoftware: boolean): WorldCopies {
  const onProgress = (task: string, share: number) => postMessage({ progress: { task, share } satisfies Progress });
  return copiesOf(worlds.pack(builder.build(scene, { assets: assets.with(newAssets), onProgress })), forSoftware);
}

export type Build = typeof build;
expose(build);
