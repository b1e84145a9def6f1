import type { Projection } from '../../world/projection.ts';
import type { Light } from '../../world/sun.ts';
import type { Uniforms } from './programs.ts';

/** For shaders/projection.glsl. */
export const projectionUniforms = (projection: Projection): Uniforms => ({
  u_perspective: projection.perspective,
  u_eye: projection.eye,
  u_right: projection.right,
  u_down: projection.down,
  u_forward: projection.forward,
  u_focal: projection.focal,
  u_halfSize: [projection.width / 2, projection.height / 2],
  u_depthScale: projection.depthScale,
});

/** For shaders/light.glsl. */
export const lightUniforms = ({ sun, sky, ambient }: Light): Uniforms => ({
  u_sun: sun,
  u_sky: sky,
  u_ambient: ambient,
});
