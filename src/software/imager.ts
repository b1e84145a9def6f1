import type { Projection } from '../world/projection.ts';
import type { ShadowMap, Solids } from '../world/world.ts';
import { Canvas } from './canvas.ts';
import { ShadowTest } from './shadows.ts';
import { ZBuffer } from './z-buffer.ts';

/** Draws one subject from several sides, as surfaces and not yet as palette indices. */
export class SurfaceImager {
  private readonly solids: Solids;
  private readonly zBuffer = new ZBuffer();
  private readonly canvas = new Canvas();
  private readonly shadowMap: ShadowMap | undefined;

  constructor(solids: Solids) {
    this.solids = solids;
    this.shadowMap = this.zBuffer.drawShadowMap(solids);
  }

  /** The projection is orthographic. Shadowed surfaces lose their sunlight, and all take the given leeway. */
  draw(projection: Projection, leeway: number): Int32Array {
    const { width, height } = projection;
    const { canvas } = this;
    const { sunFrame } = this.solids;
    const shadows = sunFrame && this.shadowMap && new ShadowTest(projection, sunFrame, this.shadowMap);
    this.zBuffer.drawWhole(this.solids, projection, canvas);
    for (let y = 0; shadows && y < height; y++) {
      shadows.beginRow(y);
      shadows.darkenSurfaces(y, 0, width, canvas, y * width);
    }
    const image = canvas.surfaces.slice(0, width * height);
    for (let at = 0; at < image.length; at++) if (image[at] !== 0) image[at] = (image[at] & 0xffffff) | leeway;
    return image;
  }
}
