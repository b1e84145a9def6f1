import type { Scene } from '../scene/schema.ts';
import type { World } from '../world/world.ts';
import { assembleWorld } from './assemble.ts';
import { BuildCache } from './cache.ts';
import { buildLandscape } from './landscape.ts';
import { SPECIMENS } from './specimens.ts';
import type { BuildOptions } from './subject.ts';

const SUBJECTS = { ...SPECIMENS, landscape: buildLandscape };

/**
 * Builds worlds one after another, keeping what a change of scene leaves alone. When only the camera moves, it returns
 * the very same world, unless the level of detail has crossed a step.
 */
export class WorldBuilder {
  private readonly cache = new BuildCache();

  build(scene: Scene, options: BuildOptions = {}): World {
    return assembleWorld(scene, SUBJECTS[scene.subject], this.cache, options);
  }
}

export const buildWorld = (scene: Scene, options?: BuildOptions): World => new WorldBuilder().build(scene, options);
