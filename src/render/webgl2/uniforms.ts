import { type Projection, windowOf } from '../../world/projection.ts';
import type { Light } from '../../world/sun.ts';
import type { Uniforms } from './programs.ts';

/** The side of the largest viewport that every driver must take. */
const VIEWPORT = 2048;

/** In pixels. Some drivers cut facets at the viewport's edge and round the new corners, so it lies well outside the picture. */
export const marginAround = ({ width, height }: Projection): number =>
  Math.max(VIEWPORT - Math.max(width, height), 0) >> 1;

/** For shaders/projection.glsl. */
export const projectionUniforms = (projection: Projection): Uniforms => ({
  u_perspective: projection.perspective,
  u_eye: projection.eye,
  u_right: projection.right,
  u_down: projection.down,
  u_forward: projection.forward,
  u_focal: projection.focal,
  u_halfSize: [projection.width / 2, projection.height / 2],
  u_halfViewport: [projection.width, projection.height].map((side) => side / 2 + marginAround(projection)),
  u_depthScale: projection.depthScale,
});

/** For shaders/light.glsl. */
export const lightUniforms = ({ sun, sky, ambient }: Light): Uniforms => ({
  u_sun: sun,
  u_sky: sky,
  u_ambient: ambient,
});

/** The members of a struct, each under its full name. The object may have more than the struct does. */
export const structUniforms = (name: string, members: object = {}): Uniforms =>
  Object.fromEntries(Object.entries(members).map(([member, value]) => [`${name}.${member}`, value]));

/** While the scissor test is on, keeps drawing to a picture's window. */
export function scissor(gl: WebGL2RenderingContext, projection: Projection): void {
  const [left, top, right, bottom] = windowOf(projection);
  gl.scissor(left, top, right - left, bottom - top);
}
