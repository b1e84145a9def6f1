import type { Projection } from '../world/projection.ts';
import type { ShadowMap, Solids } from '../world/world.ts';
import { ShadowTest } from './shadows.ts';
import { ZBuffer } from './z-buffer.ts';

/** Draws one subject from several sides, as surfaces and not yet as palette indices. */
export class SurfaceImager {
  private readonly solids: Solids;
  private readonly zBuffer = new ZBuffer();
  private readonly shadowMap: ShadowMap | undefined;

  constructor(solids: Solids) {
    this.solids = solids;
    this.shadowMap = this.zBuffer.drawShadowMap(solids);
  }

  /** The projection is orthographic. Shadowed surfaces lose their sunlight, and all take the given leeway. */
  draw(projection: Projection, leeway: number): Int32Array {
    const { width, height } = projection;
    const image = new Int32Array(width * height);
    const { sunFrame } = this.solids;
    const shadows = sunFrame && this.shadowMap && new ShadowTest(projection, sunFrame, this.shadowMap);
    this.zBuffer.draw(this.solids, projection, (y, row) => {
      shadows?.beginRow(y);
      shadows?.darkenSurfaces(y, 0, width, row, 0);
      const { surfaces } = row;
      for (let x = 0; x < width; x++) if (surfaces[x] !== 0) image[y * width + x] = (surfaces[x] & 0xffffff) | leeway;
    });
    return image;
  }
}
