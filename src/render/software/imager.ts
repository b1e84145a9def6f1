import { Planner } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import type { ShadowMap } from '../../world/sun.ts';
import { shadowLookup } from '../../world/sun.ts';
import type { Solids } from '../../world/world.ts';
import { GBuffer } from './g-buffer.ts';
import { ShadowTest } from './shadows.ts';
import { ZBuffer } from './z-buffer.ts';

/** Draws one subject from several sides, as surfaces and not yet as palette indices. */
export class SurfaceImager {
  private readonly solids: Solids;
  private readonly planner = new Planner();
  private readonly zBuffer = new ZBuffer();
  private readonly gBuffer = new GBuffer();
  private readonly shadowMap: ShadowMap | undefined;

  constructor(solids: Solids) {
    this.solids = solids;
    const { casters, moment } = solids;
    const shadow = casters && moment.sunFrame && this.planner.planShadow(solids, casters, moment.sunFrame);
    this.shadowMap = shadow && this.zBuffer.drawShadowMap(shadow);
  }

  /** The projection is orthographic. Shadowed surfaces lose their sunlight. */
  draw(projection: Projection): Int32Array {
    const { width, height } = projection;
    const { gBuffer, shadowMap } = this;
    const { sunFrame } = this.solids.moment;
    const shadows = sunFrame && shadowMap && new ShadowTest(projection, shadowLookup(projection, sunFrame), shadowMap);
    this.zBuffer.drawWhole(this.planner.planEye(this.solids, projection, 'depth'), gBuffer);
    for (let y = 0; shadows && y < height; y++) {
      shadows.beginRow(y);
      shadows.darkenSurfaces(y, 0, width, gBuffer, y * width);
    }
    return gBuffer.surfaces.slice(0, width * height);
  }
}
