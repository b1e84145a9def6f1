import type { Camera } from '../world/camera.ts';
import type { View } from '../world/world.ts';
import type { Scene } from './schema.ts';

export const viewOf = (scene: Scene, camera?: Partial<Camera>): View => ({
  camera: { ...scene.camera, ...camera },
  width: scene.display.width,
  height: scene.display.height,
  visibility: scene.visibility,
});
