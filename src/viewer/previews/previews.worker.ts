import { expose } from 'comlink';
import { analyseScene } from '../../jobs/analyse.ts';
import { drawStill } from '../../jobs/still.ts';
import type { Assets } from '../../scene/assets.ts';
import type { Scene } from '../../scene/schema.ts';
import { imageOf } from '../drawing/pixels.ts';

const previews = {
  draw: (scene: Scene, assets?: Assets) => imageOf(drawStill(scene, assets)),
  analyse: analyseScene,
};

export type Previews = typeof previews;
expose(previews);
