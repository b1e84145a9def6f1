import { vec3 } from 'gl-matrix';
import { withRoom } from '../../core/buffers.ts';
import { clamp } from '../../core/elementary.ts';
import type { Vec3 } from '../../core/vector.ts';
import { PACKED_ONE, packedX, packedY, packedZ } from '../../geometry/mesh.ts';
import { shaded } from '../../geometry/paint.ts';
import { packRelief, RELIEF_ONE, TEXEL_PAINT, TEXEL_RELIEF, TEXEL_WORDS } from '../../world/images.ts';
import { Planner } from '../../world/plan.ts';
import type { Projection } from '../../world/projection.ts';
import type { Solids } from '../../world/world.ts';
import { GBuffer } from './g-buffer.ts';
import type { Lighting } from './light.ts';
import { distanceAt } from './project.ts';
import { ZBuffer } from './z-buffer.ts';

/** Draws one subject from several sides, as the unlit texels of images.ts. */
export class TexelImager {
  private readonly solids: Solids;
  private readonly planner = new Planner();
  private readonly zBuffer = new ZBuffer();
  private readonly gBuffer = new GBuffer();
  /** The paint and the normal of each primitive. In place of a surface, the G-buffer holds where they end. */
  private primitives = new Int32Array(0);
  private length = 0;

  constructor(solids: Solids) {
    this.solids = solids;
  }

  /** The projection is orthographic and level. Depths count steps of `depthStep` metres from `middle`. */
  draw(projection: Projection, middle: Vec3, depthStep: number): Int32Array {
    const { width, height, eye, right, forward, depthScale } = projection;
    this.length = 0;
    this.zBuffer.drawWhole(this.planner.planEye(this.solids, projection, 'depth'), this.gBuffer, this.recording);
    const { primitives } = this;
    const { surfaces, depths } = this.gBuffer;
    const toMiddle = vec3.dot(middle, forward) - vec3.dot(eye, forward);
    const texels = new Int32Array(TEXEL_WORDS * width * height);
    const shrink = RELIEF_ONE / PACKED_ONE;
    for (let pixel = 0; pixel < width * height; pixel++) {
      const end = surfaces[pixel];
      if (end === 0) continue;
      const normal = primitives[end - 1];
      const steps = (toMiddle - distanceAt(depths[pixel], false, depthScale)) / depthStep;
      texels[TEXEL_WORDS * pixel + TEXEL_PAINT] = primitives[end - 2];
      texels[TEXEL_WORDS * pixel + TEXEL_RELIEF] = packRelief(
        shrink * (packedX(normal) * right[0] + packedZ(normal) * right[2]),
        shrink * packedY(normal),
        shrink * (packedZ(normal) * right[0] - packedX(normal) * right[2]),
        clamp(steps, -RELIEF_ONE, RELIEF_ONE),
      );
    }
    return texels;
  }

  private readonly recording: Lighting = {
    light: (_light, _material, paint, normal) => this.record(paint, normal),
    shade: (end, shade) => this.record(shaded(this.primitives[end - 2], shade), this.primitives[end - 1]),
  };

  private record(paint: number, normal: number): number {
    if (this.length === this.primitives.length) this.primitives = withRoom(this.primitives, this.length + 2);
    this.primitives[this.length++] = paint;
    this.primitives[this.length++] = normal;
    return this.length;
  }
}
