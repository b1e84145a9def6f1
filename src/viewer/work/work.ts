import type { Assets } from '../../scene/assets.ts';
import { resolveScene } from '../../scene/resolve.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Camera } from '../../world/camera.ts';

export const FIRST_PRESET = 'oak';

/** What the user is working on. */
export interface Work {
  scene: Scene;
  assets: Assets;
  /** The same object through every edit, until another scene is opened. */
  origin: { name: string; camera: Camera };
}

export const workOf = (name: string, scene: Scene, assets: Assets = {}): Work => ({
  scene,
  assets,
  origin: { name, camera: scene.camera },
});

export const presetWork = (name = FIRST_PRESET): Work => workOf(name, resolveScene({ extends: name }));
