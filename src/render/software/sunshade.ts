// The shadows of clouds, and of the Earth after sunset. shaders/sunshade.glsl is its twin.
import { clamp } from '../../core/elementary.ts';
import { DIRECT_MASK, DIRECT_SHIFT, directOf } from '../../geometry/paint.ts';
import { CLOUD_EDGE, type SunshadePass } from '../../world/air.ts';
import { toNoise } from '../../world/land.ts';
import type { Projection } from '../../world/projection.ts';
import type { GBuffer } from './g-buffer.ts';
import { cloudAt } from './noise.ts';
import { distanceAt } from './project.ts';

export function dimSunlight(
  { toShade, cloudLine, darkest }: SunshadePass,
  noise: Int32Array,
  flow: Int32Array,
  { width, height, perspective, depthScale }: Projection,
  y: number,
  { surfaces, depths }: GBuffer,
  offset: number,
): void {
  const below = y + 0.5 - height / 2;
  const slope = perspective ? below : 0;
  const shift = perspective ? 0 : below;
  const stepU = toShade[0];
  const stepV = toShade[2];
  const rayU = toShade[6] + toShade[3] * slope;
  const rayLight = toShade[7] + toShade[4] * slope;
  const rayV = toShade[8] + toShade[5] * slope;
  const firstU = toShade[9] + toShade[3] * shift;
  const firstLight = toShade[10] + toShade[4] * shift;
  const firstV = toShade[11] + toShade[5] * shift;
  const firstAcross = 0.5 - width / 2;
  for (let x = 0, at = offset; x < width; x++, at++) {
    const surface = surfaces[at];
    if ((surface & DIRECT_MASK) === 0) continue;
    const ahead = distanceAt(depths[at], perspective, depthScale);
    const across = (x + firstAcross) * (perspective ? ahead : 1);
    const cloud = cloudAt(
      noise,
      flow,
      toNoise(firstU + rayU * ahead + stepU * across),
      toNoise(firstV + rayV * ahead + stepV * across),
    );
    const left = Math.min(
      256 - clamp((cloud - cloudLine) * CLOUD_EDGE, 0, darkest),
      (firstLight + rayLight * ahead + 0.5) | 0,
    );
    surfaces[at] = (surface & ~DIRECT_MASK) | ((Math.imul(directOf(surface), Math.max(left, 0)) >> 8) << DIRECT_SHIFT);
  }
}
