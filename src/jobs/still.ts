import { buildWorld } from '../build/build.ts';
import { SoftwareRenderer } from '../render/software/renderer.ts';
import type { Assets } from '../scene/assets.ts';
import type { Scene } from '../scene/schema.ts';
import { viewOf } from '../scene/view.ts';
import type { Frame } from '../world/frame.ts';

export const drawStill = (scene: Scene, assets?: Assets): Frame =>
  new SoftwareRenderer().draw(buildWorld(scene, { assets }), viewOf(scene));
