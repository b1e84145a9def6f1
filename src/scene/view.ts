import type { Camera, View } from '../world/camera.ts';
import type { Scene } from './schema.ts';

export const viewOf = (scene: Scene, camera?: Partial<Camera>): View => ({
  camera: { ...scene.camera, ...camera },
  width: scene.display.width,
  height: scene.display.height,
  visibility: scene.visibility,
});
