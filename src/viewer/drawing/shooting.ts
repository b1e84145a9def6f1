// What a worker of the software renderer does.
import { transfer } from 'comlink';
import { SoftwareRenderer } from '../../render/software/renderer.ts';
import type { Band } from '../../world/band.ts';
import type { View } from '../../world/camera.ts';
import type { Frame } from '../../world/frame.ts';
import { emptied, visibilityOf } from '../../world/world.ts';
import type { Order, Shot } from './picture.ts';
import { imageOf, shadowImageOf } from './pixels.ts';
import { type WorldMessage, WorldReceiver } from './world-message.ts';

const renderer = new SoftwareRenderer();
const worlds = new WorldReceiver();

export const shooting = {
  async shoot(message: WorldMessage, view: View, { share, isInspected }: Order): Promise<Shot> {
    const world = worlds.unpack(message);
    const tones = isInspected ? new Uint16Array(view.width * view.height) : undefined;
    const visibility = visibilityOf(world, view);
    const start = performance.now();
    const frame = renderer.draw(world, view, { share, tones });
    const shot: Shot = {
      renderer: 'software',
      visibility,
      milliseconds: performance.now() - start,
      frame,
      tones,
      shadows: isInspected ? shadowImageOf(renderer.shadowMap()) : undefined,
      counts: renderer.counts,
      steps: renderer.steps,
      scanline:
        visibility === 'depth' && share !== undefined && share < 1 ? Math.round(share * view.height) : undefined,
      bitmap: await createImageBitmap(imageOf(frame)),
    };
    return transfer(shot, [shot.bitmap, frame.indices.buffer, ...(tones ? [tones.buffer] : [])]);
  },

  drawBand(message: WorldMessage, view: View, band: Band): { frame: Frame; milliseconds: number } {
    const world = worlds.unpack(message);
    const start = performance.now();
    const frame = renderer.draw(world, view, { band });
    return transfer({ frame, milliseconds: performance.now() - start }, [frame.indices.buffer]);
  },

  /** The view with no subject, against which agreement is measured. */
  drawEmpty(message: WorldMessage, view: View): Frame {
    const frame = renderer.draw(emptied(worlds.unpack(message)), view);
    return transfer(frame, [frame.indices.buffer]);
  },
};
